package challenges

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

func strictOption() chat.Option {
	return chat.KindOption(discord.BoolOption, "strict")
}

func (f *feature) challenge(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	draft, err := f.DraftChallenge(c, host.DefaultControl(c.Server.Club))
	if err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	return f.Seat(ctx, c, v, chat.SeatingOf(draft), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		if place.Channel == c.Channel {
			return f.announceChallenge(ctx, c, draft)
		}
		_, err := f.saveChallenge(ctx, c.Request, draft, place.Channel)
		return chat.Reply(ChallengePosted(place.Channel), err)
	})
}

func (f *feature) announceChallenge(ctx context.Context, c *chat.Call, draft game.Challenge) (chat.Answer, error) {
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	saved, err := f.saveChallenge(ctx, c.Request, draft, 0)
	if err != nil {
		return nil, err
	}
	post, err := challengePost(looks, saved.Challenge)
	return func(ctx context.Context, c *chat.Call) error {
		message, err := c.Announce(ctx, post)
		if err != nil {
			return errors.Join(err, f.PostLater(ctx, saved))
		}
		return f.Posted(ctx, saved, message)
	}, err
}

func (f *feature) acceptChallenge(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if err := c.CanHost(); err != nil {
		return nil, err
	}
	open, err := f.Acceptable(ctx, c.Request, c.Control.Game)
	if err != nil {
		return nil, err
	}
	if err := f.StillAllowed(c, c.Channel); err != nil {
		return nil, err
	}
	open.To.ID = c.User.ID
	return f.Seat(ctx, c, f.VenueAt(c, c.Channel), chat.SeatingOf(open), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		if !c.OnPrivate {
			place.Post = c.Message
		}
		return chat.Acknowledge, f.Accept(ctx, c.Request, open.ID, chat.PlayerOf(c.User), chess.Color(f.Lot(2)), place)
	})
}

func (f *feature) closing(refuse Refusing) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		return chat.Acknowledge, f.Close(ctx, c.Request, c.Control.Game, c.Message, refuse)
	}
}

func (f *feature) rematch(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.Game(ctx, c.Guild, c.Control.Game)
	if err != nil {
		return nil, err
	}
	if g.Has(c.User.ID) && slices.ContainsFunc(c.Server.Club.Barred, g.Has) {
		return c.Tell("chat.opponent-barred")
	}
	draft, err := g.Game.Rematch(g.ID, c.User.ID, c.ID.Time())
	if err = cmp.Or(err, f.StillAllowed(c, g.Home.Parent)); err != nil {
		return nil, err
	}
	return f.Seat(ctx, c, f.VenueAt(c, g.Home.Parent), chat.SeatingOf(draft), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		return f.askRematch(ctx, c, place)
	})
}

func (f *feature) askRematch(ctx context.Context, c *chat.Call, place host.Place) (chat.Answer, error) {
	saved, err := f.Rematch(ctx, c.Request, c.Control.Game, place)
	if errors.Is(err, errRematchAsked) && saved.To.ID == c.User.ID && saved.Post != 0 {
		// Both want it, so there is nothing left to ask.
		place.Post = saved.Post
		return chat.Reply(RematchBegun(saved.Channel), f.Accept(ctx, c.Request, saved.ID, chat.PlayerOf(c.User), chess.White, place))
	} else if errors.Is(err, errRematchAsked) {
		return chat.Reply(RematchWaiting(saved.Channel))
	}
	if saved.To.ID == game.Computer {
		return chat.Reply(chat.TODO.Say("chat.game-starts", "Channel", chat.MentionChannel(saved.Channel)), err)
	}
	return chat.Reply(ChallengePosted(saved.Channel), err)
}

// ChallengePosted says where a challenge went that could not be posted in a thread.
func ChallengePosted(in ids.Channel) discord.Message {
	return chat.Say("Your challenge is waiting in %s.", chat.MentionChannel(in))
}

// RematchWaiting says that a rematch has been offered before.
func RematchWaiting(in ids.Channel) discord.Message {
	return chat.Say("There is a rematch already. You'll find it in %s.", chat.MentionChannel(in))
}

// RematchBegun answers the second player to ask for a rematch.
func RematchBegun(in ids.Channel) discord.Message {
	return chat.Say("You both want a rematch, so it's on! You'll find it in %s.", chat.MentionChannel(in))
}

func offerRematch(s chat.Scene, c *chat.Caption) {
	if s.Over() && !s.ByVote() {
		c.Buttons = append(c.Buttons, s.Action("challenges.rematch", discord.Primary, askForRematch))
	}
}

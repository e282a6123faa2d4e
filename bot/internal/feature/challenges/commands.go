package challenges

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

func (f *feature) challenge(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	draft, err := f.DraftChallenge(ctx, c, chat.DefaultControl(c.Server.Club))
	if err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	return f.Seat(ctx, c, v, chat.SeatingOf(draft), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		if place.Channel == c.Channel {
			return f.announce(ctx, c, draft)
		}
		_, err := f.save(ctx, c.Request, draft, place.Channel)
		return chat.Reply(c.Say("challenges.posted", "Channel", chat.MentionChannel(place.Channel)), err)
	})
}

// announce posts a challenge as the answer to its command. If that fails, the outbox posts it.
func (f *feature) announce(ctx context.Context, c *chat.Call, draft game.Challenge) (chat.Answer, error) {
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	saved, err := f.save(ctx, c.Request, draft, 0)
	if err != nil {
		return nil, err
	}
	post, err := challengePost(f.Looks(f.VoiceIn(c.Guild), looks.Settings), saved.Challenge)
	return func(ctx context.Context, c *chat.Call) error {
		message, err := c.Announce(ctx, post)
		if err != nil {
			return errors.Join(err, f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
				updatePost(tx, saved)
				return nil
			}))
		}
		return unlessClosed(f.edit(ctx, saved.Guild, saved.ID, 0, func(tx *host.Tx, latest storage.Challenge) error {
			notePost(tx, latest, message)
			return nil
		}))
	}, err
}

func (f *feature) accept(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if err := c.CanHost(); err != nil {
		return nil, err
	}
	open, err := f.find(ctx, c.Guild, c.Control.Game)
	if err == nil {
		_, _, err = open.Accept(game.Player{ID: c.User.ID}, chess.White, f.When(c.Request))
	}
	if err = cmp.Or(err, f.StillAllowed(c, c.Channel)); err != nil {
		return nil, err
	}
	open.To.ID = c.User.ID
	return f.Seat(ctx, c, f.VenueAt(c, c.Channel), chat.SeatingOf(open.Challenge), func(ctx context.Context, place host.Place) (chat.Answer, error) {
		if !c.OnPrivate {
			place.Post = c.Message
		}
		return chat.Acknowledge, f.begin(ctx, c, open.ID, chess.Color(f.Lot(2)), place)
	})
}

// closing serves a button under a challenge's post with game.Challenge.Decline or game.Challenge.Cancel.
func (f *feature) closing(refuse func(game.Challenge, game.PlayerID, time.Time) (game.Challenge, error)) chat.Handler {
	return func(ctx context.Context, call *chat.Call) (chat.Answer, error) {
		r := call.Request
		return chat.Acknowledge, f.edit(ctx, r.Guild, call.Control.Game, r.Event, func(tx *host.Tx, c storage.Challenge) (err error) {
			if c.Challenge, err = refuse(c.Challenge, r.Member, r.Event.Time()); err != nil {
				return err
			}
			if c.Post == 0 && c.Channel == r.Channel {
				c.Post = call.Message
			}
			closeChallenge(tx, c)
			return nil
		})
	}
}

package challenges

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const errRematchAsked game.Refusal = "a rematch has been offered already"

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
		saved, err := f.offerRematch(ctx, c.Request, g.ID, place)
		switch asked, channel := errors.Is(err, errRematchAsked), chat.MentionChannel(saved.Channel); {
		case asked && saved.To.ID == c.User.ID && saved.Post != 0:
			// Both want it, so there is nothing left to ask.
			place.Post = saved.Post
			return chat.Reply(c.Say("challenges.rematch-begun", "Channel", channel), f.begin(ctx, c, saved.ID, chess.White, place))
		case asked:
			return c.Tell("challenges.rematch-waiting", "Channel", channel)
		case saved.To.ID == game.Computer:
			return chat.Reply(c.Say("chat.game-starts", "Channel", channel), err)
		default:
			return chat.Reply(c.Say("challenges.posted", "Channel", channel), err)
		}
	})
}

// offerRematch offers the opponent of a finished game another, in a place. The computer accepts at once.
func (f *feature) offerRematch(ctx context.Context, r host.Request, id game.ID, place host.Place) (saved storage.Challenge, err error) {
	err = f.Host.EditGame(ctx, r.Guild, id, r.Event, func(tx *host.Tx, g storage.Game) error {
		c, err := g.Game.Rematch(game.ID(r.Event), r.Member, r.Event.Time())
		if err != nil {
			return err
		}
		if saved, err = f.Store.Challenge(ctx, g.Rematch); err == nil && saved.State == game.Open {
			return errRematchAsked
		}
		if next, err := f.Game(ctx, r.Guild, g.Rematch); err == nil && !next.Over() {
			saved.Channel = next.Home.Parent
			return errRematchAsked
		}
		g.Rematch = c.ID
		tx.SaveGame(g)
		if c.To.ID == game.Computer {
			saved = storage.Challenge{Challenge: c, Channel: place.Channel}
			g.Computer.Seed++
			return f.engines.StartGame(ctx, f.Reader, tx, r, c, g.Computer, place)
		}
		saved, err = f.issue(ctx, tx, r, c, place.Channel)
		return err
	})
	return saved, err
}

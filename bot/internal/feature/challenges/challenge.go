package challenges

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/feature/computer"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// MaxOpenChallenges bounds one member's open challenges in one server.
const MaxOpenChallenges = 25

// closedChallengeLife leaves time for a closed challenge's post to be updated.
const closedChallengeLife = game.Day

const (
	errTooManyChallenges game.Refusal = "too many open challenges"
	errRematchAsked      game.Refusal = "a rematch has been offered already"
)

// saveChallenge saves a member's drafted challenge. The caller posts it and then calls
// Posted, unless postIn names a channel for the outbox to post it in.
func (f *feature) saveChallenge(ctx context.Context, r host.Request, c game.Challenge, postIn ids.Channel) (saved storage.Challenge, err error) {
	c.ID = game.ID(r.Event)
	if c, err = c.Issue(r.Event.Time()); err != nil {
		return saved, err
	}
	err = f.Host.Transact(ctx, r.Event, func(tx *host.Tx) (err error) {
		saved, err = f.issue(ctx, tx, r, c, postIn)
		return err
	})
	return saved, err
}

func (f *feature) issue(ctx context.Context, tx *host.Tx, r host.Request, c game.Challenge, postIn ids.Channel) (storage.Challenge, error) {
	record := storage.Challenge{Challenge: c, Guild: r.Guild, Channel: r.Channel, Due: c.Expires}
	others, err := f.Store.Challenges(ctx, r.Guild, r.Member)
	if err != nil {
		return record, err
	}
	others = slices.DeleteFunc(others, func(o storage.Challenge) bool { return o.From.ID != r.Member || o.State != game.Open })
	if len(others) >= MaxOpenChallenges {
		return record, errTooManyChallenges
	}
	if postIn != 0 {
		record.Channel = postIn
		f.updateChallengePost(tx, record)
	}
	tx.Challenges = append(tx.Challenges, record)
	return record, nil
}

func (f *feature) updateChallengePost(tx *host.Tx, c storage.Challenge) {
	n := host.NoticeOf(storage.UpdatePost, host.ChannelQueue(c.Channel))
	n.Guild, n.Game = c.Guild, c.ID
	tx.Send(n)
}

// find takes one that is gone for a closed one.
func (f *feature) find(ctx context.Context, guild ids.Guild, id game.ID) (storage.Challenge, error) {
	c, err := f.Store.Challenge(ctx, id)
	if errors.Is(err, storage.ErrNotFound) || err == nil && c.Guild != guild {
		err = game.ErrChallengeClosed
	}
	return c, err
}

// editChallenge commits what edit drafts.
func (f *feature) editChallenge(ctx context.Context, guild ids.Guild, id game.ID, receipt ids.Event, edit func(*host.Tx, storage.Challenge) error) error {
	return f.Host.Transact(ctx, receipt, func(tx *host.Tx) error {
		c, err := f.find(ctx, guild, id)
		if err != nil {
			return err
		}
		return edit(tx, c)
	})
}

// Posted records a challenge's post, which is edited when the challenge closes.
func (f *feature) Posted(ctx context.Context, c storage.Challenge, post ids.Message) error {
	return unlessClosed(f.editChallenge(ctx, c.Guild, c.ID, 0, func(tx *host.Tx, c storage.Challenge) error {
		f.notePost(tx, c, post)
		return nil
	}))
}

func (f *feature) notePost(tx *host.Tx, c storage.Challenge, post ids.Message) {
	c.Post = post
	tx.Challenges = append(tx.Challenges, c)
	if c.State != game.Open {
		f.updateChallengePost(tx, c)
	}
}

// PostLater has the outbox post a challenge that the caller could not.
func (f *feature) PostLater(ctx context.Context, c storage.Challenge) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		f.updateChallengePost(tx, c)
		return nil
	})
}

func unlessClosed(err error) error {
	if errors.Is(err, game.ErrChallengeClosed) {
		return nil
	}
	return err
}

// Acceptable returns a challenge, unless the member cannot accept it.
func (f *feature) Acceptable(ctx context.Context, r host.Request, id game.ID) (game.Challenge, error) {
	c, err := f.find(ctx, r.Guild, id)
	if err == nil {
		_, _, err = c.Accept(game.Player{ID: r.Member}, chess.White, f.When(r))
	}
	return c.Challenge, err
}

// Accept starts the game of a challenge whose post the member has pressed. lot is the
// challenger's colour, if they left it to chance.
func (f *feature) Accept(ctx context.Context, r host.Request, id game.ID, player game.Player, lot chess.Color, place host.Place) error {
	return f.editChallenge(ctx, r.Guild, id, r.Event, func(tx *host.Tx, c storage.Challenge) error {
		if c.Channel != place.Channel || c.Post != 0 && c.Post != place.Post {
			return game.ErrChallengeClosed
		}
		started, notices, err := c.Accept(player, lot, f.When(r))
		if err != nil {
			return err
		}
		tx.DropChallenges = append(tx.DropChallenges, c)
		return tx.Start(ctx, tx.Settle(storage.Game{Game: started, Guild: r.Guild}, place, host.Queue{}), notices)
	})
}

// Refusing is game.Challenge.Decline or game.Challenge.Cancel.
type Refusing func(c game.Challenge, player game.PlayerID, at time.Time) (game.Challenge, error)

// Close declines or cancels a challenge whose post the member has pressed.
func (f *feature) Close(ctx context.Context, r host.Request, id game.ID, post ids.Message, refuse Refusing) error {
	return f.editChallenge(ctx, r.Guild, id, r.Event, func(tx *host.Tx, c storage.Challenge) (err error) {
		if c.Challenge, err = refuse(c.Challenge, r.Member, r.Event.Time()); err != nil {
			return err
		}
		if c.Post == 0 && c.Channel == r.Channel {
			c.Post = post
		}
		f.close(tx, c)
		return nil
	})
}

func (f *feature) close(tx *host.Tx, c storage.Challenge) {
	c.Due = tx.Now.Add(closedChallengeLife)
	tx.Challenges = append(tx.Challenges, c)
	f.updateChallengePost(tx, c)
}

// Rematch offers the opponent of a finished game another, in a place.
// The computer accepts at once.
func (f *feature) Rematch(ctx context.Context, r host.Request, id game.ID, place host.Place) (saved storage.Challenge, err error) {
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
			return computer.StartGame(ctx, f.Reader, tx, r, c, g.Computer, place)
		}
		saved, err = f.issue(ctx, tx, r, c, place.Channel)
		return err
	})
	return saved, err
}

// tick expires an open challenge, and drops one that closed a while ago.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	return unlessClosed(f.editChallenge(ctx, due.Guild, due.Game, 0, func(tx *host.Tx, c storage.Challenge) error {
		switch {
		case c.Due.After(tx.Now):
		case c.State == game.Open:
			c.Challenge = c.Tick(tx.Now)
			f.close(tx, c)
		case slices.ContainsFunc(f.Now(due.Guild).Outages, func(away game.Span) bool { return away.Covers(c.Due) }):
			// It may have closed while the bot was stopped, and its post not say so yet.
			f.close(tx, c)
		default:
			tx.DropChallenges = append(tx.DropChallenges, c)
		}
		return nil
	}))
}

// forgetChallenges keeps each challenge, closed and without the member, until its post says so.
func (f *feature) forgetChallenges(ctx context.Context, tx *host.Tx, r host.Request) error {
	challenges, err := f.Store.Challenges(ctx, r.Guild, r.Member)
	for _, c := range challenges[:min(len(challenges), host.ForgetBatch)] {
		named, closed := &c.From, game.Cancelled
		if c.To.ID == r.Member {
			named, closed = &c.To, game.Declined
		}
		if *named = (game.Player{}); c.State == game.Open {
			c.State = closed
		}
		f.close(tx, c)
	}
	return err
}

func (f *feature) cancelAll(ctx context.Context, tx *host.Tx, r host.Request) error {
	challenges, err := f.Store.Challenges(ctx, r.Guild, r.Member)
	for _, c := range challenges {
		if cancelled, refused := c.Cancel(r.Member, tx.Now); refused == nil {
			c.Challenge = cancelled
			f.close(tx, c)
		}
	}
	return err
}

package challenges

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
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

const errTooManyChallenges game.Refusal = "too many open challenges"

// save issues a member's drafted challenge. The caller posts it and then notes
// the post, unless postIn names a channel for the outbox to post it in.
func (f *feature) save(ctx context.Context, r host.Request, c game.Challenge, postIn ids.Channel) (saved storage.Challenge, err error) {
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
		updatePost(tx, record)
	}
	tx.Challenges = append(tx.Challenges, record)
	return record, nil
}

func updatePost(tx *host.Tx, c storage.Challenge) {
	n := host.NoticeOf(storage.UpdatePost, host.ChannelQueue(c.Channel))
	n.Guild, n.Game = c.Guild, c.ID
	tx.Send(n)
}

// find treats a challenge that is gone as a closed one.
func (f *feature) find(ctx context.Context, guild ids.Guild, id game.ID) (storage.Challenge, error) {
	c, err := f.Store.Challenge(ctx, id)
	if errors.Is(err, storage.ErrNotFound) || err == nil && c.Guild != guild {
		err = game.ErrChallengeClosed
	}
	return c, err
}

// edit commits what change drafts.
func (f *feature) edit(ctx context.Context, guild ids.Guild, id game.ID, receipt ids.Event, change func(*host.Tx, storage.Challenge) error) error {
	return f.Host.Transact(ctx, receipt, func(tx *host.Tx) error {
		c, err := f.find(ctx, guild, id)
		if err != nil {
			return err
		}
		return change(tx, c)
	})
}

// notePost records a challenge's post, which is edited when the challenge closes.
func notePost(tx *host.Tx, c storage.Challenge, post ids.Message) {
	c.Post = post
	tx.Challenges = append(tx.Challenges, c)
	if c.State != game.Open {
		updatePost(tx, c)
	}
}

func unlessClosed(err error) error {
	if errors.Is(err, game.ErrChallengeClosed) {
		return nil
	}
	return err
}

// begin starts the game of a challenge whose post the member has pressed. lot is the
// challenger's colour, if they left it to chance.
func (f *feature) begin(ctx context.Context, call *chat.Call, id game.ID, lot chess.Color, place host.Place) error {
	return f.edit(ctx, call.Guild, id, call.Request.Event, func(tx *host.Tx, c storage.Challenge) error {
		if c.Channel != place.Channel || c.Post != 0 && c.Post != place.Post {
			return game.ErrChallengeClosed
		}
		started, notices, err := c.Accept(chat.PlayerOf(call.User), lot, f.When(call.Request))
		if err != nil {
			return err
		}
		tx.DropChallenges = append(tx.DropChallenges, c)
		return tx.Start(ctx, tx.Settle(storage.Game{Game: started, Guild: call.Guild}, place, host.Queue{}), notices)
	})
}

func closeChallenge(tx *host.Tx, c storage.Challenge) {
	c.Due = tx.Now.Add(closedChallengeLife)
	tx.Challenges = append(tx.Challenges, c)
	updatePost(tx, c)
}

// tick expires an open challenge, and drops one that closed a while ago.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	return unlessClosed(f.edit(ctx, due.Guild, due.Game, 0, func(tx *host.Tx, c storage.Challenge) error {
		switch {
		case c.Due.After(tx.Now):
		case c.State == game.Open:
			c.Challenge = c.Tick(tx.Now)
			closeChallenge(tx, c)
		case slices.ContainsFunc(f.Now(due.Guild).Outages, func(away game.Span) bool { return away.Covers(c.Due) }):
			// It may have closed while the bot was stopped, and its post not say so yet.
			closeChallenge(tx, c)
		default:
			tx.DropChallenges = append(tx.DropChallenges, c)
		}
		return nil
	}))
}

// forget keeps each challenge, closed and without the member, until its post says so.
func (f *feature) forget(ctx context.Context, tx *host.Tx, r host.Request) error {
	challenges, err := f.Store.Challenges(ctx, r.Guild, r.Member)
	for _, c := range challenges[:min(len(challenges), host.Batch)] {
		named, closed := &c.From, game.Cancelled
		if c.To.ID == r.Member {
			named, closed = &c.To, game.Declined
		}
		if *named = (game.Player{}); c.State == game.Open {
			c.State = closed
		}
		closeChallenge(tx, c)
	}
	return err
}

func (f *feature) cancelAll(ctx context.Context, tx *host.Tx, r host.Request) error {
	challenges, err := f.Store.Challenges(ctx, r.Guild, r.Member)
	for _, c := range challenges {
		if cancelled, refused := c.Cancel(r.Member, tx.Now); refused == nil {
			c.Challenge = cancelled
			closeChallenge(tx, c)
		}
	}
	return err
}

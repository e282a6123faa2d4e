package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// MaxOpenChallenges bounds one member's open challenges in one server.
const MaxOpenChallenges = 25

// closedChallengeLife leaves time for a closed challenge's post to be updated.
const closedChallengeLife = game.Day

// Challenge saves a member's drafted challenge. The caller posts it and then calls
// Posted, unless postIn names a channel for the outbox to post it in.
func (h *Host) Challenge(ctx context.Context, r Request, c game.Challenge, postIn ids.Channel) (saved storage.Challenge, err error) {
	c.ID = game.ID(r.Event)
	if c, err = c.Issue(r.Event.Time()); err != nil {
		return saved, err
	}
	err = h.transact(ctx, r.Event, func(d *draft) (err error) {
		saved, err = d.challenge(ctx, r, c, postIn)
		return err
	})
	return saved, err
}

func (d *draft) challenge(ctx context.Context, r Request, c game.Challenge, postIn ids.Channel) (storage.Challenge, error) {
	record := storage.Challenge{Challenge: c, Guild: r.Guild, Channel: r.Channel, Due: c.Expires}
	others, err := d.host.store.Challenges(ctx, r.Guild, r.Member)
	if err != nil {
		return record, err
	}
	others = slices.DeleteFunc(others, func(o storage.Challenge) bool { return o.From.ID != r.Member || o.State != game.Open })
	if len(others) >= MaxOpenChallenges {
		return record, ErrTooManyChallenges
	}
	if postIn != 0 {
		record.Channel = postIn
		d.updateChallengePost(record)
	}
	d.Challenges = append(d.Challenges, record)
	return record, nil
}

func (d *draft) updateChallengePost(c storage.Challenge) {
	n := noticeOf(storage.UpdatePost, storage.Queue(c.Channel))
	n.Guild, n.Game = c.Guild, c.ID
	d.send(n)
}

// challenge takes one that is gone for a closed one.
func (h *Host) challenge(ctx context.Context, guild ids.Guild, id game.ID) (storage.Challenge, error) {
	c, err := h.store.Challenge(ctx, id)
	if errors.Is(err, storage.ErrNotFound) || err == nil && c.Guild != guild {
		err = game.ErrChallengeClosed
	}
	return c, err
}

// editChallenge commits what edit drafts.
func (h *Host) editChallenge(ctx context.Context, guild ids.Guild, id game.ID, receipt ids.Event, edit func(*draft, storage.Challenge) error) error {
	return h.transact(ctx, receipt, func(d *draft) error {
		c, err := h.challenge(ctx, guild, id)
		if err != nil {
			return err
		}
		return edit(d, c)
	})
}

// Posted records a challenge's post, which is edited when the challenge closes.
func (h *Host) Posted(ctx context.Context, c storage.Challenge, post ids.Message) error {
	return unlessClosed(h.editChallenge(ctx, c.Guild, c.ID, 0, func(d *draft, c storage.Challenge) error {
		c.Post = post
		d.Challenges = append(d.Challenges, c)
		if c.State != game.Open {
			d.updateChallengePost(c)
		}
		return nil
	}))
}

// PostLater has the outbox post a challenge that the caller could not.
func (h *Host) PostLater(ctx context.Context, c storage.Challenge) error {
	return h.transact(ctx, 0, func(d *draft) error {
		d.updateChallengePost(c)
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
func (h *Host) Acceptable(ctx context.Context, r Request, id game.ID) (game.Challenge, error) {
	c, err := h.challenge(ctx, r.Guild, id)
	if err == nil {
		_, _, err = c.Accept(game.Player{ID: r.Member}, chess.White, h.When(r))
	}
	return c.Challenge, err
}

// Accept starts the game of a challenge whose post the member has pressed. lot is the
// challenger's colour, if they left it to chance.
func (h *Host) Accept(ctx context.Context, r Request, id game.ID, player game.Player, lot chess.Color, place Place) error {
	return h.editChallenge(ctx, r.Guild, id, r.Event, func(d *draft, c storage.Challenge) error {
		if c.Channel != place.Channel || c.Post != 0 && c.Post != place.Post {
			return game.ErrChallengeClosed
		}
		started, notices, err := c.Accept(player, lot, h.When(r))
		if err != nil {
			return err
		}
		d.DropChallenges = append(d.DropChallenges, c)
		return d.start(ctx, d.settle(storage.Game{Game: started, Guild: r.Guild}, place, 0), notices)
	})
}

// start drafts a new game that has been settled. A player on vacation begins it paused.
func (d *draft) start(ctx context.Context, g storage.Game, notices []game.Notice) error {
	started := g.Game
	for _, player := range started.Players {
		member, err := d.member(ctx, g.Guild, player.ID)
		if err != nil {
			return err
		}
		if member.Vacation.Active(started.Started) {
			started, _ = started.Pause(player.ID, member.Vacation.Latest)
		}
	}
	d.advance(g, started, notices)
	return d.wakeDigests(ctx, g.Guild, started.Players)
}

// Refusing is game.Challenge.Decline or game.Challenge.Cancel.
type Refusing func(c game.Challenge, player game.PlayerID, at time.Time) (game.Challenge, error)

// Close declines or cancels a challenge whose post the member has pressed.
func (h *Host) Close(ctx context.Context, r Request, id game.ID, post ids.Message, refuse Refusing) error {
	return h.editChallenge(ctx, r.Guild, id, r.Event, func(d *draft, c storage.Challenge) (err error) {
		if c.Challenge, err = refuse(c.Challenge, r.Member, r.Event.Time()); err != nil {
			return err
		}
		if c.Post == 0 && c.Channel == r.Channel {
			c.Post = post
		}
		d.closeChallenge(c)
		return nil
	})
}

func (d *draft) closeChallenge(c storage.Challenge) {
	c.Due = d.now.Add(closedChallengeLife)
	d.Challenges = append(d.Challenges, c)
	d.updateChallengePost(c)
}

// Rematch offers the opponent of a finished game another, in a place.
// The computer accepts at once.
func (h *Host) Rematch(ctx context.Context, r Request, id game.ID, place Place) (saved storage.Challenge, err error) {
	err = h.editGame(ctx, r.Guild, id, r.Event, func(d *draft, g storage.Game) error {
		c, err := g.Game.Rematch(game.ID(r.Event), r.Member, r.Event.Time())
		if err != nil {
			return err
		}
		if saved, err = h.store.Challenge(ctx, g.Rematch); err == nil && saved.State == game.Open {
			return ErrRematchAsked
		}
		if next, err := h.Game(ctx, r.Guild, g.Rematch); err == nil && !next.Over() {
			saved.Channel = next.Home.Parent
			return ErrRematchAsked
		}
		g.Rematch = c.ID
		d.save(g)
		if c.To.ID == game.Computer {
			saved = storage.Challenge{Challenge: c, Channel: place.Channel}
			g.Computer.Seed++
			return d.startComputerGame(ctx, r, c, g.Computer, place)
		}
		saved, err = d.challenge(ctx, r, c, place.Channel)
		return err
	})
	return saved, err
}

// tickChallenge expires an open challenge, and drops one that closed a while ago.
func (h *Host) tickChallenge(ctx context.Context, guild ids.Guild, id game.ID) error {
	return unlessClosed(h.editChallenge(ctx, guild, id, 0, func(d *draft, c storage.Challenge) error {
		switch {
		case c.Due.After(d.now):
		case c.State == game.Open:
			c.Challenge = c.Tick(d.now)
			d.closeChallenge(c)
		case slices.ContainsFunc(h.Now(guild).Outages, func(away game.Span) bool { return away.Covers(c.Due) }):
			// It may have closed while the bot was stopped, and its post not say so yet.
			d.closeChallenge(c)
		default:
			d.DropChallenges = append(d.DropChallenges, c)
		}
		return nil
	}))
}

// deliverChallenge makes or updates a challenge's post. One that cannot be posted is dropped.
func (h *Host) deliverChallenge(ctx context.Context, n delivery) error {
	c, err := h.store.Challenge(ctx, n.Game)
	if errors.Is(err, storage.ErrNotFound) || err == nil && c.Post == 0 && c.State != game.Open {
		return h.drop(ctx, n.Notice)
	} else if err != nil {
		return err
	}
	post, err := n.once(func() (ids.Message, error) { return h.courier.PostChallenge(ctx, n.Notice, c) })
	if _, undeliverable := troubleIn(err); undeliverable {
		h.log.Warn("cannot post a challenge", "channel", c.Channel, "error", err)
		err = h.Withdraw(ctx, c)
	} else if err == nil && c.Post == 0 {
		err = h.Posted(ctx, c, post)
	}
	if err != nil {
		return err
	}
	return h.drop(ctx, n.Notice)
}

// Withdraw drops a challenge that could not be posted.
func (h *Host) Withdraw(ctx context.Context, c storage.Challenge) error {
	return unlessClosed(h.editChallenge(ctx, c.Guild, c.ID, 0, func(d *draft, c storage.Challenge) error {
		d.DropChallenges = append(d.DropChallenges, c)
		return nil
	}))
}

package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// A player may need the bot's answer in order to move: a preview, a menu, or the reason for a
// refusal. Their clock stops for one that is late, wherever they asked.

// usualWait is the longest that a player can make an answer wait, by filling Discord's window of five seconds.
const usualWait = 6 * time.Second

// answersPlayer reports whether a notice answers what the player to move has typed.
func answersPlayer(n storage.Notice, g storage.Game) bool {
	return isAnswer(n) && g.ID != 0 && !ForOnlooker(n, g)
}

// keepsPlayerWaiting reports whether a player's clock should stop for an answer that is posted at an instant.
func keepsPlayerWaiting(n storage.Notice, g storage.Game, posted time.Time) bool {
	return answersPlayer(n, g) && posted.Sub(n.Created) > usualWait
}

// answerElsewhere delivers a player's answer outside the game's channel. A failure there is no
// trouble of the game's home.
func (n Delivery) answerElsewhere(ctx context.Context, g storage.Game) error {
	h := n.host
	err := n.Post(ctx, func() (ids.Message, error) { return n.send(ctx, g) }, func(tx *Tx, sent Sent) error {
		g, err := h.gameAsSeen(ctx, n.Guild, n.Game)
		if err == nil && g.Turn == n.Turn && (g.OnHold() || sent.Message != 0 && keepsPlayerWaiting(n.Notice, g, tx.Now)) {
			tx.credit(g, n.Created)
		}
		return err
	})
	if crowded, is := errors.AsType[*Crowded](err); err == nil || is && !keepsPlayerWaiting(n.Notice, g, h.clock.Now().Add(crowded.For)) {
		return err
	}
	return errors.Join(err, h.EditGame(ctx, n.Guild, n.Game, 0, func(tx *Tx, g storage.Game) error {
		if g.Turn == n.Turn {
			tx.hold(g, n.Created)
		}
		return nil
	}))
}

// credit gives back the time since an instant.
func (tx *Tx) credit(g storage.Game, since time.Time) {
	g.Game = g.Hold(since)
	tx.releaseIfShown(g)
}

// Owe notes that a command or button is being answered, until Repay is called.
func (h *Host) Owe(r Request) { h.owed.Store(r, true) }

// Repay credits a member for an answer that was owed and late. If it was lost, the clocks that wait
// for them stop until their boards can be shown again.
func (h *Host) Repay(ctx context.Context, r Request, lost bool) error {
	defer h.owed.Delete(r)
	// A clock that is not steady, as in the demo, may have skipped a day meanwhile.
	late := h.uptime.steady && h.clock.Now().Sub(r.Event.Time()) > usualWait
	if _, owed := h.owed.Load(r); !owed || ctx.Err() != nil || !lost && !late {
		return nil
	}
	return h.Transact(ctx, 0, func(tx *Tx) error {
		games, err := h.store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member})
		for _, g := range Waiting(games, r.Member) {
			deadline, runs := g.Deadline(h.uptime.outages(r.Guild, tx.Now))
			switch {
			case !runs || r.Event <= g.Seen || deadline.Before(r.Event.Time()):
			case g.Home.Channel != r.Channel && deadline.Sub(tx.Now) > time.Hour:
				// Asked elsewhere, it may be about any game, and matters only to one that is short of time.
			case lost:
				tx.Notify(tx.Advance(g, g.Hold(r.Event.Time()), nil), NoticeOf(storage.ShowAgain, Queue{}))
			default:
				tx.credit(g, r.Event.Time())
			}
		}
		return err
	})
}

// waitingSince returns when a player whose deadline has passed asked for the oldest answer that has
// not come, or zero. What they asked after the deadline does not count.
func (h *Host) waitingSince(ctx context.Context, g storage.Game) (since time.Time, err error) {
	now := h.read.Now(g.Guild)
	deadline, runs := g.Deadline(now.Outages)
	if !runs || !now.At.After(deadline) {
		return since, nil
	}
	player := g.Players[g.ToMove()].ID
	for key := range h.owed.Range {
		if r := key.(Request); h.uptime.steady && r.Guild == g.Guild && r.Member == player {
			since = earlier(since, r.Event.Time())
		}
	}
	notices, err := h.store.Notices(ctx, player)
	for _, n := range notices {
		if n.Game == g.ID && n.Turn == g.Turn && isAnswer(n) {
			since = earlier(since, n.Created)
		}
	}
	if !since.Before(deadline) {
		since = time.Time{}
	}
	return since, err
}

var errAnswerPending = errors.New("the player's answer has not been posted yet")

// checkAnswered keeps a flag from falling while it is open whether an answer will earn its player time.
func (h *Host) checkAnswered(ctx context.Context, g storage.Game) error {
	since, err := h.waitingSince(ctx, g)
	if !since.IsZero() {
		return errAnswerPending
	}
	return err
}

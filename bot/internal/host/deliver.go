package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/crash"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// NonceLife is how long Discord can be trusted to know a post that it gets again.
const NonceLife = time.Minute

// delivery is one attempt at one notice.
type delivery struct {
	storage.Notice
	worker *queueWorker
}

// once makes a request, unless an earlier attempt made it and failed only to record that.
func (n delivery) once(send func() (ids.Message, error)) (ids.Message, error) {
	if n.worker.sent == n.ID {
		return n.worker.sentAs, nil
	}
	message, err := send()
	if err == nil {
		crash.At(crash.AfterPosting)
		n.worker.sent, n.worker.sentAs = n.ID, message
	}
	return message, err
}

// deliver shows a notice and takes it out of the outbox. After an error it stays.
func (h *Host) deliver(ctx context.Context, n delivery) error {
	switch {
	case isErasure(n.Kind):
		return h.deliverErasure(ctx, n.Notice)
	case n.Kind == storage.RatingsOutdated:
		return h.scheduleReplay(ctx, n)
	case n.Kind == storage.ReplayRatings:
		return h.deliverReplay(ctx, n)
	}
	var g storage.Game
	if n.Game != 0 {
		var err error
		// The backlog comes first: it may supersede the notice, or show that it was posted.
		g, err = h.Current(ctx, n.Guild, n.Game)
		switch {
		case errors.Is(err, ErrNoGame) && n.Kind == storage.UpdatePost:
			return h.deliverChallenge(ctx, n)
		case errors.Is(err, ErrNoGame):
			return h.drop(ctx, n.Notice)
		case err != nil:
			return errors.Join(err, h.holdFor(ctx, n.Notice, g))
		}
	}
	switch {
	case n.Puzzle != "":
		return h.deliverPuzzle(ctx, n)
	case n.Tournament != 0:
		return h.deliverTournament(ctx, n)
	case n.Kind == storage.DirectMove:
		return h.playDirect(ctx, n.Notice, g)
	case n.Kind == storage.OpenHome:
		return h.openHome(ctx, n, g)
	case n.Game != 0 && n.Queue == storage.Queue(n.Game):
		return h.deliverHome(ctx, n, g)
	case superseded(n.Notice, g):
		return h.drop(ctx, n.Notice)
	default:
		return h.deliverAway(ctx, n, g)
	}
}

func superseded(n storage.Notice, g storage.Game) bool {
	switch n.Kind {
	case storage.Reading, storage.Preview, storage.DirectReminder, storage.ShowAgain, storage.VoteExtended:
		return n.Turn != g.Turn
	case storage.Homeless:
		return g.Home.Trouble == "" || g.Over() || g.ByVote()
	case storage.UpdatePost:
		return g.Home.Post == 0
	case storage.Refused, storage.WhichGame, storage.PlayedElsewhere, storage.Digest,
		storage.PostResult, storage.PostRuling, storage.GrantRole, storage.RevokeRole:
		return false
	default:
		return g.Superseded(n.Notice) || n.Kind == game.NewBoard && g.Clock.Shown
	}
}

func (h *Host) drop(ctx context.Context, n storage.Notice) error {
	return h.transact(ctx, 0, func(d *draft) error {
		d.DropNotices = []storage.Notice{n}
		return nil
	})
}

// deliverHome posts in the game's own channel. Its clocks stand still for as long as
// that fails.
func (h *Host) deliverHome(ctx context.Context, n delivery, g storage.Game) error {
	g, err := h.lookForBoard(ctx, n, g)
	if err != nil {
		return errors.Join(err, h.holdFor(ctx, n.Notice, g))
	}
	isBoard := n.Kind == game.NewBoard || n.Kind == storage.ShowAgain
	switch {
	case superseded(n.Notice, g) || g.Home.Channel == 0:
		return h.skip(ctx, n.Notice)
	case aheadOfBoard(n.Notice, g):
		return h.sendBack(ctx, n.Notice)
	case isBoard:
		defer h.outbox.startPosting(Board{g.ID, g.Turn})()
	}
	message, err := n.once(func() (ids.Message, error) {
		message, err := h.tell(ctx, n, g)
		if echo := h.outbox.posting(g.ID).echo; err != nil && echo != 0 {
			return echo, nil
		}
		return message, err
	})
	h.timeBoard(n.Notice, g, err)
	trouble, undeliverable := troubleIn(err)
	switch crowded, isCrowded := errors.AsType[*Crowded](err); {
	case errors.Is(err, errCrowdedOut):
		return h.skip(ctx, n.Notice)
	case isCrowded && !keepsPlayerWaiting(n.Notice, g, h.clock.Now().Add(crowded.For)):
		return err
	case err != nil && (!undeliverable || h.presence.isDown(n.Guild)):
		return errors.Join(err, h.holdFor(ctx, n.Notice, g))
	case undeliverable:
		h.log.Warn("cannot post in a game's channel", "game", g.ID, "channel", g.Home.Channel, "error", err)
	}
	postedIn := g.Home.Channel
	return h.editGame(ctx, n.Guild, n.Game, 0, func(d *draft, g storage.Game) error {
		d.DropNotices = []storage.Notice{n.Notice}
		if g.Home.Trouble != "" && !undeliverable {
			if err := d.wakeDigests(ctx, g.Guild, g.Players); err != nil {
				return err
			}
		}
		switch {
		case g.Home.Channel != postedIn:
		case trouble == storage.PostRejected && !isBoard:
			d.releaseIfShown(g)
		case undeliverable:
			d.markTrouble(g, trouble, n.Created)
		case isBoard:
			d.markWorking(shown(g, n.Turn, message), message)
		case keepsPlayerWaiting(n.Notice, g, message.Event().Time()):
			g.Game = g.Hold(n.Created)
			d.markWorking(g, message)
		case g.OnHold() || g.Home.Trouble != "":
			d.markWorking(g, message)
		}
		return nil
	})
}

// skip drops a notice of a game's own queue, which may have been all that held its clocks.
func (h *Host) skip(ctx context.Context, n storage.Notice) error {
	return h.editGame(ctx, n.Guild, n.Game, 0, func(d *draft, g storage.Game) error {
		d.DropNotices = []storage.Notice{n}
		d.releaseIfShown(g)
		return nil
	})
}

// holdFor stops a game's clocks from when a notice should have reached its channel.
func (h *Host) holdFor(ctx context.Context, n storage.Notice, g storage.Game) error {
	if g.ID == 0 || n.Queue != storage.Queue(g.ID) || ctx.Err() != nil {
		return nil
	}
	return h.editGame(ctx, n.Guild, n.Game, 0, func(d *draft, g storage.Game) error {
		d.hold(g, n.Created)
		return nil
	})
}

func (d *draft) hold(g storage.Game, since time.Time) {
	if held := g.Hold(since); held.OnHold() != g.OnHold() {
		d.advance(g, held, nil)
	}
}

func (d *draft) releaseIfShown(g storage.Game) {
	if g.OnHold() && boardIsUp(g) && g.Home.Trouble == "" {
		d.advance(g, g.Release(d.now), nil)
	}
}

// lookForBoard returns the game after a look at whether an old notice's board is up
// already, since Discord may have forgotten its nonce.
func (h *Host) lookForBoard(ctx context.Context, n delivery, g storage.Game) (storage.Game, error) {
	if n.Kind != game.NewBoard || superseded(n.Notice, g) || g.Home.Channel == 0 || h.clock.Now().Sub(n.Created) < NonceLife {
		return g, nil
	}
	after := ids.Message(ids.EventAt(n.Created.Add(-backlogMargin)))
	if _, err := h.replay(ctx, g.Guild, g.Home.Channel, after, func(m Message) bool { return m.Own }); err != nil {
		return g, err
	}
	return h.Game(ctx, g.Guild, g.ID)
}

// deliverAway posts anywhere but in a game's own channel. What cannot be posted is
// given up, except that a refused DM has a way out.
func (h *Host) deliverAway(ctx context.Context, n delivery, g storage.Game) error {
	_, err := n.once(func() (ids.Message, error) {
		if n.Kind == storage.UpdatePost {
			return h.courier.PostGame(ctx, n.Notice, g)
		}
		return h.tell(ctx, n, g)
	})
	trouble, undeliverable := troubleIn(err)
	if err != nil && !undeliverable && !errors.Is(err, errCrowdedOut) {
		return err
	}
	if undeliverable {
		h.log.Info("gave up on a notice", "kind", n.Kind, "error", err)
	}
	return h.transact(ctx, 0, func(d *draft) error {
		d.DropNotices = []storage.Notice{n.Notice}
		switch {
		case undeliverable && n.Kind == storage.DirectReminder:
			d.notify(g, storage.Notice{Notice: game.Notice{Kind: game.Reminder, Side: n.Side}})
		case n.Kind == storage.PostResult:
			return d.noteResultsTrouble(ctx, n.Notice, trouble)
		case undeliverable && n.Kind == storage.Digest:
			return d.stopDigest(ctx, n.Guild, n.Member)
		}
		return nil
	})
}

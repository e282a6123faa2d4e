package host

import (
	"context"
	"errors"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Discord allows few posts in a channel, so answers to typed text take only those that boards
// do not need. While there are none to spare, each player's latest answer waits, and so does
// the last one in the queue. The rest are dropped.

// isAnswer reports whether a notice answers typed text that was not played.
func isAnswer(n storage.Notice) bool {
	return n.Kind == storage.Reading || n.Kind == storage.Preview || n.Kind == storage.Refused || n.Kind == storage.WhichGame
}

// ForOnlooker reports whether an answer is for someone whom no game waits for.
func ForOnlooker(n storage.Notice, g storage.Game) bool {
	return n.Kind == storage.Refused && (g.ID == 0 || !g.Awaits(n.Member))
}

// send shows a notice. It fails with errCrowdedOut for an answer that is not worth waiting for.
func (n Delivery) send(ctx context.Context, g storage.Game) (ids.Message, error) {
	rival := n.Member
	if ForOnlooker(n.Notice, g) {
		rival = anyone
	}
	message, err := n.handler.Send(ctx, n.Notice, g)
	if _, crowded := errors.AsType[*Crowded](err); crowded && n.host.outbox.latestFor(n.worker, rival) > n.Typed.Message.Event() {
		err = errCrowdedOut
	}
	return message, err
}

var errCrowdedOut = errors.New("a later notice has taken the answer's place")

// anyone stands for all members, and for notices that answer nobody.
const anyone ids.Member = 0

// noteLatest is told of each notice that joins the worker's queue. The caller holds the outbox's lock.
func (w *queueWorker) noteLatest(n storage.Notice) {
	w.waiting[n.Kind]++
	if !isAnswer(n) {
		w.latestOther = w.latestAnswers[anyone] + 1
		return
	}
	if w.latestAnswers == nil {
		w.latestAnswers = map[ids.Member]ids.Event{}
	}
	for _, member := range [...]ids.Member{anyone, n.Member} {
		w.latestAnswers[member] = max(w.latestAnswers[member], n.Typed.Message.Event())
	}
}

func (o *outbox) latestFor(w *queueWorker, member ids.Member) ids.Event {
	o.mu.Lock()
	defer o.mu.Unlock()
	if member == anyone {
		return max(w.latestAnswers[anyone], w.latestOther)
	}
	return w.latestAnswers[member]
}

// aheadOfBoard reports whether a refusal from an earlier turn would hold up this turn's board.
func aheadOfBoard(n storage.Notice, g storage.Game) bool {
	return n.Kind == storage.Refused && n.Turn != g.Turn && !boardIsUp(g)
}

// sendBack moves a refusal behind the board. "Not your turn" may no longer be true by then.
func (h *Host) sendBack(ctx context.Context, n storage.Notice) error {
	return h.EditGame(ctx, n.Guild, n.Game, 0, func(tx *Tx, g storage.Game) error {
		tx.DropNotices = []storage.Notice{n}
		again := n
		if again.ID = 0; n.Refusal == game.ErrNotYourTurn && g.Awaits(n.Member) {
			again.Refusal = ErrUnseen
		}
		tx.Notify(g, again)
		return nil
	})
}

package host

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// hungAfter is how long a connected host may go without a saved pulse before its store
// counts as hung.
const hungAfter = 3 * pulseEvery

// Status is how the host is doing.
type Status struct {
	// CannotSave says that commits have been failing, or do not return.
	CannotSave bool
	// Moves counts the moves saved since the start, conditional replies included.
	Moves uint64
	// Queues is how many of the outbox's queues have something to deliver.
	Queues int
}

// Status never waits for the store.
func (h *Host) Status() Status {
	return Status{CannotSave: h.uptime.unsaved(h.clock.Now()), Moves: h.moves.Load(), Queues: h.outbox.depth()}
}

// timeBoard is told of each attempt to post in a game's channel.
func (h *Host) timeBoard(n storage.Notice, g storage.Game, err error) {
	if err == nil && n.Kind == game.NewBoard && g.Latest.Played > 0 && h.onBoard != nil {
		h.onBoard(max(h.clock.Now().Sub(n.Created), 0))
	}
}

func (p *uptime) unsaved(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	hung := p.steady && p.connected && min(now.Sub(p.saved.Alive), now.Sub(p.connectedAt)) > hungAfter
	return hung || p.failing || now.Before(p.awayUntil)
}

func (o *outbox) depth() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.workers)
}

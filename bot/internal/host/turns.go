package host

import (
	"context"
	"time"

	"pawnpost/bot/internal/fair"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

const (
	reviewsPerServer = 16
	reviewsInAll     = 64
	importsInAll     = 16
	// leastWorkers is what every engine pool has.
	leastWorkers = 2
	scansAtOnce  = 2
)

// Turns shares the engine and the long reads and writes of the store between servers. The
// hosts of a process have one between them.
type Turns struct {
	// Hints and reviews each leave a worker for the computer's moves.
	searches, hints, reviews *fair.Gate[int]
	scans, imports           *fair.Gate[int]
	reviewers, importers     *fair.Quota
}

// NewTurns returns the turns for an engine.
func NewTurns(e Engine) *Turns {
	workers := leastWorkers
	if pool, says := e.(interface{ Workers() int }); says {
		workers = pool.Workers()
	}
	return &Turns{
		searches: fair.NewGate(workers, workers), hints: fair.NewGate(workers-1, workers-1), reviews: fair.NewGate(workers-1, workers-1),
		scans: fair.NewGate(scansAtOnce, 1), imports: fair.NewGate(1, 1),
		reviewers: &fair.Quota{PerMember: 1, PerServer: reviewsPerServer, Total: reviewsInAll},
		importers: &fair.Quota{PerMember: 1, PerServer: 1, Total: importsInAll},
	}
}

func (r Request) asker() fair.Asker { return fair.Asker{Guild: r.Guild, Member: r.Member} }

// opponentOfComputer returns whom the engine works for in a game.
func opponentOfComputer(g storage.Game) fair.Asker {
	side, _ := g.Side(game.Computer)
	return fair.Asker{Guild: g.Guild, Member: g.Players[side.Other()].ID}
}

// engineFor returns the engine for live play in a game. Its searches take turns with other games'.
func (h *Host) engineFor(g storage.Game) engine.Engine {
	return sharedEngine{h.engine, h.turns.searches, opponentOfComputer(g)}
}

type sharedEngine struct {
	engine.Engine
	searches *fair.Gate[int]
	asker    fair.Asker
}

func (e sharedEngine) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	asked := time.Now()
	turn, err := e.searches.Borrow(ctx, e.asker, 1)
	if err != nil {
		return engine.Analysis{}, err
	}
	defer turn.Return()
	waited := time.Since(asked)
	analysis, err := e.Engine.Search(ctx, request)
	analysis.Waited += waited
	return analysis, err
}

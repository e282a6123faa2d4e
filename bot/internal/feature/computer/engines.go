package computer

import (
	"context"
	"time"

	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// leastWorkers is what every engine pool has.
const leastWorkers = 2

// Engines shares a process's engine between its servers, and keeps it from giving unfair help.
type Engines struct {
	host.Engine
	// Spare is how many hints, or how many reviews, may run at once. That leaves a worker for the computer's moves.
	Spare int

	guard           Guard
	searches, hints *fair.Gate[int]
}

// Guard refuses an engine's help with positions that another feature keeps from it.
type Guard func(ctx context.Context, read *host.Reader, guild ids.Guild, asked func(chess.Position) bool) error

// NewEngines shares an engine.
func NewEngines(e host.Engine, guard Guard) *Engines {
	workers := leastWorkers
	if pool, says := e.(interface{ Workers() int }); says {
		workers = pool.Workers()
	}
	return &Engines{Engine: e, Spare: workers - 1, guard: guard, searches: fair.NewGate(workers, workers), hints: fair.NewGate(workers-1, workers-1)}
}

// opponentOfComputer returns whom the engine works for in a game.
func opponentOfComputer(g storage.Game) fair.Asker {
	side, _ := g.Side(game.Computer)
	return fair.Asker{Guild: g.Guild, Member: g.Players[side.Other()].ID}
}

// engineFor returns the engine for live play in a game. Its searches take turns with other games'.
func (f *feature) engineFor(g storage.Game) *sharedEngine {
	return &sharedEngine{Engine: f.engines.Engine, searches: f.engines.searches, asker: opponentOfComputer(g)}
}

type sharedEngine struct {
	engine.Engine
	searches *fair.Gate[int]
	asker    fair.Asker
	// waited adds up how long its searches, one after another, have waited for other people's.
	waited time.Duration
}

func (e *sharedEngine) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	asked := time.Now()
	turn, err := e.searches.Borrow(ctx, e.asker, 1)
	if err != nil {
		return engine.Analysis{}, err
	}
	defer turn.Return()
	waited := time.Since(asked)
	analysis, err := e.Engine.Search(ctx, request)
	e.waited += waited + analysis.Waited
	return analysis, err
}

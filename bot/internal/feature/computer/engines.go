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
	guard    Guard
	searches *fair.Gate[int]
	// Neither hints nor long jobs take the last worker, which is for the computer's moves.
	hints, jobs *fair.Gate[int]
}

// Guard refuses an engine's help with positions that another feature keeps from it.
type Guard func(ctx context.Context, read *host.Reader, guild ids.Guild, asked func(chess.Position) bool) error

// NewEngines shares an engine.
func NewEngines(e host.Engine, guard Guard) *Engines {
	workers := leastWorkers
	if pool, says := e.(interface{ Workers() int }); says {
		workers = pool.Workers()
	}
	spare := workers - 1
	return &Engines{Engine: withVariants(e), guard: guard, searches: fair.NewGate(workers, workers), hints: fair.NewGate(spare, spare), jobs: fair.NewGate(spare, spare)}
}

// InTurn runs a long job, such as a review, behind live play. Servers take turns, and so do their members.
func (e *Engines) InTurn(ctx context.Context, asker fair.Asker, job func(engine.Engine) error) error {
	turn, err := e.jobs.Borrow(ctx, asker, 1)
	if err != nil {
		return err
	}
	defer turn.Return()
	return e.Background(ctx, job)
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

package computer

import (
	"context"
	"time"

	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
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

// errInPlay refuses an engine's help with a game that people are playing.
const errInPlay game.Refusal = "the position stands in a game between people"

// firstPlies count as book in any game, since Chess960 has none.
const firstPlies = 3

// setup leaves out castling rights and counters, which could be changed to get round a check.
type setup struct {
	board chess.Board
	turn  chess.Color
}

// RefuseHelp returns a refusal if a position of the line, past the named openings, is the
// present one in a game between people in the server, or else what the Guard says of them.
func (e *Engines) RefuseHelp(ctx context.Context, read *host.Reader, guild ids.Guild, line chess.Line) error {
	asked := map[setup]bool{}
	for ; ; line = line.Undo(1) {
		p := line.Position()
		if !opening.InBook(p) {
			asked[setup{p.Board(), p.Turn()}] = true
		}
		if line.Len() == 0 {
			break
		}
	}
	if len(asked) == 0 {
		return nil
	}
	if err := e.guard(ctx, read, guild, func(p chess.Position) bool { return asked[setup{p.Board(), p.Turn()}] }); err != nil {
		return err
	}
	return read.Scan(ctx, storage.GameQuery{Guild: guild}, func(g storage.Game) error {
		if g.Has(game.Computer) || !asked[setup{g.Position().Board(), g.ToMove()}] || g.Line.Len() < firstPlies && g.Line.Start().IsStart() {
			return nil
		}
		return errInPlay
	})
}

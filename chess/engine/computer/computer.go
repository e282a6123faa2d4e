// Package computer is an opponent to play against, at eight levels. It keeps no state, so
// it carries on after a takeback or a restart from the game's moves and seed alone.
package computer

import (
	"context"
	"math/rand/v2"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// maxThought is reached only on a slow or crowded machine: node limits end a search first.
const maxThought = time.Second

// Player is the computer in one game.
type Player struct {
	// Engine is an [engine.Pool] or [engine.BuiltIn]. A bare UCI engine cannot play the low levels.
	Engine engine.Engine
	Level  Level
	// Seed picks the opening and the mistakes. Give each game its own.
	Seed uint64
}

// Clock is the computer's own clock. The zero value is a game without one.
type Clock struct {
	Left, Increment time.Duration
}

// thought returns the most time to spend on one move.
func (c Clock) thought() time.Duration {
	if c == (Clock{}) {
		return maxThought
	}
	return max(min(c.Left/40+c.Increment/2, c.Left/8, maxThought), time.Millisecond)
}

// Choice is a legal move, and the name of the engine that chose it.
type Choice struct {
	Move   chess.Move
	Engine string
}

// Move chooses the move for the side whose turn it is at the end of the line.
func (p Player) Move(ctx context.Context, line chess.Line, clock Clock) (Choice, error) {
	if err := p.Level.Validate(); err != nil {
		return Choice{}, err
	}
	skill := skills[p.Level]
	request := engine.Request{
		Line: line, Flaws: skill.flaws, BuiltInNodes: skill.builtInNodes, Fresh: true,
		Limits: engine.Limits{Nodes: skill.nodes, Depth: skill.depth, Time: clock.thought()},
	}
	if err := request.Validate(); err != nil {
		return Choice{}, err
	}
	random := rand.New(rand.NewPCG(p.Seed, line.Position().Hash()+uint64(line.Len())))
	if skill.flaws != (engine.Flaws{}) {
		request.Flaws.Seed = random.Uint64()
	}
	if line.Len() < skill.bookPlies && inBook(line) {
		return p.openingMove(ctx, request, random)
	}
	return choose(ctx, p.Engine, request)
}

// Hint returns a strong move for the side whose turn it is at the end of the line.
func Hint(ctx context.Context, e engine.Engine, line chess.Line) (Choice, error) {
	return choose(ctx, e, bestEffort(line))
}

func bestEffort(line chess.Line) engine.Request {
	skill := skills[MaxLevel]
	return engine.Request{Line: line, Limits: engine.Limits{Nodes: skill.nodes, Time: maxThought}, BuiltInNodes: skill.builtInNodes, Fresh: true}
}

func choose(ctx context.Context, e engine.Engine, request engine.Request) (Choice, error) {
	analysis, err := e.Search(ctx, request)
	return Choice{analysis.Best, analysis.Engine}, err
}

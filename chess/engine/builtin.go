package engine

import (
	"cmp"
	"context"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine/internal/search"
)

// BuiltIn is the Engine that needs no other program. A search runs on the calling
// goroutine, takes up to 7 MiB, and keeps nothing afterwards: without a time limit, one
// request always has one answer. It scores at least one line, and ignores Strength.
type BuiltIn struct{}

// Name implements Engine.
func (BuiltIn) Name() string { return "Pawnpost engine" }

// Plays reports whether the engine knows a variant, as it does all.
func (BuiltIn) Plays(v chess.Variant) bool { return slices.Contains(chess.Variants(), v) }

// Close implements Engine. There is nothing to free.
func (BuiltIn) Close() error { return nil }

// Search implements Engine. It returns early once it has proved a mate.
func (b BuiltIn) Search(ctx context.Context, request Request) (Analysis, error) {
	if err := cmp.Or(ctx.Err(), request.Validate()); err != nil {
		return Analysis{}, err
	}
	limits, flaws := request.Limits, request.Flaws
	result := search.Run(ctx, search.Task{
		Line: request.Line, Lines: request.Lines,
		Nodes: cmp.Or(request.BuiltInNodes, limits.Nodes), Depth: limits.Depth, Time: limits.Time,
		Flaws: search.Flaws{Seed: flaws.Seed, Oversight: flaws.Oversight, Misjudgement: search.Value(flaws.Misjudgement)},
	})
	if err := ctx.Err(); err != nil {
		return Analysis{}, err
	}
	analysis := Analysis{Best: result.Lines[0].Moves[0], Nodes: result.Nodes, Engine: b.Name()}
	for _, line := range result.Lines {
		score := Advantage(Centipawns(line.Value))
		if moves, ok := line.Value.Mate(); ok {
			score = MateIn(moves)
		}
		analysis.Lines = append(analysis.Lines, Variation{Moves: line.Moves, Score: score, Depth: line.Depth})
	}
	return analysis, nil
}

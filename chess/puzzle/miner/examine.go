// Package miner makes puzzles. It has an engine play itself, finds the blunders, and
// keeps those that exactly one line punishes. It also tags and rates any puzzle.
package miner

import (
	"cmp"
	"context"
	"errors"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/mate"
	"pawnpost/chess/puzzle/internal/material"
)

// DefaultNodes is the search that confirms each of the solver's moves.
const DefaultNodes = 40_000

const (
	// A move wins if it scores this much. A puzzle is kept only if its move is well above
	// and every other well below, so that a deeper search seldom disagrees.
	winning      engine.Centipawns = 250
	clearlyWon   engine.Centipawns = 360
	clearlyShort engine.Centipawns = 140

	maxSolverMoves = 5
	// minChoices keeps out positions in which the first move is all but forced.
	minChoices = 4
	// plainGain is the material, in pawns, that a person sees as a win.
	plainGain = 2
	// maxHeadStart keeps out mates by a side that is far ahead anyway.
	maxHeadStart = 4
	// screenShare is how many times cheaper the first pass is than the second.
	screenShare = 16
)

// ErrOneLine means that the engine cannot tell whether a second move wins too.
var ErrOneLine = errors.New("the engine scores only one move at a time, and puzzles need two (MultiPV)")

// Options tune the search for puzzles. The zero value is the default.
type Options struct {
	// Nodes is the search that confirms each of the solver's moves: DefaultNodes if zero.
	Nodes int64
}

func (o Options) nodes() int64 { return cmp.Or(o.Nodes, DefaultNodes) }

// Examine looks for a puzzle at the end of a line, whose last move becomes the setup.
// It finds one only if exactly one move wins at each step, up to a mate or a plain gain
// of material; any mate is right at the last. The puzzle is classified but has no ID.
// A variant that is not orthodox gives [puzzle.ErrVariant].
func Examine(ctx context.Context, e engine.Engine, line chess.Line, opts Options) (p puzzle.Puzzle, found bool, err error) {
	if line != (chess.Line{}) && !line.Position().Variant().IsOrthodox() {
		return p, false, puzzle.ErrVariant
	}
	p, found, err = examine(ctx, e, line, opts, func(puzzle.Puzzle) bool { return true })
	if !found || hasDetour(p) {
		return puzzle.Puzzle{}, false, err
	}
	return p, true, nil
}

// examine spends the deep search only on a draft that is wanted.
func examine(ctx context.Context, e engine.Engine, line chess.Line, opts Options, wanted func(puzzle.Puzzle) bool) (puzzle.Puzzle, bool, error) {
	p := puzzle.Puzzle{Before: line.Position(), Setup: line.LastMove()}
	if p.Setup != chess.NoMove {
		p.Before = line.Undo(1).Position()
	}
	if line.Outcome().Over() || len(line.Position().LegalMoves()) < minChoices {
		return puzzle.Puzzle{}, false, nil
	}
	nodes := opts.nodes()
	draft, err := solve(ctx, e, p, max(nodes/screenShare, 1), false)
	p.Solution = draft
	if err != nil || draft == nil || !wanted(p) {
		return puzzle.Puzzle{}, false, err
	}
	p.Solution, err = solve(ctx, e, p, nodes, true)
	if err != nil || p.Solution == nil {
		return puzzle.Puzzle{}, false, err
	}
	return Classify(p), true, nil
}

// solve returns the only winning line, or nil. It searches without the game's history,
// which the solver does not see either. A shallow search is not exact about mate distances.
func solve(ctx context.Context, e engine.Engine, p puzzle.Puzzle, nodes int64, exact bool) ([]chess.Move, error) {
	start, solver := p.Position(), p.Solver()
	goal := max(material.Lead(start, solver), material.Lead(p.Before, solver), 0) + plainGain
	line, mateIn := chess.NewLine(start), 0
	for left := maxSolverMoves; left > 0; left-- {
		position := line.Position()
		if mating := mate.ByChecks(position, 1); mating != chess.NoMove {
			if exact && line.Len() > 0 && mateIn != 2 || line.Len() == 0 && material.Lead(start, solver) > maxHeadStart {
				return nil, nil
			}
			return append(line.Moves(), mating), nil
		}
		best, rival, err := bestTwo(ctx, e, engine.Request{Line: line, Limits: engine.Limits{Nodes: nodes}})
		if err != nil || !isOnlyWin(best.Score, rival.Score) || line.Len() == 0 && isRecapture(p, best.Moves[0]) {
			return nil, err
		}
		// A mate must come one move nearer each time, or a reply was not the best defence.
		moves, mates := best.Score.Mate()
		if exact && (moves > left || line.Len() > 0 && moves != max(mateIn-1, 0)) {
			return nil, nil
		}
		mateIn = moves
		if !mates && isPlainWin(position, best.Moves, goal) {
			return append(line.Moves(), best.Moves[0]), nil
		}
		if len(best.Moves) < 2 {
			return nil, nil
		}
		for _, move := range best.Moves[:2] {
			if line, err = line.Play(move); err != nil || line.Outcome().Over() || line.Repetitions() > 1 {
				return nil, err
			}
		}
	}
	return nil, nil
}

// bestTwo scores the two best moves. The rival of an only move counts as mated.
func bestTwo(ctx context.Context, e engine.Engine, request engine.Request) (best, rival engine.Variation, err error) {
	request.Lines = 2
	analysis, err := e.Search(ctx, request)
	switch {
	case err != nil:
		return best, rival, err
	case len(analysis.Lines) >= 2:
		return analysis.Lines[0], analysis.Lines[1], nil
	case len(analysis.Lines) == 1 && len(request.Line.Position().LegalMoves()) == 1:
		return analysis.Lines[0], engine.Variation{Score: engine.MateIn(0)}, nil
	}
	return best, rival, ErrOneLine
}

func isOnlyWin(best, rival engine.Score) bool {
	return reaches(best, clearlyWon) && !reaches(rival, clearlyShort)
}

func reaches(score engine.Score, bar engine.Centipawns) bool {
	return score.Compare(engine.Advantage(bar)) >= 0
}

// isRecapture reports whether a first move merely takes back, at no risk.
func isRecapture(p puzzle.Puzzle, first chess.Move) bool {
	return p.Setup != chess.NoMove && p.Before.Captured(p.Setup) != chess.NoRole &&
		first.To() == p.Setup.To() && material.Exchange(p.Position(), first) >= 0
}

// isPlainWin reports whether the first move of a variation takes or promotes, and leaves
// a lead in material that neither a capture nor the expected play wins back.
func isPlainWin(p chess.Position, variation []chess.Move, goal int) bool {
	solver, gain := p.Turn(), material.Spoils(p, variation[0])
	p = after(p, variation[0])
	if gain == 0 || material.Lead(p, solver)-material.Threat(p) < goal {
		return false
	}
	for i := 2; i < min(len(variation), 5); i += 2 {
		if p = after(after(p, variation[i-1]), variation[i]); material.Lead(p, solver) < goal {
			return false
		}
	}
	return true
}

package coach

import (
	"context"
	"errors"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/review"
)

const (
	// A move may have missed a win if the mover's chances were at least so high.
	winning review.Percent = 70
	// maxExamined bounds the moves of each side that are searched for a puzzle.
	maxExamined = 6
	// everyMoveNodes is the search that scores all the moves of a position.
	everyMoveNodes = 600_000
	// easiest rates a puzzle that most moves solve. The usual estimate is for finding the only one.
	easiest = 400
	// asGood is how far below the best move's score, at the least, another is still a right answer.
	asGood engine.Centipawns = 150
	// clearlyMore is about a piece.
	clearlyMore engine.Centipawns = 300
)

// Puzzles makes puzzles of what the players missed. A mate in one always becomes one, but for the same
// mate passed over again. Of the other misses, each side's plainest and costliest are searched. A variant's game yields none.
func Puzzles(ctx context.Context, e engine.Engine, r review.Review) (made []puzzle.Puzzle, err error) {
	if !r.Game.Start().Variant().IsOrthodox() {
		return nil, nil
	}
	made = MatePuzzles(r)
	var examined [2]int
	for _, c := range candidates(r) {
		if examined[c.Position.Turn()]++; examined[c.Position.Turn()] > maxExamined {
			continue
		}
		p, found, err := c.puzzle(ctx, e, r.Game.Undo(r.Game.Len()-c.Ply+1))
		if err != nil {
			return nil, err
		}
		if found {
			made = Join(made, own(p))
		}
	}
	return made, nil
}

// MatePuzzles returns the puzzles that take no engine: the mates in one that were passed over.
func MatePuzzles(r review.Review) (made []puzzle.Puzzle) {
	if !r.Game.Start().Variant().IsOrthodox() {
		return nil
	}
	for _, m := range r.Moves {
		mate, passed := m.PassedMate()
		if passed && !slices.ContainsFunc(made, func(p puzzle.Puzzle) bool { return p.Solution[0] == mate && p.Solver() == m.Position.Turn() }) {
			made = Join(made, own(posed(r.Game.Undo(r.Game.Len()-m.Ply+1), mate)))
		}
	}
	return made
}

// Join adds the puzzles whose positions are new.
func Join(puzzles []puzzle.Puzzle, more ...puzzle.Puzzle) []puzzle.Puzzle {
	for _, p := range more {
		if !slices.ContainsFunc(puzzles, func(other puzzle.Puzzle) bool { return other.ID == p.ID }) {
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}

// own marks a puzzle as from the solver's game. The letter keeps it from hiding a public puzzle with the same position.
func own(p puzzle.Puzzle) puzzle.Puzzle {
	p.ID, p.Themes = "g"+puzzle.IDOf(p.Position()), append(p.Themes, puzzle.MyGames)
	return p
}

// posed returns a puzzle of one move at the end of a line.
func posed(line chess.Line, answer chess.Move, alternatives ...chess.Move) puzzle.Puzzle {
	return miner.Classify(puzzle.Puzzle{
		Before: line.Undo(min(line.Len(), 1)).Position(), Setup: line.LastMove(), Solution: []chess.Move{answer}, Alternatives: alternatives,
	})
}

// candidate is a move that may have missed something.
type candidate struct {
	review.Move
	// takes says that a piece was there for the taking, and stalemates that the move threw away a win.
	takes, stalemates bool
}

// candidates returns the plain misses other than mates in one, and then the other errors in won positions, the costliest first.
func candidates(r review.Review) []candidate {
	var plain, other []candidate
	for _, m := range r.Moves {
		f, won := Explain(r, m), review.WinChance(m.Before) >= winning
		c := candidate{m, f.Missed.takesAtOnce(), won && f.Allowed.Motif == Stalemate}
		switch {
		case f.Missed == MateInOne:
		case c.takes || c.stalemates:
			plain = append(plain, c)
		case won && m.Verdict != review.Fine:
			other = append(other, c)
		}
	}
	costlier := func(a, b candidate) int { return int(100 * (b.Drop - a.Drop)) }
	slices.SortStableFunc(plain, costlier)
	slices.SortStableFunc(other, costlier)
	return append(plain, other...)
}

// puzzle poses the position at the end of a line. Any other than a plain miss needs exactly one winning move at each step.
func (c candidate) puzzle(ctx context.Context, e engine.Engine, line chess.Line) (_ puzzle.Puzzle, found bool, err error) {
	if c.takes || c.stalemates {
		return c.withEveryAnswer(ctx, e, line)
	}
	p, found, err := miner.Examine(ctx, e, line, miner.Options{})
	if errors.Is(err, miner.ErrOneLine) {
		err = nil
	}
	return p, found && p.Solution[0] != c.Played, err
}

// withEveryAnswer scores all legal moves, and accepts each that does the job. It searches without the game's
// history, which the solver does not see either.
func (c candidate) withEveryAnswer(ctx context.Context, e engine.Engine, line chess.Line) (_ puzzle.Puzzle, found bool, err error) {
	legal := len(c.Position.LegalMoves())
	analysis, err := e.Search(ctx, engine.Request{Line: chess.NewLine(c.Position), Lines: legal, Limits: engine.Limits{Nodes: everyMoveNodes}, Fresh: true})
	if err != nil || len(analysis.Lines) < legal {
		return puzzle.Puzzle{}, false, err
	}
	var right []chess.Move
	for _, v := range analysis.Lines {
		if c.isRight(v, analysis.Lines[0].Score) {
			right = append(right, v.Moves[0])
		}
	}
	// The second search has to bear out the review.
	if !slices.Contains(right, c.Best) || slices.Contains(right, c.Played) {
		return puzzle.Puzzle{}, false, nil
	}
	p := posed(line, c.Best, slices.DeleteFunc(right, func(m chess.Move) bool { return m == c.Best })...)
	if c.stalemates {
		p.Rating = easiest
	}
	return p, true, nil
}

// isRight reports whether a move keeps the win that a stalemate threw away. In place of taking a piece, it
// has to be about as good as the best, win where the game's move fell well short, or be another sound way to take it.
func (c candidate) isRight(v engine.Variation, best engine.Score) bool {
	if c.stalemates {
		return review.WinChance(v.Score) >= winning
	}
	score, top := v.Score.Centipawns(beyond), best.Centipawns(beyond)
	sound := review.WinChance(best)-review.WinChance(v.Score) < 10
	takesToo := v.Moves[0].To() == c.Best.To() && c.Position.Captured(v.Moves[0]) != chess.NoRole
	return score >= top-max(asGood, top/4) || score >= max(c.After.Centipawns(beyond), 0)+clearlyMore || sound && takesToo
}

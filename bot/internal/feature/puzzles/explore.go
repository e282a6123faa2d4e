package puzzles

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/analysis"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
)

const errUnfinished game.Refusal = "the puzzle is not finished"

// Explore opens a puzzle in the viewer, in a message of its own, with its solutions and its author's comments.
// It refuses an attempt that is not over.
func Explore(ctx context.Context, shard *chat.Shard, c *chat.Call, p puzzle.Puzzle, a puzzle.Attempt) (chat.Answer, error) {
	if !a.Over() {
		return nil, errUnfinished
	}
	return analysis.ShowSolution(ctx, shard, c, annotated(p, a), p.Solver())
}

func (f *feature) explore(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.solvingOf(ctx, c.Request, puzzleOf(c))
	if err != nil {
		return nil, err
	}
	return Explore(ctx, f.Shard, c, s.Puzzle.Puzzle, s.Attempt.Attempt)
}

// annotated returns a puzzle as a game that opens where the solver began.
func annotated(p puzzle.Puzzle, a puzzle.Attempt) pasted.Chess {
	var setup []chess.Move
	if p.Setup != chess.NoMove {
		setup = []chess.Move{p.Setup}
	}
	said := []puzzle.Comment{{After: p.Solution}, {Text: p.Prompt}, {After: p.Moves(a)}}
	for _, line := range slices.Concat(p.Variations, slices.Collect(slices.Chunk(p.Alternatives, 1))) {
		said = append(said, puzzle.Comment{After: line})
	}
	said = append(said, p.Comments...)
	for i, c := range said {
		said[i].After = slices.Concat(setup, c.After)
	}
	tree := branchOf(p.Before, said, 0)
	return pasted.Chess{Game: pgn.Game{Line: tree.Line, Notes: tree.Notes}, Ply: len(setup)}
}

// branchOf joins lines that begin alike for so many plies, which lead to a position. The first is its main line.
func branchOf(from chess.Position, lines []puzzle.Comment, ply int) pgn.Variation {
	branch := pgn.Variation{Line: chess.NewLine(from), Notes: pgn.Notes{{}}}
	for ; ; ply++ {
		var moves []chess.Move
		onward := map[chess.Move][]puzzle.Comment{}
		for _, line := range lines {
			if note := &branch.Notes[branch.Line.Len()]; len(line.After) == ply {
				note.Comment = chat.Joined(" ", note.Comment, line.Text)
				continue
			}
			m := line.After[ply]
			if onward[m] = append(onward[m], line); len(onward[m]) == 1 {
				moves = append(moves, m)
			}
		}
		if len(moves) == 0 {
			return branch
		}
		var note pgn.Note
		for _, m := range moves[1:] {
			note.Variations = append(note.Variations, branchOf(branch.Line.Position(), onward[m], ply))
		}
		branch.Line, _ = branch.Line.Play(moves[0]) // A valid puzzle's moves are legal.
		branch.Notes, lines = append(branch.Notes, note), onward[moves[0]]
	}
}

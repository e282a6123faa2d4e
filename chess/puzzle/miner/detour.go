package miner

import (
	"iter"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/material"
)

// hasDetour reports whether the solver of a mate could give two other checks and be back
// where they were. Engines tend to score that as a draw, though it may keep the mate in hand.
func hasDetour(p puzzle.Puzzle) bool {
	s, _ := replay(p)
	return s.mates() && s.has(func(t turn) bool {
		if isMate(t.after) {
			return false
		}
		for check, away := range checksAndReplies(t.before) {
			for _, back := range checksAndReplies(away) {
				if check != t.Move && back.Board() == t.before.Board() {
					return true
				}
			}
		}
		return false
	})
}

// checksAndReplies yields each check by a piece that is safe, with the position after each reply to it.
func checksAndReplies(p chess.Position) iter.Seq2[chess.Move, chess.Position] {
	return func(yield func(chess.Move, chess.Position) bool) {
		for _, move := range p.LegalMoves() {
			next := after(p, move)
			if !next.InCheck() || material.Exchange(p, move) < 0 {
				continue
			}
			for _, reply := range next.LegalMoves() {
				if !yield(move, after(next, reply)) {
					return
				}
			}
		}
	}
}

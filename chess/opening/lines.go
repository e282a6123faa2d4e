package opening

import (
	"iter"

	"pawnpost/chess"
)

// Lines yields every line of the book with its name, the shortest first.
func Lines() iter.Seq2[Opening, chess.Line] {
	return func(yield func(Opening, chess.Line) bool) {
		for _, e := range book() {
			if line, err := replay(e.moves); err == nil && !yield(e.Opening, line) {
				return
			}
		}
	}
}

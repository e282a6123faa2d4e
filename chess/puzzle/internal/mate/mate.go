// Package mate finds short forced mates.
package mate

import (
	"math"
	"slices"

	"pawnpost/chess"
)

// Search tries a limited number of moves, over all its uses. A mate that it finds is
// forced. Once they are used up, it finds none.
type Search struct {
	// Left is how many more moves may be tried.
	Left       int
	checksOnly bool
}

// ByChecks returns the first of at most so many checks that end in mate, or NoMove.
func ByChecks(p chess.Position, moves int) chess.Move {
	s := Search{Left: math.MaxInt, checksOnly: true}
	return s.first(p, moves)
}

// Doomed reports whether the side to move is mated, or will be within so many of the other side's moves.
func (s *Search) Doomed(p chess.Position, moves int) bool {
	if !p.InCheck() && (moves == 0 || s.checksOnly) {
		return false
	}
	var buffer [96]chess.Move
	replies := p.AppendLegalMoves(buffer[:0])
	if len(replies) == 0 {
		return p.InCheck()
	}
	return moves > 0 && !slices.ContainsFunc(replies, func(reply chess.Move) bool {
		next, _ := p.Play(reply)
		return s.first(next, moves) == chess.NoMove
	})
}

func (s *Search) first(p chess.Position, moves int) chess.Move {
	var buffer [96]chess.Move
	for _, move := range p.AppendLegalMoves(buffer[:0]) {
		if s.Left--; s.Left < 0 {
			break
		}
		if next, _ := p.Play(move); s.Doomed(next, moves-1) {
			return move
		}
	}
	return chess.NoMove
}

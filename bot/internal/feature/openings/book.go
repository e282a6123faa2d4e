package openings

import (
	"slices"
	"sync"

	"pawnpost/chess"
	"pawnpost/chess/opening"
)

// lineCounts says how many of the book's named lines play each move in each position.
var lineCounts = sync.OnceValue(func() map[step]int {
	counts := map[step]int{}
	for _, line := range opening.Lines() {
		for p, m := range line.Steps() {
			counts[step{p.Key(), m}]++
		}
	}
	return counts
})

type step struct {
	from chess.Key
	move chess.Move
}

// staysInBook also holds for a move that transposes to a line which the book has in another order.
func staysInBook(p chess.Position, m chess.Move) bool {
	if !opening.InBook(p) {
		return false
	}
	next, err := p.Play(m)
	return err == nil && opening.InBook(next)
}

// bookMoves lists first those that the most named lines play.
func bookMoves(p chess.Position) []chess.Move {
	moves := slices.DeleteFunc(p.LegalMoves(), func(m chess.Move) bool { return !staysInBook(p, m) })
	slices.SortStableFunc(moves, func(a, b chess.Move) int { return lineCounts()[step{p.Key(), b}] - lineCounts()[step{p.Key(), a}] })
	return moves
}

// named returns a book move with its name, and without results.
func named(p chess.Position, m chess.Move) Move {
	// No name is so far away. The bound is for a book whose main line goes round in a circle.
	const mostPlies = 40
	for plies, next := 0, m; plies < mostPlies; plies++ {
		p, _ = p.Play(next)
		if name, has := opening.At(p); has {
			return Move{Move: m, Opening: name, OnTheWay: plies > 0}
		}
		ahead := bookMoves(p)
		if len(ahead) == 0 {
			break
		}
		next = ahead[0]
	}
	return Move{Move: m, OnTheWay: true}
}

package openings

import (
	"slices"
	"sync"

	"pawnpost/chess"
	"pawnpost/chess/opening"
)

// book has the moves from each position of the book, without results. Those that lead to
// the most named openings come first.
var book = sync.OnceValue(func() map[chess.Key][]Move {
	nodes := explore()
	for _, n := range nodes {
		n.names = n.countNames(n)
	}
	for _, n := range nodes {
		slices.SortStableFunc(n.branches, func(a, b branch) int { return b.to.names - a.to.names })
	}
	moves := map[chess.Key][]Move{}
	for key, n := range nodes {
		for _, b := range n.branches {
			moves[key] = append(moves[key], Move{Move: b.move, Opening: b.to.nextName(), OnTheWay: !b.to.named})
		}
	}
	return moves
})

// node is a position of the book.
type node struct {
	opening  opening.Opening
	named    bool
	branches []branch
	// names counts the named positions that it leads to, and countedFor is the latest node whose count had it.
	names      int
	countedFor *node
}

type branch struct {
	move chess.Move
	to   *node
}

// explore follows every legal move that stays in the book, so it also finds move orders that the book does not list.
func explore() map[chess.Key]*node {
	nodes := map[chess.Key]*node{}
	var visit func(chess.Position) *node
	visit = func(p chess.Position) *node {
		if n := nodes[p.Key()]; n != nil {
			return n
		}
		n := &node{}
		nodes[p.Key()] = n
		n.opening, n.named = opening.At(p)
		for _, m := range p.LegalMoves() {
			if next, err := p.Play(m); err == nil && opening.InBook(next) {
				n.branches = append(n.branches, branch{m, visit(next)})
			}
		}
		return n
	}
	visit(chess.Start())
	return nodes
}

func (n *node) countNames(from *node) (names int) {
	if n.countedFor == from {
		return 0
	}
	if n.countedFor = from; n.named {
		names++
	}
	for _, b := range n.branches {
		names += b.to.countNames(from)
	}
	return names
}

// nextName returns the first name along the main line, which begins with the node itself.
func (n *node) nextName() opening.Opening {
	// A line may come back to a position, and then goes on by the next best move.
	seen := map[*node]bool{}
	for ahead := []*node{n}; len(ahead) > 0; {
		n, ahead = ahead[len(ahead)-1], ahead[:len(ahead)-1]
		if n.named {
			return n.opening
		}
		seen[n] = true
		for _, b := range slices.Backward(n.branches) {
			if !seen[b.to] {
				ahead = append(ahead, b.to)
			}
		}
	}
	return opening.Opening{}
}

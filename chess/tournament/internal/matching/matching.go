// Package matching finds maximum-weight matchings in general graphs, by Edmonds'
// primal-dual blossom method.
//
// Alternating trees grow from all unmatched vertices at once, along edges without
// slack. An edge between two trees enlarges the matching; an edge within one closes
// an odd cycle, which is shrunk to a blossom. When no edge is tight, the duals move
// until one is.
package matching

import (
	"math"
	"slices"
)

const (
	// Unmatched is the mate of a vertex that has none.
	Unmatched = -1
	// NoEdge is the weight between two vertices that may not be matched.
	NoEdge = math.MinInt64
)

// Best returns each vertex's mate in the heaviest of the largest matchings of n
// vertices. It asks once for the weight of each a < b. Weights may be negative;
// n times their magnitude must stay below 2^60.
func Best(n int, weight func(a, b int) int64) []int {
	s := search{
		weights: make([][]int64, n), dual: make([]int64, n), top: make([]*blossom, n),
		mate: slices.Repeat([]int{Unmatched}, n), nearest: make([]int, n),
	}
	heaviest := int64(0)
	for b := range n {
		s.top[b] = &blossom{base: b, vertices: []int{b}}
		s.weights[b] = slices.Repeat([]int64{NoEdge}, n)
		for a := range b {
			w := weight(a, b)
			s.weights[a][b], s.weights[b][a], heaviest = w, w, max(heaviest, w)
		}
	}
	for v := range s.dual {
		s.dual[v] = heaviest
	}
	for s.enlarge() {
	}
	return s.mate
}

// search holds the matching and its duals. Slices are indexed by vertex.
type search struct {
	weights [][]int64
	mate    []int
	// dual is doubled, which keeps every step a whole number.
	dual []int64
	// top is the outermost blossom around a vertex.
	top []*blossom
	// nearest is the outer vertex of another blossom with the least slack. Outer
	// duals all move alike, so it stays the nearest until a blossom swallows both.
	nearest []int
}

func (s *search) slack(a, b int) int64 { return s.dual[a] + s.dual[b] - 2*s.weights[a][b] }

// enlarge adds one pair to the matching, if that can be done.
func (s *search) enlarge() bool {
	for v, b := range s.top {
		b.label, s.nearest[v] = unreached, Unmatched
	}
	for v, b := range s.top {
		if s.mate[v] == Unmatched {
			s.markOuter(b)
		}
	}
	for {
		v, step := s.nextEvent()
		if v == Unmatched {
			return false
		}
		s.moveDuals(step)
		b, tight := s.top[v], edge{v, s.nearest[v]}
		switch b.label {
		case unreached:
			b.label, b.entry = inner, tight
			s.markOuter(s.top[s.mate[b.base]])
		case inner:
			s.expand(b)
		case outer:
			here, there := s.pathToRoot(b), s.pathToRoot(s.top[tight.to])
			if here[len(here)-1] != there[len(there)-1] {
				s.augment(tight)
				s.augment(tight.reversed())
				return true
			}
			s.shrink(tight, here, there)
		}
	}
}

func (s *search) markOuter(b *blossom) {
	b.label = outer
	for _, u := range b.vertices {
		for v := range s.top {
			s.offer(v, u)
		}
	}
}

// offer makes the outer vertex u the nearest to v, if it is.
func (s *search) offer(v, u int) {
	if s.weights[u][v] == NoEdge || s.top[u] == s.top[v] {
		return
	}
	if held := s.nearest[v]; held == Unmatched || s.slack(u, v) < s.slack(held, v) {
		s.nearest[v] = u
	}
}

// nextEvent returns how far the duals can move, and the vertex that stops them:
// its edge becomes tight, or the dual of its inner blossom reaches zero.
func (s *search) nextEvent() (vertex int, step int64) {
	vertex, step = Unmatched, math.MaxInt64
	for v, b := range s.top {
		var room int64
		switch {
		case b.label == inner && b.petals != nil:
			room = b.dual
		case b.label == inner || s.nearest[v] == Unmatched:
			continue
		case b.label == outer:
			room = s.slack(v, s.nearest[v]) / 2
		default:
			room = s.slack(v, s.nearest[v])
		}
		// Of equal events an outer one goes first, as it may end the search.
		if room < step || room == step && b.label == outer {
			vertex, step = v, room
		}
	}
	return vertex, step
}

func (s *search) moveDuals(step int64) {
	for v, b := range s.top {
		change := step * int64(b.label)
		s.dual[v] -= change
		if v == b.base {
			b.dual += change
		}
	}
}

// up returns the edge from a blossom to its parent in the tree. At a root it leads
// to Unmatched.
func (s *search) up(b *blossom) edge {
	if b.label == inner {
		return b.entry
	}
	return edge{b.base, s.mate[b.base]}
}

func (s *search) pathToRoot(b *blossom) []*blossom {
	path := []*blossom{b}
	for e := s.up(b); e.to != Unmatched; e = s.up(s.top[e.to]) {
		path = append(path, s.top[e.to])
	}
	return path
}

// augment matches e.from to e.to, and flips the path from there to its root.
func (s *search) augment(e edge) {
	for {
		b := s.top[e.from]
		parent := s.mate[b.base]
		s.rematch(b, e)
		if parent == Unmatched {
			return
		}
		entry := s.top[parent].entry
		s.rematch(s.top[parent], entry)
		e = entry.reversed()
	}
}

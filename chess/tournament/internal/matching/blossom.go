package matching

import "slices"

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// label is a blossom's place in a tree, and the direction in which its dual moves.
type label int8

const (
	inner     label = -1
	unreached label = 0
	outer     label = 1
)

// blossom is one vertex, or an odd cycle of smaller blossoms.
type blossom struct {
	vertices []int
	// base is the one vertex that is not matched inside the blossom.
	base int
	// petals is the cycle, from the one that holds the base. links[i] leads from
	// petals[i] to the next, and is matched if i is odd.
	petals []*blossom
	links  []edge
	dual   int64
	label  label
	// entry leads from an inner blossom to its parent in the tree.
	entry edge
}

func (b *blossom) petalOf(v int) int {
	return slices.IndexFunc(b.petals, func(p *blossom) bool { return slices.Contains(p.vertices, v) })
}

// hop is two steps around a cycle: a matched link to near, then link from near to far.
type hop struct {
	near, far *blossom
	link      edge
}

// hopsToBase walks from a petal to the base's, the way round that is even.
func (b *blossom) hopsToBase(petal int) []hop {
	var hops []hop
	if petal%2 == 0 {
		for i := petal; i > 0; i -= 2 {
			hops = append(hops, hop{b.petals[i-1], b.petals[i-2], b.links[i-2].reversed()})
		}
		return hops
	}
	for i, n := petal, len(b.petals); i < n; i += 2 {
		hops = append(hops, hop{b.petals[i+1], b.petals[(i+2)%n], b.links[i+1]})
	}
	return hops
}

// rematch matches e.from to e.to outside b, and the rest of b among itself.
func (s *search) rematch(b *blossom, e edge) {
	b.base, s.mate[e.from] = e.from, e.to
	if b.petals == nil {
		return
	}
	first := b.petalOf(e.from)
	s.rematch(b.petals[first], e)
	for _, h := range b.hopsToBase(first) {
		s.rematch(h.near, h.link)
		s.rematch(h.far, h.link.reversed())
	}
	b.petals = slices.Concat(b.petals[first:], b.petals[:first])
	b.links = slices.Concat(b.links[first:], b.links[:first])
}

// shrink makes a blossom of the cycle that an edge closes, given the paths from its
// two ends to their common root.
func (s *search) shrink(closing edge, here, there []*blossom) {
	var fork *blossom
	for len(here) > 0 && len(there) > 0 && here[len(here)-1] == there[len(there)-1] {
		fork, here, there = here[len(here)-1], here[:len(here)-1], there[:len(there)-1]
	}
	b := &blossom{base: fork.base, label: outer, petals: []*blossom{fork}}
	for _, p := range slices.Backward(here) {
		b.petals, b.links = append(b.petals, p), append(b.links, s.up(p).reversed())
	}
	b.links = append(b.links, closing)
	for _, p := range there {
		b.petals, b.links = append(b.petals, p), append(b.links, s.up(p))
	}
	for _, p := range b.petals {
		b.vertices = append(b.vertices, p.vertices...)
		if p.label == inner {
			s.markOuter(p)
		}
	}
	s.surface(b)
	for _, v := range b.vertices {
		if u := s.nearest[v]; u != Unmatched && s.top[u] == b {
			s.findNearest(v)
		}
	}
}

func (s *search) findNearest(v int) {
	s.nearest[v] = Unmatched
	for u, b := range s.top {
		if b.label == outer {
			s.offer(v, u)
		}
	}
}

// expand dissolves an inner blossom. The petals between its entry and its base stay
// in the tree, and the others leave it.
func (s *search) expand(b *blossom) {
	for _, p := range b.petals {
		p.label = unreached
		s.surface(p)
	}
	first := b.petalOf(b.entry.from)
	b.petals[first].label, b.petals[first].entry = inner, b.entry
	for _, h := range b.hopsToBase(first) {
		s.markOuter(h.near)
		h.far.label, h.far.entry = inner, h.link.reversed()
	}
}

// surface makes b the outermost blossom of its vertices.
func (s *search) surface(b *blossom) {
	for _, v := range b.vertices {
		s.top[v] = b
	}
}

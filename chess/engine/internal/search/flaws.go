package search

import "pawnpost/chess"

// Flaws make the search err as a person does. The zero value has none.
type Flaws struct {
	// Seed decides which mistakes are made.
	Seed uint64
	// Oversight is the percentage of ordinary moves that go unseen.
	Oversight int
	// Misjudgement is the most by which a position's value is off.
	Misjudgement Value
}

// overlooks reports whether a move goes unseen. One that does stays unseen all through
// the search, as a blind spot does. Long and backward moves are missed more often, and
// taking the piece that has just moved less often.
func (f *Flaws) overlooks(at *frame, m chess.Move) bool {
	return f.Oversight > 0 && f.roll(uint64(m), 100*ordinaryMove) < f.Oversight*obscurity(at, m)
}

// ordinaryMove is the obscurity of a move three squares forward.
const ordinaryMove = 6

func obscurity(at *frame, m chess.Move) int {
	if m.Drop() != chess.NoRole {
		return ordinaryMove
	}
	obscurity := 3 + m.From().Distance(m.To())
	if us := at.position.Turn(); m.To().Advance(us) < m.From().Advance(us) {
		obscurity += 2
	}
	if at.arrival != chess.NoMove && at.arrival.To() == m.To() {
		obscurity /= 2
	}
	return obscurity
}

// misjudgement fades as the board empties, so that a won ending still gets finished.
func (f *Flaws) misjudgement(p *chess.Position, hash uint64) Value {
	if f.Misjudgement == 0 {
		return 0
	}
	most := int(f.Misjudgement) * p.Board().Occupied().Count() / 32
	return Value(f.roll(hash, 2*most+1) - most)
}

// roll returns a number below sides that depends only on the seed and the subject.
func (f *Flaws) roll(subject uint64, sides int) int {
	const goldenRatio = 0x9e3779b97f4a7c15
	x := f.Seed*goldenRatio + subject
	for range 3 {
		x = (x ^ x>>32) * goldenRatio
	}
	return int(x >> 32 * uint64(sides) >> 32)
}

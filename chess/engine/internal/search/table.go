package search

import (
	"math/bits"

	"pawnpost/chess"
)

// maxEntries take 6 MiB.
const maxEntries = 1 << 19

// bound says how a stored value relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what an earlier visit learned. The zero value knows nothing.
type entry struct {
	check uint32
	move  chess.Move
	// value counts a mate from this position, not from the root.
	value int16
	depth uint8
	bound bound
}

// table remembers positions by their hash. Its length is a power of two.
type table []entry

// newTable makes a table no larger than the task can fill.
func newTable(task Task) table {
	entries := int64(maxEntries)
	if task.Nodes > 0 {
		entries = min(entries, task.Nodes/2)
	}
	if task.Depth > 0 {
		entries = min(entries, 64<<min(2*task.Depth, 20))
	}
	return make(table, 1<<bits.Len64(uint64(max(entries, 1)-1)))
}

func (t table) slot(hash uint64) *entry { return &t[hash&uint64(len(t)-1)] }

func (t table) find(hash uint64) entry {
	if e := t.slot(hash); e.check == uint32(hash>>32) {
		return *e
	}
	return entry{}
}

func (t table) store(hash uint64, ply, depth int, value Value, kind bound, move chess.Move) {
	if move == chess.NoMove {
		move = t.find(hash).move
	}
	*t.slot(hash) = entry{uint32(hash >> 32), move, int16(hasten(value, ply)), uint8(depth), kind}
}

// settles returns the entry's value if that makes a new search needless.
func (e entry) settles(ply, depth int, alpha, beta Value) (Value, bool) {
	value := hasten(Value(e.value), -ply)
	return value, int(e.depth) >= depth && (e.bound&atLeast != 0 && value >= beta || e.bound&atMost != 0 && value <= alpha)
}

// hasten brings a mate so many plies nearer, and leaves any other value alone.
func hasten(value Value, plies int) Value {
	switch {
	case value > surelyMate:
		return value + Value(plies)
	case value < -surelyMate:
		return value - Value(plies)
	}
	return value
}

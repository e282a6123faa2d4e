package chess

import (
	"iter"
	"math/bits"
)

// Bitboard is a set of squares: bit 0 is a1 and bit 63 is h8.
type Bitboard uint64

const (
	everywhere   = ^Bitboard(0)
	lightSquares = Bitboard(0x55aa55aa55aa55aa)
	fileA        = Bitboard(0x0101010101010101)
	fileH        = fileA << 7
	firstRank    = Bitboard(0xff)
	backRanks    = firstRank | firstRank<<56
)

// Bitboard returns the set of this square alone, which is empty for NoSquare.
func (s Square) Bitboard() Bitboard { return 1 << s }

// bit is Bitboard for a square known to be on the board.
func (s Square) bit() Bitboard { return 1 << (s & 63) }

// Bitboard returns the file's eight squares.
func (f File) Bitboard() Bitboard { return fileA << (f & 7) }

// Bitboard returns the rank's eight squares.
func (r Rank) Bitboard() Bitboard { return firstRank << (8 * (r & 7)) }

// Has reports whether the square is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Bitboard() != 0 }

// Count returns how many squares the set holds.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square, or NoSquare if the set is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

func (b Bitboard) last() Square { return Square(63 - bits.LeadingZeros64(uint64(b))) }

func (b Bitboard) several() bool { return b&(b-1) != 0 }

// Squares yields the set's squares from a1 to h8.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// stepped moves every square by step, which must not cross an edge.
func (b Bitboard) stepped(step Square) Bitboard {
	return Bitboard(bits.RotateLeft64(uint64(b), int(step)))
}

package engine

import (
	"cmp"
	"fmt"
)

// Centipawns are hundredths of a pawn.
type Centipawns int

const (
	maxCentipawns = 100_000
	maxMateMoves  = 10_000
	mateValue     = 1_000_000
)

// Score is how one side stands: an advantage in centipawns, or a forced mate. In a variant, any forced win
// counts as a mate. The zero value is level. Scores can be compared with ==.
type Score struct{ value int }

// Advantage returns the score of a side that is so far ahead, or behind if negative.
func Advantage(c Centipawns) Score { return Score{min(max(int(c), -maxCentipawns), maxCentipawns)} }

// MateIn returns the score of a side that mates in so many moves. If moves is negative
// the side is mated in that many, and if it is zero the side is mated already.
func MateIn(moves int) Score {
	moves = min(max(moves, -maxMateMoves), maxMateMoves)
	if moves > 0 {
		return Score{mateValue - moves}
	}
	return Score{-mateValue - moves}
}

// Mate returns the moves to a forced mate, negative for the side that is mated.
// It is zero for both sides once the mate is on the board.
func (s Score) Mate() (moves int, ok bool) {
	switch {
	case s.value > maxCentipawns:
		return mateValue - s.value, true
	case s.value < -maxCentipawns:
		return -mateValue - s.value, true
	}
	return 0, false
}

// Centipawns returns the advantage held to ±limit, with a mate counted as the limit.
func (s Score) Centipawns(limit Centipawns) Centipawns {
	return min(max(Centipawns(s.value), -limit), limit)
}

// Negate returns the other side's score in the same position.
func (s Score) Negate() Score { return Score{-s.value} }

// Compare is positive if s is the better score, negative if other is, and else zero.
// A mate beats any advantage, and a faster mate a slower one.
func (s Score) Compare(other Score) int { return cmp.Compare(s.value, other.value) }

// String returns the score in pawns, such as "+1.25", or a mate, such as "#3" or "#-2".
func (s Score) String() string {
	if moves, ok := s.Mate(); ok {
		return fmt.Sprintf("#%d", moves)
	}
	return fmt.Sprintf("%+.2f", float64(s.value)/100)
}

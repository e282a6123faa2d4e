package mate

import (
	"testing"

	"pawnpost/chess"
)

func TestOnlyAForcedMateWithinTheBoundsIsFound(t *testing.T) {
	const inTwo = "7k/8/1R6/8/8/8/R7/6K1 b - - 0 1"
	for _, c := range []struct {
		fen         string
		moves, left int
		want        bool
	}{
		{inTwo, 2, 10_000, true},
		{inTwo, 1, 10_000, false},
		{inTwo, 2, 5, false},
		{"7k/6Q1/5K2/8/8/8/8/8 b - - 0 1", 0, 0, true},
		{"7k/8/5KQ1/8/8/8/8/8 b - - 0 1", 2, 10_000, false}, // stalemate
		{chess.StartFEN, 40, 10_000, false},
	} {
		p, err := chess.ParseFEN(c.fen, chess.Standard)
		if got := (&Search{Left: c.left}).Doomed(p, c.moves); err != nil || got != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

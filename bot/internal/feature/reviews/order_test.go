package reviews

import (
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/review"
)

func TestAnOrderFitsAModeAndReadsBack(t *testing.T) {
	for _, o := range []order{{sides: bothSides}, {ownFirst, chess.Black, review.MaxPlies}, {oneFirst, chess.White, 10}} {
		if mode := o.mode(); len(mode) > 8 || parseOrder(mode) != o {
			t.Errorf("%+v is written %q, and read as %+v", o, mode, parseOrder(mode))
		}
	}
	for _, forged := range []string{"", "m", "m25", "x05", "m0x"} {
		if got := parseOrder(forged); got != (order{sides: bothSides}) {
			t.Errorf("%q is read as %+v", forged, got)
		}
	}
}

package chat

import (
	"math"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

func TestAWhyButtonHoldsAnyMoveOfTheLongestLine(t *testing.T) {
	start, err := chess.ParseFEN("k7/8/8/8/8/8/8/7K[QRRBBNNPPPPqrrbbnnpppp] w - -", chess.Crazyhouse)
	if err != nil {
		t.Fatal(err)
	}
	line, pastAByte := chess.NewLine(start), 0
	for line.Len() < game.MaxPlanPlies {
		moves := sortedMoves(line.Position())
		place := len(moves) - 1
		for ; ; place-- {
			// Most drops are put off until the end, so that the last moves still have many to choose from.
			m := moves[place]
			if next, _ := line.Position().Play(m); !next.InCheck() && (m.Drop() != chess.NoRole) == (line.Len() == 0 || line.Len() == game.MaxPlanPlies-1) {
				break
			}
		}
		if line, _ = line.Play(moves[place]); place > math.MaxUint8 {
			pastAByte++
		}
	}
	want := typed.Read(line.Position(), "@a1", typed.Options{}).Reason
	packed, fits := pack(want, start, line.Moves())
	refused, valid := ParseRefused(packed)
	at, got, found := refused.In(start)
	if pastAByte == 0 || !fits || !valid || !found || at != line.Position() || got != want {
		t.Errorf("with %d places past a byte, %q leads to %q in %s, want %q in %s", pastAByte, packed, got, at, want, line.Position())
	}
	if id := (Control{AskWhy, math.MaxInt64, math.MaxUint32, packed}).ID(); len(id) > 100 {
		t.Errorf("%q is too long", id)
	}
}

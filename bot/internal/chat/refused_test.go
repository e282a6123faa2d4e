package chat

import (
	"math"
	"math/rand/v2"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

// Random games are tried with random texts, now and then at the end of a line as long as may be.
func TestAButtonCarriesEveryReason(t *testing.T) {
	random, met := rand.New(rand.NewPCG(1, 2)), map[typed.ReasonKind]bool{}
	square := func() string { return chess.Square(random.IntN(64)).String() }
	for range 3 {
		for line := chess.NewLine(chess.Start()); line.Len() < 100 && !line.Outcome().Over(); {
			p, start := line.Position(), line
			if line.Len()%50 == 49 {
				start = line.Undo(game.MaxPlanPlies)
			}
			for _, text := range []string{
				square(), square() + square(), "N" + square(), "K" + square(), "Q" + square(), "R1" + square(), "Bc" + square(),
				square() + "=K", "O-O", "O-O-O", "en passant", "takes queen", "?",
			} {
				want := typed.Read(p, text, typed.Options{Explicit: true}).Reason
				if want.Kind == typed.NoReason {
					continue
				}
				met[want.Kind] = true
				packed, fits := pack(want, start.Position(), line.Moves()[start.Len():])
				refused, valid := ParseRefused(packed)
				at, got, found := refused.In(start.Position())
				if id := (Control{AskWhy, math.MaxUint64, math.MaxUint32, packed}).ID(); !fits || !valid || !found || len(id) > 100 || at != p || got != want {
					t.Fatalf("%q in %v:\ngot  %+v\nwant %+v\nfrom %s", text, p, facts(got), facts(want), id)
				}
			}
			moves := p.LegalMoves()
			line, _ = line.Play(moves[random.IntN(len(moves))])
		}
	}
	if len(met) < 20 {
		t.Errorf("only %d kinds of reason came up", len(met))
	}
}

func TestMadeUpReasonsAreRefused(t *testing.T) {
	for _, detail := range []string{"", "AAAA", "not base64!", "_______________"} {
		if _, valid := ParseRefused(detail); valid {
			t.Errorf("read %q", detail)
		}
	}
	refused, _ := ParseRefused("AAAAAAAAAAAAAAD_")
	if _, _, fits := refused.In(chess.Start()); fits {
		t.Error("followed a move that is not there")
	}
}

type facts typed.Reason

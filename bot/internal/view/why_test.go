package view

import (
	"math"
	"math/rand/v2"
	"slices"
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
				at, got, found := refused.in(start.Position())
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

type facts typed.Reason

func TestArrowsStartAtTheCulprit(t *testing.T) {
	for _, tc := range []struct{ fen, text, want string }{
		{"4k3/8/8/b7/8/2N5/8/4K3 w - -", "Nd5", "Warning arrows: a5 to e1."},
		{"4r1k1/8/8/8/8/8/P7/4K3 w - -", "a3", "Warning arrows: e8 to e1."},
		{"4r1k1/8/8/8/8/5n2/P7/4K3 w - -", "a3", "Warning arrows: f3 to e1, e8 to e1."},
		{"3r2k1/8/8/8/8/8/8/4K3 w - -", "Kd2", "Warning arrows: d8 to d2."},
		{"6k1/8/8/8/n7/8/8/R3K3 w - -", "Ra8", "Warning arrows: a4 to a1."},
		{"6k1/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O", "Warning arrows: b1 to e1."},
	} {
		p, err := chess.ParseFEN(tc.fen, chess.Standard)
		if err != nil {
			t.Fatal(err)
		}
		if d, _ := illustrate(p, typed.Read(p, tc.text, typed.Options{}).Reason); !slices.Contains(d.Sentences(), tc.want) {
			t.Errorf("%s in %s: %q", tc.text, tc.fen, d.Sentences())
		}
	}
}

func TestMadeUpReasonsAreRefused(t *testing.T) {
	for _, detail := range []string{"", "AAAA", "not base64!", "_______________"} {
		if _, valid := ParseRefused(detail); valid {
			t.Errorf("read %q", detail)
		}
	}
	refused, _ := ParseRefused("AAAAAAAAAAAAAAD_")
	if _, _, fits := refused.in(chess.Start()); fits {
		t.Error("followed a move that is not there")
	}
}

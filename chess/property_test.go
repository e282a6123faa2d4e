package chess_test

import (
	"slices"
	"testing"

	peer "github.com/corentings/chess/v2"
	"pgregory.net/rapid"

	"pawnpost/chess"
)

func play(t failer, p chess.Position, m chess.Move) chess.Position {
	t.Helper()
	next, err := p.Play(m)
	if err != nil {
		t.Fatalf("%s: %v", p, err)
	}
	return next
}

// wander checks every position of a random game.
func wander(t *rapid.T, p chess.Position, check func(failer, chess.Position)) {
	for _, choice := range rapid.SliceOfN(rapid.Uint32(), 40, 160).Draw(t, "choices") {
		check(t, p)
		moves := p.LegalMoves()
		if len(moves) == 0 {
			return
		}
		// Scrambling undoes rapid's taste for small numbers, which would move only the king.
		p = play(t, p, moves[int(choice*2654435761>>16)%len(moves)])
	}
}

func standardStart(t *rapid.T) chess.Position {
	return position(t, rapid.SampledFrom([]string{
		chess.StartFEN,
		kiwipete,
		"r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",
		"4k3/p1p1p1p1/8/1P1P1P2/2p1p1p1/8/1P1P1P1P/4K3 w - - 0 1",
		"1n1n4/k7/1n1n4/8/8/5Q1Q/8/1K3Q2 w - - 0 1",
	}).Draw(t, "start"), chess.Standard)
}

func anyStart(t *rapid.T) chess.Position {
	if rapid.Bool().Draw(t, "standard") {
		return standardStart(t)
	}
	p, err := chess.StartChess960(rapid.IntRange(0, chess.Chess960Starts-1).Draw(t, "number"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func checkFEN(t failer, p chess.Position) {
	if again := position(t, p.FEN(), p.Variant()); again != p {
		t.Fatalf("%s reads back as %s", p, again)
	}
}

func checkNotations(t failer, p chess.Position) {
	for _, m := range p.LegalMoves() {
		if again, err := p.ParseSAN(p.SAN(m)); again != m {
			t.Fatalf("%s: %s is %s, which reads back as %s, %v", p, m, p.SAN(m), again, err)
		}
		for _, text := range []string{p.UCI(m), m.String()} {
			if again, err := p.ParseUCI(text); again != m {
				t.Fatalf("%s: %s reads back as %s, %v", p, text, again, err)
			}
		}
	}
}

// checkVerdicts holds the quick test of one move to the generator's word.
func checkVerdicts(t failer, p chess.Position) {
	legal := p.LegalMoves()
	for squares := range chess.Move(64 * 64) {
		if p.IsLegal(squares) != slices.Contains(legal, squares) {
			t.Fatalf("%s: IsLegal(%s) = %t", p, squares, p.IsLegal(squares))
		}
	}
}

func TestIsLegalAgreesWithLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wander(t, anyStart(t), func(t failer, p chess.Position) {
			if p.InCheck() || p.MoveNumber()%8 == 1 {
				checkVerdicts(t, p)
			}
		})
	})
}

func TestFENRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { wander(t, anyStart(t), checkFEN) })
}

func TestSANAndUCIRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { wander(t, anyStart(t), checkNotations) })
}

func TestLegalMovesAgreeWithAnotherLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		wander(t, standardStart(t), func(t failer, p chess.Position) {
			var theirs peer.Position
			if err := theirs.UnmarshalText([]byte(p.FEN())); err != nil {
				t.Fatalf("%s: %v", p, err)
			}
			var want []string
			for _, m := range theirs.ValidMoves() {
				want = append(want, m.String())
			}
			if slices.Sort(want); !slices.Equal(sortedUCI(p), want) {
				t.Fatalf("%s: our moves are %v, theirs %v", p, sortedUCI(p), want)
			}
		})
	})
}

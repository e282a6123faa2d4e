package chess_test

import (
	"errors"
	"testing"

	"pawnpost/chess"
)

const (
	specialMoves = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"
	threeQueens  = "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1"
	pinnedRival  = "4k3/8/8/b7/8/2N5/8/4K1N1 w - - 0 1"
	shuffled     = "4k3/8/8/8/8/8/8/RK4R1 w KQ - 0 1"
)

func positionOfEitherVariant(t *testing.T, fen string) chess.Position {
	t.Helper()
	if fen == shuffled {
		return position(t, fen, chess.Chess960)
	}
	return position(t, fen, chess.Standard)
}

func TestMovesInBothNotations(t *testing.T) {
	for _, c := range []struct {
		fen, uci, san string
		alsoRead      []string
	}{
		{chess.StartFEN, "e2e4", "e4", []string{"e2e4", "e2-e4", "Pe4", "e4+"}},
		{chess.StartFEN, "g1f3", "Nf3", []string{"Ngf3", "N1f3", "Ng1-f3", "Nxf3"}},
		{specialMoves, "e5d6", "exd6", []string{"ed6", "e:d6", "e5xd6"}},
		{specialMoves, "b7a8q", "bxa8=Q+", []string{"bxa8Q", "ba8=q"}},
		{specialMoves, "b7b8n", "b8=N", nil},
		{specialMoves, "e1g1", "O-O", []string{"0-0"}},
		{specialMoves, "e1c1", "O-O-O", []string{"0-0-0"}},
		{threeQueens, "e4e1", "Qee1", nil},
		{threeQueens, "h1e1", "Q1e1", nil},
		{threeQueens, "h4e1", "Qh4e1", nil},
		{pinnedRival, "g1e2", "Ne2", nil},
		{"7k/8/6K1/8/8/8/8/R7 w - - 0 1", "a1a8", "Ra8#", []string{"Ra8", "Ra8++"}},
		{shuffled, "b1a1", "O-O-O", nil},
		{shuffled, "b1g1", "O-O", nil},
		{shuffled, "b1c1", "Kc1", nil},
	} {
		p := positionOfEitherVariant(t, c.fen)
		m, err := p.ParseUCI(c.uci)
		if err != nil || p.SAN(m) != c.san || p.UCI(m) != c.uci {
			t.Errorf("%s: %s is written %s and %s (%v), want %s", p, c.uci, p.UCI(m), p.SAN(m), err, c.san)
		}
		for _, text := range append(c.alsoRead, c.san) {
			if got, err := p.ParseSAN(text); got != m {
				t.Errorf("%s: %s reads as %s, %v, want %s", p, text, got, err, m)
			}
		}
	}
}

func TestTheThreeErrors(t *testing.T) {
	san, uci := chess.Position.ParseSAN, chess.Position.ParseUCI
	for _, c := range []struct {
		parse func(chess.Position, string) (chess.Move, error)
		fen   string
		want  error
		texts []string
	}{
		{san, chess.StartFEN, chess.ErrMalformedMove, []string{"", "+", "e", "e9", "i4", "Zf3", "nf3", "Nf3!", "e4=", "O-O-O-O", "--", "é4"}},
		// A capture that names no piece must not be taken for a push.
		{san, chess.StartFEN, chess.ErrMalformedMove, []string{"xe4", ":e4", "-e4"}},
		{san, chess.StartFEN, chess.ErrIllegalMove, []string{"e5", "Nd2", "O-O", "e4=Q", "Nbf3", "dxe3"}},
		{san, specialMoves, chess.ErrIllegalMove, []string{"b8", "b8=K", "b8=P", "d6", "Kg1", "Kh1"}},
		{san, pinnedRival, chess.ErrIllegalMove, []string{"Nce2", "O-O"}},
		{san, threeQueens, chess.ErrAmbiguousMove, []string{"Qe1", "Qhe1", "Q4e1"}},
		{uci, chess.StartFEN, chess.ErrMalformedMove, []string{"", "e4", "e2e9", "e2-e4", "e2e4x", "e2e4qq", "0000"}},
		{uci, specialMoves, chess.ErrIllegalMove, []string{"b7b8", "b7b8k", "e5e6q", "e8e7", "e1e1", "a1h1"}},
		{uci, shuffled, chess.ErrIllegalMove, []string{"b1d1"}},
	} {
		for _, text := range c.texts {
			if m, err := c.parse(positionOfEitherVariant(t, c.fen), text); m != chess.NoMove || !errors.Is(err, c.want) {
				t.Errorf("%s: %q gives %s, %v, want %v", c.fen, text, m, err, c.want)
			}
		}
	}
}

func TestCastlingRookIsAlwaysOnesOwn(t *testing.T) {
	p := lineOf(t, "4k2r/1K6/8/8/8/8/p7/8 w k - 0 1", "Kb8").Position()
	if white, black := p.CastlingRook(chess.White, chess.Kingside), p.CastlingRook(chess.Black, chess.Kingside); white != chess.NoSquare || black != chess.H8 {
		t.Errorf("White castles with %s and Black with %s, want - and h8", white, black)
	}
}

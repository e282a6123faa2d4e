package words_test

import (
	"math/rand/v2"
	"testing"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// positions returns those that break rare rules, and some from random games.
func positions() []chess.Position {
	all := []chess.Position{chess.Start()}
	for _, fen := range []string{
		"4k3/8/8/8/1b6/2N5/8/4K1N1 w - -", "4k3/8/8/8/1b6/8/P7/4K3 w - -", "4k3/8/8/8/8/5n2/P7/4K3 w - -",
		"4k3/8/8/8/1b6/5n2/6P1/4K3 w - -", "8/8/8/8/8/4k3/8/4K3 w - -", "4k3/8/8/K2pP2r/8/8/8/8 w - d6",
		"4k3/8/8/3pPp2/8/8/8/4K3 w - d6", "4k3/4r3/8/8/8/8/8/4K2R w K -", "4kr2/8/8/8/8/8/8/Rn2K2R w KQ -",
		"4k1r1/8/8/8/8/8/8/4K2R w K -", "r3k2r/8/8/8/8/8/1p6/R3K3 b kq -", "4k3/8/8/4p3/4P3/3P4/3P4/4K3 w - -",
	} {
		all = append(all, must(chess.ParseFEN(fen, chess.Standard)))
	}
	for variant, fens := range map[chess.Variant][]string{
		chess.Crazyhouse:    {"4k3/8/8/8/8/P7/8/4K3[NP] w - -", "4k3/4r3/8/8/8/8/8/4K3[N] w - -", "4k3/8/8/8/8/8/8/4K3 w - -"},
		chess.Atomic:        {"4r1k1/8/8/3p4/4N3/1B6/3p4/2R4K w - -", "6k1/4r3/8/8/1b6/8/P4n2/4KR2 w - -", "4r1k1/8/8/3p4/4N3/1B6/8/4K3 w - -", "4r1k1/8/8/8/8/8/P7/4K3 w - -"},
		chess.Antichess:     {"8/8/8/3p4/4P3/8/8/4K3 w - -", "8/8/8/8/8/8/1p6/7K b - -"},
		chess.Horde:         {"4k3/8/8/8/8/P7/8/1P6 w - -"},
		chess.RacingKings:   {"8/8/8/8/8/8/k2N3R/7K w - -", "8/8/8/8/8/7R/k7/7K w - -"},
		chess.KingOfTheHill: {"7k/8/8/8/4K3/8/8/8 b - -"},
	} {
		for _, fen := range fens {
			all = append(all, must(chess.ParseFEN(fen, variant)))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range []chess.Position{chess.Start(), must(chess.StartChess960(3))} {
		for ply := 0; ply < 150 && len(p.LegalMoves()) > 0; ply++ {
			moves := p.LegalMoves()
			if p = must(p.Play(moves[random.IntN(len(moves))])); ply%25 == 24 {
				all = append(all, p)
			}
		}
	}
	return all
}

func TestDescribe(t *testing.T) {
	s := sample{}
	for _, at := range positions() {
		for _, m := range at.LegalMoves() {
			s.check(t, typed.Describe(at, m), func(p i18n.Printer) string { return words.Describe(p, at, m) })
		}
	}
	s.covers(t, "words.move.")
}

func TestQuestions(t *testing.T) {
	s := sample{}
	for q := range typed.Question(255) {
		s.check(t, q.String(), func(p i18n.Printer) string { return words.Question(p, q) })
	}
	s.covers(t, "words.question.")
}

func TestReasons(t *testing.T) {
	s := sample{}
	try := func(at chess.Position, n typed.Notation, text string) {
		r := typed.Read(at, text, typed.Options{Explicit: true, Notation: n}).Reason
		s.check(t, r.String(), func(p i18n.Printer) string { return words.Reason(p, r) })
	}
	for _, n := range typed.Notations() {
		try(chess.Start(), n, "@everyone")
	}
	for _, at := range positions() {
		for _, text := range []string{
			"O-O", "O-O-O", "en passant", "pawn takes queen", "N3e4", "Bg1f3", "e3e4", "e7e5", "exd5", "b1=K", "b1 pawn", "e5=Q", "Ra7=Q",
			"N@a3", "Q@a3", "@a8", "drop on a4", "hello",
		} {
			try(at, typed.English, text)
		}
		for to := range chess.Square(64) {
			try(at, typed.English, to.String())
			try(at, typed.English, "Q"+to.String())
			for from := range chess.Square(64) {
				if piece := at.Board().At(from); piece.Role != chess.NoRole && piece.Color == at.Turn() {
					try(at, typed.English, from.String()+to.String())
				}
			}
		}
	}
	s.covers(t, "words.reason.")
}

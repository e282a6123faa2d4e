package chess_test

import (
	"errors"
	"strings"
	"testing"

	"pawnpost/chess"
)

var refusedFENs = []struct{ fen, cause string }{
	{" \n", "it is empty"},
	{strings.Repeat("8/", 200), "longer than 256 bytes"},
	{"4k3/8/8/8/8/8/4K3 w - -", "8 ranks with / between them, not 7"},
	{"4k3/8/8/8/8/8/8/4K4 w - -", "rank 1 needs 8 squares, not 9"},
	{"4k2/8/8/8/8/8/8/4K3 w - -", "rank 8 needs 8 squares, not 7"},
	{"4k3/8/8/3X4/8/8/8/4K3 w - -", "'X' on rank 5"},
	{"4k3/9/8/8/8/8/8/4K3 w - -", "'9' on rank 7"},
	{"4k3/8/8/8/8/8/8/4К3 w - -", "'К' on rank 1"},
	{"4k3/8/8/8/8/8/8/4K3", "side to move (w or b) is missing"},
	{"4k3/8/8/8/8/8/8/4K3 w", "castling field (such as KQkq, or -) is missing"},
	{"4k3/8/8/8/8/8/8/4K3 w -", "en passant field (a square, or -) is missing"},
	{"4k3/8/8/8/8/8/8/4K3 w - - 0 1 +0+0", "it has 7 fields"},
	{"4k3/8/8/8/8/8/8/4K3 x - -", `side to move is "x"`},
	{"8/8/8/8/8/8/8/4K3 w - -", "Black has no king"},
	{"4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"},
	{"4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "White has 9 pawns"},
	{"4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "White has more pieces than promoting"},
	{"P3k3/8/8/8/8/8/8/4K3 w - -", "a pawn stands on a8"},
	{"4k3/8/8/8/8/8/8/4K2p w - -", "a pawn stands on h1"},
	{"4k3/8/8/8/8/8/4R3/4K3 w - -", "White's move, but Black is in check from e2"},
	{"8/8/8/8/8/8/4k3/4K3 w - -", "Black is in check from e1"},
	{"k3r3/8/8/b7/8/5n2/8/4K3 w - -", "in check from 3 pieces"},
	{"k7/8/8/8/8/8/8/r3K2r w - -", "check from both a1 and h1"},
	{"4k3/8/8/8/8/8/8/4K2R w Z -", "'Z' in the castling field"},
	{"4k3/8/8/8/8/8/8/4K2R w Q -", "'Q', but White has no rook there"},
	{"4k3/8/8/8/8/8/4K3/7R w K -", "White's king has left its first rank"},
	{"4k3/8/8/8/8/8/8/3K3R w K -", "a king on d1 and a rook on h1 can castle only in Chess960"},
	{"4k3/8/8/8/8/8/8/4K3 w - e9", `en passant field is "e9"`},
	{"4k3/8/8/8/8/8/8/4K3 w - e6", "no black pawn has just crossed it"},
	{"4k3/8/8/8/4P3/8/8/4K3 w - e3", "no black pawn has just crossed it"},
	{"4k3/4n3/8/4p3/8/8/8/4K3 w - e6", "no black pawn has just crossed it"},
	{"k7/8/8/3Pp3/8/8/8/r3K3 w - e6", "in check from a1 before that pawn moved"},
	{"4k3/8/8/8/8/8/8/4K3 w - - -1 1", `halfmove clock is "-1"`},
	{"4k3/8/8/8/8/8/8/4K3 w - - 0 100000", `move number is "100000"`},
}

func TestRefusedFENsNameTheCause(t *testing.T) {
	check := func(fen string, variant chess.Variant, cause string) {
		_, err := chess.ParseFEN(fen, variant)
		if refusal, ok := errors.AsType[*chess.FENError](err); !ok || !strings.Contains(refusal.Cause, cause) {
			t.Errorf("%q: %v, want the cause %q", fen, err, cause)
		}
	}
	for _, c := range refusedFENs {
		check(c.fen, chess.Standard, c.cause)
	}
	check("4k3/8/8/8/8/8/8/4K1RR w GH -", chess.Chess960, "another rook already has the right")
}

const startBoard = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

var acceptedFENs = []struct {
	name      string
	variant   chess.Variant
	fen, want string
}{
	{"no counters", chess.Standard, startBoard + " w KQkq -", chess.StartFEN},
	{"one counter", chess.Standard, startBoard + " w KQkq - 0", chess.StartFEN},
	{"move 0", chess.Standard, startBoard + " w KQkq - 0 0", chess.StartFEN},
	{"stray spaces", chess.Standard, "\ufeff " + startBoard + "\u00a0w\tKQkq  -\r\n0 1\u200b", chess.StartFEN},
	{"spaced ranks", chess.Standard, strings.ReplaceAll(chess.StartFEN, "/", " / "), chess.StartFEN},
	{"a last slash, capitals and a dash", chess.Standard, startBoard + "/ W qkQK –", chess.StartFEN},
	{"Shredder", chess.Standard, startBoard + " w HAha - 0 1", chess.StartFEN},
	{"Shredder in Chess960", chess.Chess960, "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb -", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"},
	{"X-FEN inner rooks", chess.Chess960, "rr2k3/8/8/8/8/8/8/4K1RR w Gb -", "rr2k3/8/8/8/8/8/8/4K1RR w Gb - 0 1"},
	{"X-FEN outer rooks", chess.Chess960, "rr2k3/8/8/8/8/8/8/4K1RR w Ha -", "rr2k3/8/8/8/8/8/8/4K1RR w Kq - 0 1"},
	{"a king on the other's castling rank", chess.Standard, "1K2k2r/8/8/8/8/8/8/8 w k -", "1K2k2r/8/8/8/8/8/8/8 w k - 0 1"},
	{"legal en passant", chess.Standard, "4k3/8/8/3Pp3/8/8/8/4K3 w - E6", "4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1"},
	{"en passant with no taker", chess.Standard, "4k3/8/8/4p3/8/8/8/4K3 w - e6", "4k3/8/8/4p3/8/8/8/4K3 w - - 0 1"},
	{"en passant into check", chess.Standard, "4k3/8/8/K2Pp2r/8/8/8/8 w - e6", "4k3/8/8/K2Pp2r/8/8/8/8 w - - 0 1"},
	{"the highest counters", chess.Standard, "4k3/8/8/8/8/8/8/4K3 b - - 99999 99999", "4k3/8/8/8/8/8/8/4K3 b - - 99999 99999"},
}

func TestAcceptedFENs(t *testing.T) {
	for _, c := range acceptedFENs {
		if got := position(t, c.fen, c.variant).FEN(); got != c.want {
			t.Errorf("%s: %s, want %s", c.name, got, c.want)
		}
	}
}

func TestParseBoardNeedsNoKings(t *testing.T) {
	board, err := chess.ParseBoard("8/8/8/3q4/8/8/8/P7 and more")
	want := chess.Board{}.With(chess.D5, chess.Piece{Color: chess.Black, Role: chess.Queen}).With(chess.A1, chess.Piece{Role: chess.Pawn})
	if err != nil || board != want {
		t.Errorf("got %s, %v, want %s", board, err, want)
	}
	if _, err := chess.ParseBoard("8/8"); err == nil {
		t.Error("two ranks passed for a board")
	}
}

// FuzzParseFEN wants every accepted position, and each one move on, to read back.
func FuzzParseFEN(f *testing.F) {
	for _, c := range refusedFENs {
		f.Add(c.fen, false)
	}
	for _, c := range acceptedFENs {
		f.Add(c.fen, c.variant == chess.Chess960)
	}
	f.Add(kiwipete, true)
	f.Fuzz(func(t *testing.T, fen string, shuffled bool) {
		variant := chess.Standard
		if shuffled {
			variant = chess.Chess960
		}
		p, err := chess.ParseFEN(fen, variant)
		if err != nil {
			if refusal, ok := errors.AsType[*chess.FENError](err); !ok || refusal.Cause == "" {
				t.Fatalf("refused without a cause: %v", err)
			}
			return
		}
		checkFEN(t, p)
		checkNotations(t, p)
		checkVerdicts(t, p)
		for _, m := range p.LegalMoves() {
			checkFEN(t, play(t, p, m))
		}
	})
}

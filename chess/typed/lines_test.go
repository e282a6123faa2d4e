package typed_test

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"1. e4 e5 2. Nf3":                      "e4|e5|Nf3",
		"1.e4 e5 2.Nf3 {best} 2...Nc6 $1 1-0":  "e4|e5|Nf3|Nc6",
		"Nf3, Nc6":                             "Nf3|Nc6",
		"Nf3\nNc6; d4":                         "Nf3|Nc6|d4",
		"knight to f3 then e5":                 "knight to f3|e5",
		"if e5 then Nf3":                       "e5|Nf3",
		"e4 knight f6":                         "e4|knight f6",
		"e2 e4 e7 e5":                          "e2 e4|e7 e5",
		"e2 e4, d7 d5, e4 d5":                  "e2 e4|d7 d5|e4 d5",
		"e2 - e4 Nf6":                          "e2 e4|Nf6",
		"e7 e8=Q Kd7":                          "e7 e8=Q|Kd7",
		"e4 e5 d4 d5":                          "e4|e5|d4|d5",
		"e4 -> e5 -> Nf3":                      "e4|e5|Nf3",
		"e2e4 e7e5":                            "e2e4|e7e5",
		"exd6 e.p. Kd7":                        "exd6 e.p.|Kd7",
		"exd6 en passant Kd7":                  "exd6 en passant|Kd7",
		"e4 takes d5 queen takes d5 check Nc3": "e4 takes d5|queen takes d5 check|Nc3",
		"e8 queen Kd7":                         "e8 queen|Kd7",
		"0-0 castle long 12. O-O-O":            "0-0|castle long|O-O-O",
		"ef gf":                                "ef|gf",
		"Sf3 Cc6 Кс3":                          "Sf3|Cc6|Кс3",
		"||Qh7+ Kf8 Qh8#||":                    "Qh7+|Kf8|Qh8#",
		"e4 no idea Nf3":                       "e4|no idea|Nf3",
	} {
		if got := strings.Join(typed.Split(text), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSplitKeepsAnOverlongLineWhole(t *testing.T) {
	for moves, want := range map[int]int{400: 400, 401: 1, 2000: 1} {
		if got := typed.Split(strings.Repeat("e4 ", moves)); len(got) != want {
			t.Errorf("%d moves: got %d texts, want %d", moves, len(got), want)
		}
	}
}

func BenchmarkSplitLongestLine(b *testing.B) {
	line := strings.Repeat("b ", 400)
	for b.Loop() {
		typed.Split(line)
	}
}

func TestComplete(t *testing.T) {
	for _, c := range []struct{ fen, partial, want string }{
		{start, " ", "a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4 Na3 Nc3 Nf3 Nh3"},
		{start, "e", "e3 e4"},
		{start, "n", "Na3 Nc3 Nf3 Nh3"},
		{start, "1. Nf", "Nf3"},
		{start, "f3", "f3 Nf3"},
		{start, "g1", "Nf3 Nh3"},
		{start, "g1-h", "Nh3"},
		{start, "kni", "Na3 Nc3 Nf3 Nh3"},
		{start, "horse to c", "Nc3"},
		{start, "♘", "Na3 Nc3 Nf3 Nh3"},
		{start, "Q", ""},
		{start, "zzz", ""},
		{castles, "0", "O-O O-O-O"},
		{castles, "cas", "O-O O-O-O"},
		{castles, "castle l", "O-O-O"},
		{promotes, "e8", "e8=Q e8=R e8=B e8=N"},
		{pawnOrBishop, "Bx", "Bxc4 bxc4"},
		{pawnOrBishop, "bx", "bxc4 Bxc4"},
		{queenTakes, "queen ta", "Qxd5"},
	} {
		p := position(t, c.fen)
		if got := sans(p, typed.Complete(p, c.partial, typed.Options{})); got != c.want {
			t.Errorf("%q: got %q, want %q", c.partial, got, c.want)
		}
	}
	if got := sans(chess.Start(), typed.Complete(chess.Start(), "Sc", typed.Options{Notation: typed.German})); got != "Nc3" {
		t.Errorf("German Sc: got %q, want Nc3", got)
	}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct{ fen, san, want string }{
		{start, "Nf3", "knight g1 to f3"},
		{queenTakes, "Qxd5", "queen on d8 takes d5"},
		{passing, "exd6", "pawn on e5 takes d6 en passant"},
		{promotes, "e8=N", "pawn e7 to e8, promoting to knight"},
		{castles, "O-O", "castle kingside"},
		{castles, "O-O-O", "castle queenside"},
	} {
		p := position(t, c.fen)
		m, err := p.ParseSAN(c.san)
		if got := typed.Describe(p, m); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.san, got, err, c.want)
		}
	}
}

package puzzlefile_test

import (
	"slices"
	"strings"
	"testing"
)

func TestPositionsAsProgramsWriteThem(t *testing.T) {
	const backRank = "6k1/5ppp/8/8/8/8/8/R5K1 w "
	for text, want := range map[string]string{
		backRank + "- - dm 1; pv Ra8#;":                   "[a1a8]",
		"# mates\r" + backRank + "- - 0 1 dm 1; pv a1a8;": "[a1a8]",
		backRank + "- - dm 1;":                            "no best move (bm)",
		backRank + "- - am Ra7; pv Ra2;":                  "no best move (bm)",
		backRank + "- - 0 1 c0 \"a, b\";":                 "no best move (bm)",
		backRank + "- - ;D1 17 ;D2 128":                   "no best move (bm)",
		backRank + "- - D1 17; D2 128;":                   "no best move (bm)",
		backRank + "- - 0 1\n":                            "no best move (bm)",
		backRank + "KQkq e6 bm Ra8#;":                     "[a1a8]",
		mateFEN + " ; a7a5 e2e8":                          "a7a5 [e2e8]",
		mateFEN + "\ta7a5 e2e8":                           "a7a5 [e2e8]",
		"6k1/5ppp/8/8/8/8/8/R5K1 b KQkq - 0 1,g8h8 a1a8":  "g8h8 [a1a8]",
		`[pgn][FEN "` + backRank + `KQ -"]<br>1. Ra8#`:    "[a1a8]",
	} {
		if got := read(text); !slices.EqualFunc(got, []string{want}, strings.Contains) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

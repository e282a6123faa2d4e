package pgn_test

import (
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestCastlingRightsMeanChess960OnlyWhenTheyShowIt(t *testing.T) {
	const (
		array    = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq"
		oneMoved = "6k1/8/8/8/8/8/8/R5K1 w Q"
		byFiles  = "4k3/8/8/8/8/8/8/RK4R1 w GA"
	)
	for _, c := range []struct {
		tag, fen, moves string
		variant         chess.Variant
		rights          string // empty if the game is refused
	}{
		{"Standard", oneMoved, "O-O-O", chess.Standard, ""},
		{"", oneMoved, "O-O-O", chess.Chess960, "Q"},
		{"", "4k3/8/8/8/8/8/P7/4K1R1 w K", "a3 Kd7 2. O-O Kd6", chess.Chess960, "K"},
		{"", oneMoved, "O-O", chess.Standard, ""},
		{"Standard", oneMoved, "Ra2", chess.Standard, "-"},
		{"Standard", array, "e4", chess.Standard, "-"},
		{"Chess", byFiles, "Ra2", chess.Standard, "-"},
		{"Normal", "r3k2r/8/8/8/8/8/8/R3K2R w HAha", "O-O", chess.Standard, "KQkq"},
		{"", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w Q", "Ra8#", chess.Standard, "-"},
		{"", "1r2k2r/8/8/8/8/8/8/R3K2R w KQkq", "e1g1", chess.Standard, "KQk"},
		{"", "1r2k2r/8/8/8/8/8/8/R3K1R1 w KQkq", "e1c1", chess.Standard, "Qk"},
		{"", "r2k3r/8/8/8/8/8/8/R4K1R w KQkq", "Ra2", chess.Standard, "-"},
		{"", "r4rk1/8/8/8/8/8/8/R4RK1 w KQkq", "Ra2", chess.Standard, "-"},
		{"From Position", "4k3/8/8/8/8/8/8/R4K1R w KQ", "Ra2", chess.Standard, "-"},
		{"Chess960", oneMoved, "O-O-O", chess.Chess960, "Q"},
		{"", array, "O-O", chess.Chess960, "KQkq"},
		{"From Position", array, "O-O", chess.Chess960, "KQkq"},
		{"", "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq", "O-O", chess.Chess960, "KQkq"},
		{"", byFiles, "O-O-O", chess.Chess960, "KQ"},
		{"", "6k1/8/8/8/8/8/8/R5K1 w A", "O-O-O", chess.Chess960, "Q"},
		{"", "1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq", "O-O-O", chess.Chess960, "KQkq"},
		{"", "4k3/8/8/8/8/8/8/RK4R1 w KQ", "O-O", chess.Chess960, "KQ"},
	} {
		text := `[FEN "` + c.fen + ` - 0 1"] 1. ` + c.moves + " *"
		if c.tag != "" {
			text = `[Variant "` + c.tag + `"] ` + text
		}
		games, bad := readAll(t, strings.NewReader(text))
		if (bad != nil) != (c.rights == "") {
			t.Errorf("%s: refused %v", text, bad)
		} else if bad == nil {
			if start := games[0].Line.Start(); start.Variant() != c.variant || strings.Fields(start.FEN())[2] != c.rights {
				t.Errorf("%s: got %v %s, want %v with %s", text, start.Variant(), start.FEN(), c.variant, c.rights)
			}
		}
	}
}

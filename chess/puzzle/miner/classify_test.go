package miner

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

// puzzleOf reads moves in SAN or coordinates. If their number is even, the first is the setup.
func puzzleOf(t *testing.T, fen, moves string) puzzle.Puzzle {
	t.Helper()
	position, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	p := puzzle.Puzzle{ID: "test", Before: position}
	for text := range strings.FieldsSeq(moves) {
		move, err := position.ParseUCI(text)
		if err != nil {
			if move, err = position.ParseSAN(text); err != nil {
				t.Fatal(fen, err)
			}
		}
		p.Solution, position = append(p.Solution, move), after(position, move)
	}
	if len(p.Solution)%2 == 0 {
		p.Setup, p.Solution = p.Solution[0], p.Solution[1:]
	}
	return p
}

func TestThemes(t *testing.T) {
	for _, c := range []struct{ fen, moves, want string }{
		{"6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8", "backRankMate endgame mate mateIn1 oneMove rookEndgame"},
		{"r6k/6pp/7N/8/8/1Q6/8/6K1 w - -", "Qg8 Rxg8 Nf7", "endgame mate mateIn2 sacrifice short smotheredMate"},
		{"r3k3/8/8/3N4/8/8/7P/6K1 w - -", "Nc7 Kd7 Nxa8", "endgame fork short"},
		{"8/8/8/2k4r/8/8/8/R5K1 w - -", "Ra5 Kd4 Rxh5", "endgame rookEndgame short skewer"},
		{"4k3/8/8/4n3/8/8/5P2/4R1K1 w - -", "f4 Kd7 fxe5", "endgame pin short"},
		{"4k3/q7/8/8/4N3/8/8/4R2K w - -", "Nd6 Kd7 Nb5", "doubleCheck endgame short"},
		{"3q2k1/8/8/8/8/3B4/8/3R2K1 w - -", "Bh7 Kxh7 Rxd8", "discoveredAttack endgame short"},
		{"3qk3/5p2/8/4N3/2B5/8/8/6K1 w - -", "Bxf7 Ke7 Nc6", "endgame short"},
		{"4k3/8/8/8/7n/8/8/4K2R w - -", "Rxh4", "endgame hangingPiece oneMove"},
		{"4k3/8/8/5n2/7B/8/8/4K2R b - -", "Nxh4 Rxh4", "endgame oneMove"},
		{"8/4P3/8/8/8/8/k7/6K1 w - -", "e8=N", "advancedPawn endgame oneMove pawnEndgame promotion underPromotion"},
		{"4k3/3p4/8/4P3/8/8/8/4K3 b - -", "d5 exd6", "enPassant endgame oneMove pawnEndgame"},
		{"4k3/8/8/8/8/8/8/4K2R w K -", "O-O", "castling endgame oneMove rookEndgame"},
		{"7k/8/8/8/8/8/R7/1R4K1 w - -", "Ra7 Kg8 Rb8", "endgame mate mateIn2 quietMove rookEndgame short"},
		{"6k1/8/3q4/4N3/8/8/8/1K5R w - -", "Rh8 Kxh8 Nf7 Kg7 Nxd6", "attraction endgame fork long sacrifice"},
		{chess.StartFEN, "e4", "oneMove opening"},
		{strings.Replace(chess.StartFEN, "0 1", "0 30", 1), "e4", "middlegame oneMove"},
	} {
		if got := fmt.Sprint(Classify(puzzleOf(t, c.fen, c.moves)).Themes); got != "["+c.want+"]" {
			t.Errorf("%s in %s: got %s, want %s", c.moves, c.fen, got, c.want)
		}
	}
}

func TestClassifyKeepsWhatIsKnown(t *testing.T) {
	p := puzzleOf(t, "6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8")
	themes := append(make([]puzzle.Theme, 0, 20), "zugzwang", "mate")
	p.Rating, p.Themes = 1234, themes
	got := Classify(p)
	if got.Rating != 1234 || got.Estimated || !got.Has("zugzwang") || !slices.Equal(Classify(got).Themes, got.Themes) {
		t.Errorf("got %+v", got)
	}
	if themes[0] != "zugzwang" || themes[:3][2] != "" {
		t.Errorf("the caller's themes became %q", themes[:3])
	}
	for _, broken := range []puzzle.Puzzle{{}, {Before: p.Before}, {Before: chess.Start(), Solution: p.Solution}} {
		if got := Classify(broken); got.Rating != 0 || got.Themes != nil {
			t.Errorf("an unplayable puzzle became %+v", got)
		}
	}
}

func TestAHarderPuzzleIsRatedHigher(t *testing.T) {
	easy := Classify(puzzleOf(t, "6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8"))
	hard := Classify(puzzleOf(t, "6k1/8/3q4/4N3/8/8/8/1K5R w - -", "Rh8 Kxh8 Nf7 Kg7 Nxd6"))
	if !easy.Estimated || easy.Rating < minEstimate || easy.Rating > 900 || hard.Rating < easy.Rating+400 {
		t.Errorf("got %d (estimated: %v) and %d", easy.Rating, easy.Estimated, hard.Rating)
	}
}

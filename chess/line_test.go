package chess_test

import (
	"errors"
	"slices"
	"testing"

	"pawnpost/chess"
)

func TestLinesShareHistoryWithoutChangingIt(t *testing.T) {
	line := lineOf(t, chess.StartFEN, "e4 e5 Nf3")
	branch, err := line.Undo(1).Pass()
	if err != nil {
		t.Fatal(err)
	}
	var played []string
	for p, m := range branch.Steps() {
		played = append(played, p.SAN(m))
	}
	if want := []string{"e4", "e5", "--"}; !slices.Equal(played, want) {
		t.Errorf("the branch is %v, want %v", played, want)
	}
	if !line.Equal(lineOf(t, chess.StartFEN, "e4 e5 Nf3")) || line.Moves()[2] != line.LastMove() {
		t.Errorf("the line became %v", line.Moves())
	}
	for _, other := range []chess.Line{branch, line.Undo(1), lineOf(t, chess.StartFEN, "Nf3 e5 e4")} {
		if line.Equal(other) {
			t.Errorf("%v equals %v", line.Moves(), other.Moves())
		}
	}
	if empty := line.Undo(9); empty.Len() != 0 || empty.Position() != chess.Start() {
		t.Errorf("undoing everything leaves %s", empty.Position())
	}
}

func TestLineRefusesIllegalMoves(t *testing.T) {
	line := lineOf(t, chess.StartFEN, "e4 f5 Qh5+")
	for _, m := range []chess.Move{line.LastMove(), chess.NoMove} {
		if after, err := line.Play(m); !errors.Is(err, chess.ErrIllegalMove) || !after.Equal(line) {
			t.Errorf("Play(%s): %v", m, err)
		}
	}
	if _, err := line.Pass(); !errors.Is(err, chess.ErrIllegalMove) {
		t.Errorf("passing in check: %v", err)
	}
}

func TestOnlyGeneratedMovesAreLegal(t *testing.T) {
	p := position(t, "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1", chess.Standard)
	legal := p.LegalMoves()
	for bits := range 1 << 16 {
		if m := chess.Move(bits); p.IsLegal(m) != slices.Contains(legal, m) {
			t.Errorf("IsLegal(%#04x) = %t", bits, p.IsLegal(m))
		}
	}
}

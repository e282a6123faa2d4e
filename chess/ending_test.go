package chess_test

import (
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestEndings(t *testing.T) {
	for _, row := range readTable(t, "testdata/endings.tsv") {
		line := lineOf(t, row[0], row[1])
		state, result := "open", chess.Undecided
		claim, claimable := line.Claim()
		outcome := line.Outcome()
		if outcome.Over() {
			state, result = string(outcome.Ending), chess.Draw
		}
		if claimable {
			state, _, _ = strings.Cut(string(claim), "_")
		}
		if row[2] == "checkmate" {
			result = chess.WinFor(line.Undo(1).Position().Turn())
		}
		if state != row[2] || outcome.Result != result {
			t.Errorf("%s, then %s: %s %s, want %s %s", row[0], row[1], state, outcome.Result, row[2], result)
		}
	}
}

func TestTimeouts(t *testing.T) {
	for _, row := range readTable(t, "testdata/timeouts.tsv") {
		result := chess.Draw
		if position(t, row[0], chess.Standard).LosesOnTime() {
			result = chess.BlackWins
		}
		if result.String() != row[1] {
			t.Errorf("%s: %s, want %s", row[0], result, row[1])
		}
	}
}

func TestWinner(t *testing.T) {
	for _, side := range []chess.Color{chess.White, chess.Black} {
		if got, ok := chess.WinFor(side).Winner(); !ok || got != side {
			t.Errorf("a win for %s is won by %s, %t", side, got, ok)
		}
	}
	for _, result := range []chess.Result{chess.Draw, chess.Undecided} {
		if _, ok := result.Winner(); ok {
			t.Errorf("%s has a winner", result)
		}
	}
}

func TestTimeoutsWithForcedMoves(t *testing.T) {
	for name, c := range map[string]struct {
		fen   string
		loses bool
	}{
		"the only move takes the last piece":      {"7k/8/8/8/8/8/6q1/7K w - - 0 1", false},
		"likewise for Black":                      {"7k/6Q1/8/8/8/8/8/K7 b - - 0 1", false},
		"both moves take the last piece":          {"7k/8/8/8/8/8/R5q1/7K w - - 0 1", false},
		"the capture leaves a lone knight":        {"n6k/8/8/8/8/8/6q1/7K w - - 0 1", false},
		"the only move gives mate":                {"kr2N3/ppr5/8/8/8/8/1P1P4/1RKR4 w - - 0 1", false},
		"the capture leaves a pawn":               {"7k/p7/8/8/8/8/6q1/7K w - - 0 1", true},
		"the knight that is left could still win": {"n6k/8/8/8/8/8/P5q1/7K w - - 0 1", true},
		"the king may also step aside":            {"7k/8/8/8/8/8/8/6rK w - - 0 1", true},
	} {
		if got := position(t, c.fen, chess.Standard).LosesOnTime(); got != c.loses {
			t.Errorf("%s: loses is %t", name, got)
		}
	}
}

package coach

import (
	"context"
	"slices"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
)

// brief is the built-in engine with a short search, and with at most so many lines.
type brief struct {
	engine.BuiltIn
	lines int
}

func (b brief) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	r.Limits.Nodes, r.Lines = min(r.Limits.Nodes, 10_000), min(r.Lines, b.lines)
	return b.BuiltIn.Search(ctx, r)
}

func puzzlesOf(t *testing.T, e engine.Engine, game chess.Line) []puzzle.Puzzle {
	t.Helper()
	record, err := review.Analyze(t.Context(), e, game, review.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := review.New(game, record)
	if err != nil {
		t.Fatal(err)
	}
	made, err := Puzzles(t.Context(), e, r)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestAPlainMissBecomesOnePuzzleThatTakesEveryRightAnswer(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		right, wrong     []string
	}{
		{"a queen that two pieces can take", "6k1/5pp1/7p/3q4/8/2N5/5PPP/3R2K1 w - -", "h3", []string{"Nxd5", "Rxd5"}, []string{"h3", "Rd2"}},
		{"a queen, while far behind", "rr4k1/5pp1/7p/3q4/8/2N4P/5PP1/6K1 w - -", "Kh2", []string{"Nxd5"}, []string{"Kh2", "Ne2"}},
		{"a queen that a check wins too", "7k/1p4p1/7p/3q4/8/2N4P/5PP1/R5K1 w - -", "Kh2", []string{"Nxd5", "Ra8"}, []string{"Kh2"}},
		{"either of two mates, far ahead", "6k1/5ppp/8/8/8/8/8/RQ4K1 w - -", "Kh1", []string{"Ra8", "Qb8"}, []string{"Kh1"}},
		{"one mate passed over twice", "6k1/1p3ppp/8/8/8/8/8/R5K1 w - -", "Kh1 b6 Kg1", []string{"Ra8"}, []string{"Kh1"}},
		{"a stalemate", "8/8/8/4k3/8/1q6/8/K7 b - -", "Qc2", []string{"Qb4", "Qb8", "Qh3", "Qd1"}, []string{"Qc2", "Qb2", "Kd4"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := gameOf(t, c.fen, c.moves)
			made := slices.DeleteFunc(puzzlesOf(t, brief{lines: 256}, game), func(p puzzle.Puzzle) bool { return p.Solver() != game.Start().Turn() })
			if len(made) != 1 || made[0].Validate() != nil || !made[0].Has(puzzle.MyGames) {
				t.Fatalf("got %+v", made)
			}
			for _, san := range slices.Concat(c.right, c.wrong) {
				if solved := made[0].Try(puzzle.Attempt{}, lineOf(t, game.Start(), san).LastMove()).Solved(); solved != slices.Contains(c.right, san) {
					t.Errorf("%s solves it: %t", san, solved)
				}
			}
		})
	}
}

func TestAnEngineThatScoresOneMoveMakesNoPuzzleThatNeedsMore(t *testing.T) {
	for _, fen := range []string{"6k1/5pp1/7p/3q4/8/2N5/5PPP/3R2K1 w - -", "r3k3/p7/8/3N4/8/8/1P3PPP/6K1 w - -"} {
		if made := puzzlesOf(t, brief{lines: 1}, gameOf(t, fen, "h3")); len(made) > 0 {
			t.Errorf("%s gave %+v", fen, made)
		}
	}
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

func searchBuiltIn(t *testing.T, request Request) Analysis {
	t.Helper()
	analysis, err := BuiltIn{}.Search(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	for _, variation := range analysis.Lines {
		line := request.Line
		for _, m := range variation.Moves {
			if line, err = line.Play(m); err != nil {
				t.Fatalf("%v: %v", variation, err)
			}
		}
	}
	return analysis
}

func TestBuiltInMatesABareKing(t *testing.T) {
	for _, fen := range []string{
		"8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "7k/8/8/8/3K4/8/8/7r b - - 0 1", "8/8/3k4/8/8/8/8/KQ6 w - - 0 1",
	} {
		line := lineOf(t, fen, chess.Standard)
		for line.Len() < 100 && !line.Outcome().Over() {
			line, _ = line.Play(searchBuiltIn(t, Request{Line: line, Limits: Limits{Nodes: 5000}}).Best)
		}
		if want := (chess.Outcome{Result: chess.WinFor(line.Start().Turn()), Ending: chess.Checkmate}); line.Outcome() != want {
			t.Errorf("%s ended in %s", fen, line.Position())
		}
	}
}

func TestBuiltInFindsTheMove(t *testing.T) {
	for name, c := range map[string]struct{ fen, moves, best, score string }{
		"mate in two":            {"7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", "", "", "#2"},
		"being mated":            {"7k/R7/8/8/8/8/8/1R2K3 b - - 0 1", "", "Kg8", "#-1"},
		"a smothered mate":       {"4r2k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", "", "Qg8+", "#2"},
		"a fork by promotion":    {"8/2q1P1k1/8/8/8/8/P7/7K w - - 0 1", "", "e8=N+", ""},
		"castling in Chess960":   {"2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", "", "O-O-O#", "#1"},
		"a third repetition":     {"1q2k3/8/8/8/8/8/8/4K1N1 b - - 0 1", "Kd8 Nf3 Ke8 Ng1 Kd8 Nf3 Ke8", "Ng1", "+0.00"},
		"a perpetual check":      {"6k1/6p1/8/7Q/8/rq6/r7/7K w - - 0 1", "", "Qe8+", "+0.00"},
		"the fiftieth move":      {"8/8/8/4k3/8/8/8/R3K3 w - - 99 80", "", "", "+0.00"},
		"mate on the fiftieth":   {"4k3/8/4K3/8/8/8/8/R7 w - - 99 80", "", "Ra8#", "#1"},
		"a game with a pass":     {chess.StartFEN, "e4 -- Bc4 -- Qh5 --", "Qxf7#", "#1"},
		"too little left to win": {"8/8/8/4k3/8/8/8/N3K3 w - - 0 1", "", "", "+0.00"},
	} {
		line := lineOf(t, c.fen, chess.Chess960, strings.Fields(c.moves)...)
		analysis := searchBuiltIn(t, Request{Line: line, Limits: Limits{Nodes: 30_000}})
		best, score := line.Position().SAN(analysis.Best), analysis.Lines[0].Score.String()
		if c.best != "" && best != c.best || c.score != "" && score != c.score {
			t.Errorf("%s: got %s %s, want %s %s", name, best, score, c.best, c.score)
		}
	}
}

func TestBuiltInKeepsItsLimitsAndRepeatsItself(t *testing.T) {
	crowded := lineOf(t, "k7/pp6/qqqqqq2/8/8/2QQQQQQ/6PP/7K w - - 0 1", chess.Standard)
	for _, line := range []chess.Line{firstMove().Line, crowded} {
		for _, nodes := range []int64{1, 50, 5000} {
			request := Request{Line: line, Limits: Limits{Nodes: 1 << 40}, BuiltInNodes: nodes, Lines: 3}
			analysis := searchBuiltIn(t, request)
			firsts := map[chess.Move]bool{}
			for _, variation := range analysis.Lines {
				firsts[variation.Moves[0]] = true
			}
			sorted := slices.IsSortedFunc(analysis.Lines, func(a, b Variation) int { return b.Score.Compare(a.Score) })
			if analysis.Nodes != nodes || len(firsts) != 3 || !sorted {
				t.Errorf("with %d nodes: %v", nodes, analysis)
			}
			if again := searchBuiltIn(t, request); fmt.Sprint(again) != fmt.Sprint(analysis) {
				t.Errorf("got %v, then %v", analysis, again)
			}
		}
	}
	if got := searchBuiltIn(t, Request{Line: firstMove().Line, Limits: Limits{Depth: 3}, Lines: 99}); len(got.Lines) != 20 || got.Lines[19].Depth != 3 {
		t.Errorf("every move to depth 3: %v", got)
	}
	if got := searchBuiltIn(t, Request{Line: firstMove().Line, Limits: Limits{Time: time.Nanosecond}}); got.Nodes > 1000 {
		t.Errorf("with no time it searched %d nodes", got.Nodes)
	}
}

func TestBuiltInIsCancelled(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := (BuiltIn{}).Search(ctx, Request{Line: firstMove().Line, Limits: Limits{Time: time.Hour}}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestBuiltInJudgesBothColorsAlike(t *testing.T) {
	var scores []Score
	for _, fen := range []string{"r3k2r/1b3ppp/p1n5/1p1P4/8/2N2Q2/PP3PPP/2R2RK1 w kq - 0 1", "2r2rk1/pp3ppp/2n2q2/8/1P1p4/P1N5/1B3PPP/R3K2R b KQ - 0 1"} {
		scores = append(scores, searchBuiltIn(t, Request{Line: lineOf(t, fen, chess.Standard), Limits: Limits{Depth: 1}}).Lines[0].Score)
	}
	if scores[0] != scores[1] {
		t.Errorf("mirrored positions score %v", scores)
	}
}

func TestEvenTheBlindestSearchMoves(t *testing.T) {
	request := firstMove()
	request.Flaws = Flaws{Oversight: 100, Misjudgement: 1000}
	for request.Line.Len() < 100 && !request.Line.Outcome().Over() {
		request.Flaws.Seed++
		request.Line, _ = request.Line.Play(searchBuiltIn(t, request).Best)
	}
	request.Flaws.Oversight++
	if err := request.Validate(); err == nil || !strings.Contains(err.Error(), "flaws out of range") {
		t.Errorf("an oversight of 101%%: %v", err)
	}
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

func lineOf(t *testing.T, fen string, variant chess.Variant, moves ...string) chess.Line {
	t.Helper()
	start, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatal(err)
	}
	line := chess.NewLine(start)
	for _, text := range moves {
		if text == "--" {
			line, err = line.Pass()
		} else {
			move, _ := line.Position().ParseSAN(text)
			line, err = line.Play(move)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return line
}

func firstMove() Request {
	return Request{Line: chess.NewLine(chess.Start()), Limits: Limits{Nodes: 1000}}
}

func TestFaultyEnginesAreKilled(t *testing.T) {
	for script, want := range map[string]string{
		"hang": "no answer in", "babble": "no answer in", "crash": "exit status 3", "endless line": "a line of over",
		"bestmove e2e5": `played "e2e5"`, "bestmove (none)": "illegal move", "bestmove": "named no move",
	} {
		t.Run(script, func(t *testing.T) {
			t.Parallel()
			u, f := mustStartFake(t, script)
			if want == "no answer in" {
				u.timeout = 50 * time.Millisecond
			}
			if _, err := u.Search(t.Context(), firstMove()); !errors.Is(err, ErrStopped) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want ErrStopped with %q", err, want)
			}
			f.wantGone()
			if _, err := u.Search(t.Context(), firstMove()); !errors.Is(err, ErrStopped) {
				t.Errorf("the next search got %v", err)
			}
		})
	}
}

func TestFailedStarts(t *testing.T) {
	_, f, err := startFake(t, "mute", UCIOptions{Timeout: 100 * time.Millisecond})
	if err == nil || !strings.Contains(err.Error(), "no answer in 100ms") {
		t.Errorf("a mute program: %v", err)
	}
	f.wantGone()
	if _, err := StartUCI(t.Context(), t.TempDir()+"/absent", UCIOptions{}); err == nil || !strings.Contains(err.Error(), "absent") {
		t.Errorf("an absent program: %v", err)
	}
}

func TestCancelAndCloseEndASearch(t *testing.T) {
	for _, want := range []error{context.Canceled, ErrStopped} {
		u, f := mustStartFake(t, "hang")
		ctx, cancel := context.WithCancel(t.Context())
		done := make(chan error)
		go func() {
			_, err := u.Search(ctx, firstMove())
			done <- err
		}()
		for !strings.Contains(f.log(), "go nodes") {
			time.Sleep(time.Millisecond)
		}
		if errors.Is(want, ErrStopped) {
			_ = u.Close()
		} else {
			cancel()
		}
		if err := <-done; !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		f.wantGone()
		cancel()
	}
}

func TestOptionsAreHeldToTheirRanges(t *testing.T) {
	u, f, err := startFake(t, "bestmove e2e4", UCIOptions{Threads: 2, HashMB: 999})
	if err != nil {
		t.Fatal(err)
	}
	weak := Request{Line: firstMove().Line, Limits: Limits{Depth: 3, Time: time.Microsecond}, Lines: 9, Strength: 400, Fresh: true}
	for _, request := range []Request{weak, firstMove()} {
		if _, err := u.Search(t.Context(), request); err != nil {
			t.Fatal(err)
		}
	}
	want := `uci
setoption name Hash value 64
isready
setoption name MultiPV value 3
setoption name UCI_LimitStrength value true
setoption name UCI_Elo value 1000
ucinewgame
isready
position fen ` + chess.StartFEN + `
go depth 3 movetime 1
setoption name MultiPV value 1
setoption name UCI_LimitStrength value false
isready
position fen ` + chess.StartFEN + `
go nodes 1000
`
	if _, got, _ := strings.Cut(f.log(), "\n"); got != want || u.Name() != "Fake 1.0" {
		t.Errorf("%q was sent:\n%s", u.Name(), got)
	}
}

func TestOnlyAFinishedRoundIsReported(t *testing.T) {
	u, _ := mustStartFake(t, `info depth 1 multipv 1 score cp 5 pv a2a3
info depth 1 multipv 2 score cp 4 pv h2h3
info depth 2 multipv 1 score mate 3 nodes 70 pv e2e4 e7e5 e4e5 d7d5
info depth 2 multipv 2 score cp -20 pv d2d4
info string depth 9 multipv 1 score cp 1 nodes 999 pv b2b3
info depth 3 multipv 1 score cp 900 pv e2e5
info depth 3 multipv 1 score cp 90 pv c2c4
info depth 3 multipv 2 score cp 80 lowerbound nodes 90 pv g2g3
info depth 3 multipv 2 score cp 70 pv c2c4
info depth 2 multipv 2 score cp 60 pv d2d4
info score
bestmove c2c4 ponder e7e5`)
	request := firstMove()
	request.Lines = 2
	analysis, err := u.Search(t.Context(), request)
	if got, want := fmt.Sprint(analysis), "{c2c4 [{[e2e4 e7e5] #3 2} {[d2d4] -0.20 2}] 90 Fake 1.0 0s}"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestRefusedRequestsLeaveTheEngineRunning(t *testing.T) {
	u, _ := mustStartFake(t, "bare")
	limits := Limits{Depth: 1}
	for want, request := range map[string]Request{
		"no position":   {Limits: limits},
		"needs a limit": {Line: firstMove().Line},
		"negative":      {Line: firstMove().Line, Limits: Limits{Nodes: -1}},
		"no legal move": {Line: lineOf(t, chess.StartFEN, chess.Standard, "f3", "e5", "g4", "Qh4"), Limits: limits},
		"Chess960":      {Line: lineOf(t, chess.StartFEN, chess.Chess960), Limits: limits},
	} {
		if _, err := u.Search(t.Context(), request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if analysis, err := u.Search(t.Context(), firstMove()); err != nil || analysis.Best.String() != "e2e4" {
		t.Errorf("got %v, %v", analysis, err)
	}
}

func TestPositionsCarryTheMovesThatCanRepeat(t *testing.T) {
	for moves, want := range map[string]string{
		"e4 Nf6 Nc3": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 moves g8f6 b1c3",
		"Nf3 -- Ng1": "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - 2 2 moves f3g1",
	} {
		if got := positionCommand(lineOf(t, chess.StartFEN, chess.Standard, strings.Fields(moves)...)); got != "position fen "+want {
			t.Errorf("%s: %s", moves, got)
		}
	}
}

func TestScoresAreOrdered(t *testing.T) {
	rising := []Score{MateIn(0), MateIn(-1), MateIn(-9), Advantage(-1 << 30), {}, Advantage(125), MateIn(9), MateIn(1)}
	if got, want := fmt.Sprint(rising), "[#0 #-1 #-9 -1000.00 +0.00 +1.25 #9 #1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i, score := range rising[1:] {
		if score.Compare(rising[i]) <= 0 || score.Negate().Compare(rising[i].Negate()) >= 0 {
			t.Errorf("%v does not beat %v", score, rising[i])
		}
	}
	if got := MateIn(-3).Centipawns(1000); got != -1000 {
		t.Errorf("being mated counts as %d", got)
	}
}

func TestStockfish(t *testing.T) {
	path, err := Find()
	if err != nil {
		t.Skip(err)
	}
	u, err := StartUCI(t.Context(), path, UCIOptions{Threads: 1, HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer u.Close()
	for want, line := range map[string]chess.Line{
		"Qh4#":   lineOf(t, chess.StartFEN, chess.Standard, "f3", "e5", "g4"),
		"O-O-O#": lineOf(t, "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1", chess.Chess960),
	} {
		request := Request{Line: line, Limits: Limits{Nodes: 5000}, Lines: 2, Fresh: true}
		analysis, err := u.Search(t.Context(), request)
		if err != nil || len(analysis.Lines) != 2 || analysis.Lines[0].Score != MateIn(1) || line.Position().SAN(analysis.Best) != want {
			t.Errorf("got %v, %v; want %s", analysis, err, want)
		}
		if again, _ := u.Search(t.Context(), request); fmt.Sprint(again.Lines) != fmt.Sprint(analysis.Lines) {
			t.Errorf("a fresh search gave %v, then %v", analysis, again)
		}
	}
}

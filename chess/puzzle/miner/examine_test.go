package miner

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/material"
)

// verdict is what a scripted engine says of one position: its line in SAN, the line's
// score, and the score of some other move.
type verdict struct {
	line        string
	best, rival engine.Score
}

// scripted answers by how many moves the solver has made. Deep searches get the deep
// verdicts, where there are any.
type scripted struct {
	start         chess.Position
	shallow, deep []verdict
	oneLine       bool
}

func (scripted) Name() string { return "Script" }
func (scripted) Close() error { return nil }

func (s scripted) Search(_ context.Context, r engine.Request) (engine.Analysis, error) {
	verdicts, position := s.shallow, r.Line.Position()
	if s.deep != nil && r.Limits.Nodes >= DefaultNodes {
		verdicts = s.deep
	}
	v := verdicts[position.MoveNumber()-s.start.MoveNumber()]
	best := engine.Variation{Score: v.best}
	for text := range strings.FieldsSeq(v.line) {
		move, err := position.ParseSAN(text)
		if err != nil {
			return engine.Analysis{}, err
		}
		best.Moves, position = append(best.Moves, move), after(position, move)
	}
	analysis := engine.Analysis{Best: best.Moves[0], Lines: []engine.Variation{best}}
	if !s.oneLine {
		others := slices.DeleteFunc(r.Line.Position().LegalMoves(), func(m chess.Move) bool { return m == analysis.Best })
		analysis.Lines = append(analysis.Lines, engine.Variation{Moves: others[:1], Score: v.rival})
	}
	return analysis, nil
}

const (
	forkFEN = "1r2k3/p7/8/3N4/8/8/6PP/6K1 b - - 0 1"
	mateFEN = "3r2k1/5ppp/8/8/8/8/r3R3/4R1K1 b - - 0 1"
)

var (
	won, level = engine.Advantage(500), engine.Score{}
	fork       = []verdict{{"Nc7 Kd7 Nxa8", won, level}, {"Nxa8 Kc6 h4", won, level}}
)

// blundered returns the line of one move.
func blundered(t *testing.T, fen, move string) chess.Line {
	line, err := puzzleOf(t, fen, move).Line()
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestExamine(t *testing.T) {
	for _, c := range []struct {
		name, fen, setup string
		shallow, deep    []verdict
		want             string
	}{
		{"a fork ends with the capture", forkFEN, "Ra8", fork, nil, "Nc7 Kd7 Nxa8"},
		{"a mate in one needs no search", "6k1/1p3ppp/8/8/8/8/8/R5K1 b - - 0 1", "b6", nil, nil, "Ra8"},
		{"a mate by a side far ahead", "6k1/1p3ppp/8/8/8/8/8/RQ4K1 b - - 0 1", "b6", nil, nil, ""},
		{"a mate to the end", mateFEN, "Ra3", []verdict{{"Re8 Rxe8 Rxe8", engine.MateIn(2), level}}, nil, "Re8 Rxe8 Rxe8"},
		{"a reply that is not the best defence", mateFEN, "Ra3", []verdict{{"Re8 Rxe8 Rxe8", engine.MateIn(3), level}}, nil, ""},
		{"a small edge", forkFEN, "Ra8", []verdict{{"Nc7 Kd7", engine.Advantage(winning), level}}, nil, ""},
		{"two first moves win", forkFEN, "Ra8", []verdict{{"Nc7 Kd7", won, won}}, nil, ""},
		{"two last moves win", forkFEN, "Ra8", []verdict{fork[0], {"Nxa8", won, won}}, nil, ""},
		{"a rival shows only at depth", forkFEN, "Ra8", fork, []verdict{{"Nc7 Kd7", won, engine.Advantage(clearlyShort)}}, ""},
		{"the piece is won back", forkFEN, "Ra8", fork, []verdict{fork[0], {"Nxa8 Kc8 Nb6 axb6 h4", won, level}, {"Nb6", won, won}}, ""},
		{"a recapture", "4k3/8/8/5r2/5N2/8/8/4KR2 b - - 0 1", "Rxf4", []verdict{{"Rxf4", won, level}}, nil, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			line := blundered(t, c.fen, c.setup)
			p, found, err := Examine(t.Context(), scripted{start: line.Position(), shallow: c.shallow, deep: c.deep}, line, Options{})
			if err != nil || found != (c.want != "") {
				t.Fatalf("got %v, %v, %v; want %q", p.Solution, found, err, c.want)
			}
			if !found {
				return
			}
			want := puzzleOf(t, c.fen, c.setup+" "+c.want)
			if p.Before != want.Before || p.Setup != want.Setup || !slices.Equal(p.Solution, want.Solution) || !p.Estimated {
				t.Errorf("got %+v, want %+v", p, want)
			}
		})
	}
}

func TestAnEngineWithOneLineIsRefused(t *testing.T) {
	line := blundered(t, forkFEN, "Ra8")
	if _, _, err := Examine(t.Context(), scripted{start: line.Position(), shallow: fork, oneLine: true}, line, Options{}); !errors.Is(err, ErrOneLine) {
		t.Errorf("got %v", err)
	}
}

func TestVerify(t *testing.T) {
	p := puzzleOf(t, forkFEN, "Ra8 Nc7 Kd7 Nxa8")
	if err := Verify(t.Context(), scripted{start: p.Position(), shallow: fork}, p, Options{}); err != nil {
		t.Error(err)
	}
	for want, last := range map[string]verdict{
		"Nxa8 is worse than h4": {"h4", won, level},
		"Nxa8 does not win":     {"Nxa8", engine.Advantage(winning - 1), level},
		"wins, but so does":     {"Nxa8", won, engine.Advantage(winning)},
	} {
		err := Verify(t.Context(), scripted{start: p.Position(), shallow: []verdict{fork[0], last}}, p, Options{})
		if !errors.Is(err, ErrUnsound) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	p = puzzleOf(t, mateFEN, "Ra3 Re8 Rxe8 Rxe8")
	if err := Verify(t.Context(), scripted{start: p.Position(), shallow: []verdict{{"Re8", engine.MateIn(4), level}}}, p, Options{}); !errors.Is(err, ErrUnsound) {
		t.Errorf("a mate in two that takes four: %v", err)
	}
}

func TestADetourSpoilsAPuzzle(t *testing.T) {
	const fen = "8/4R3/4Rp1p/P7/4P1P1/7P/1P1nkr2/6K1 b - - 1 45"
	line := chess.NewLine(puzzleOf(t, fen, "Nf3").Before)
	e := scripted{start: line.Position(), shallow: []verdict{{"Nf3 Kh1 Rh2", engine.MateIn(2), level}}}
	// The engine misses that Rf1+ Kg2 Rf2+ Kg1 keeps the mate in hand.
	if p, found, err := Examine(t.Context(), e, line, Options{}); found || err != nil {
		t.Errorf("got %v, %v", p.Solution, err)
	}
	if _, found, _ := examine(t.Context(), e, line, Options{}, func(puzzle.Puzzle) bool { return true }); !found {
		t.Error("the position fails for another reason")
	}
}

func TestRefute(t *testing.T) {
	for _, c := range []struct {
		fen, reply string
		kind       kind
	}{
		{"4k3/8/8/8/7n/8/8/4K2R w - -", "Rxh4", hangingPiece},
		{"6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Ra8#", mateInOne},
		{"r6k/6pp/7N/8/8/1Q6/8/6K1 w - -", "Qg8+", mateInTwo},
		{"r3k3/8/8/3N4/8/8/7P/6K1 w - -", "Nc7+", shortTactic},
		{"6k1/6p1/3q4/4N3/8/8/PPP5/1K5R w - -", "Rh8+", longTactic},
		{"r6k/6pp/8/6N1/8/1Q6/8/6K1 w - -", "Nf7+", longMate},
		{chess.StartFEN, "--", longTactic},
	} {
		position, err := chess.ParseFEN(c.fen, chess.Standard)
		if err != nil {
			t.Fatal(err)
		}
		if reply, kind := refute(position, max(material.Lead(position, chess.White), 0)+plainGain, true); position.SAN(reply) != c.reply || kind != c.kind {
			t.Errorf("%s: got %s of kind %d, want %s of kind %d", c.fen, position.SAN(reply), kind, c.reply, c.kind)
		}
	}
}

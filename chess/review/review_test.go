package review

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/pgn"
)

const scholarsMate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 $1 $22 {Develops. [%eval 0.1] [%clk 0:04:00]} 4. Qxf7# *"

var quick = Options{Limits: engine.Limits{Nodes: 4000}}

func read(t *testing.T, text string) pgn.Game {
	t.Helper()
	game, err := pgn.NewReader(strings.NewReader(text)).Next()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func written(t *testing.T, game pgn.Game) string {
	t.Helper()
	var text strings.Builder
	if err := pgn.Write(&text, game); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// reviewOf goes by way of JSON, as a kept review does.
func reviewOf(t *testing.T, e engine.Engine, game chess.Line) Review {
	t.Helper()
	record, err := Analyze(t.Context(), e, game, quick)
	if err != nil {
		t.Fatal(err)
	}
	var kept Record
	data, _ := json.Marshal(record)
	if err := json.Unmarshal(data, &kept); err != nil || !reflect.DeepEqual(kept, record) || len(data) > 100+45*game.Len() {
		t.Fatalf("kept as %s: %v", data, err)
	}
	r, err := New(game, kept)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestAGameThatEndsInMate(t *testing.T) {
	engines := map[string]engine.PoolOptions{"Pawnpost": {}}
	if path, err := engine.Find(); err == nil {
		engines["Stockfish"] = engine.PoolOptions{Path: path}
	}
	for name, options := range engines {
		pool := engine.NewPool(options)
		defer pool.Close()
		r := reviewOf(t, pool, read(t, scholarsMate).Line)
		white, black, worst := r.Sides[chess.White], r.Sides[chess.Black], r.TurningPoints(1)
		if !strings.HasPrefix(r.Engine, name) || white.Moves != 4 || white.Blunders != 0 || black.Blunders != 1 || white.Accuracy < black.Accuracy+20 {
			t.Errorf("%s found %+v", r.Engine, r.Sides)
		}
		if len(worst) != 1 || worst[0].Ply != 6 || !worst[0].AllowedMate() || worst[0].BestLine.Len() < 2 {
			t.Errorf("%s: the turning points are %+v", name, worst)
		}
		if len(r.WinChances) != 8 || !near(r.WinChances[6], 97.54) || !near(r.WinChances[7], 97.54) {
			t.Errorf("%s: the chances are %v", name, r.WinChances)
		}
	}
}

func TestEverythingFollowsFromTheRecord(t *testing.T) {
	game := read(t, "1. e4 e5 2. Nf3 Nc6 3. Bb5 *").Line
	r, err := New(game, Record{Engine: "Any", Positions: []Evaluation{
		{Best: "d2d4"}, {Centipawns: 60, Best: "c7c5 g1f3"}, {Centipawns: 300, Best: "g1f3"},
		{Best: "d7d6"}, {Centipawns: 120, Best: "f1c4"}, {Centipawns: -120},
	}})
	if err != nil {
		t.Fatal(err)
	}
	var verdicts, plies []string
	for _, move := range r.Moves {
		verdicts = append(verdicts, move.Verdict.String())
	}
	for _, move := range r.TurningPoints(2) {
		plies = append(plies, fmt.Sprint(move.Ply, move.Played, move.Best))
	}
	got := fmt.Sprintf("%v %v %.0f", verdicts, plies, r.WinChances)
	if want := "[inaccuracy blunder fine mistake fine] [2 e7e5 c7c5 4 b8c6 d7d6] [50 44 75 50 61 61]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if black := r.Sides[chess.Black]; black.Mistakes != 1 || black.Blunders != 1 || r.Sides[chess.White].Inaccuracies != 1 {
		t.Errorf("the sides are %+v", r.Sides)
	}
}

func TestAnnotationKeepsNotesAndCanBeRepeated(t *testing.T) {
	source := read(t, `[White "Ada"] `+scholarsMate)
	r := reviewOf(t, engine.BuiltIn{}, source.Line)
	once := written(t, r.Annotate(source))
	flat := strings.Join(strings.Fields(once), " ")
	for _, want := range []string{
		`[White "Ada"]`, `[Annotator "Pawnpost engine"]`, "Nf6 $4 $22", "[%eval #1] Blunder: it allows a forced mate.",
		"was best. Develops.", "[%clk 0:04:00]", "(3... ", "Qxf7# 1-0",
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("no %q in\n%s", want, once)
		}
	}
	if twice := written(t, r.Annotate(read(t, once))); twice != once {
		t.Errorf("annotated again:\n%s", twice)
	}
}

func TestUnusualGames(t *testing.T) {
	const lone = `[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] `
	var all strings.Builder
	for text, want := range map[string]string{
		scholarsMate:    "Nf6 $4",
		lone + "1. Qg6": "Qg6 $4 { [%eval 0.00] Blunder: it misses a forced mate. Qg7# was best. Missed mate in one: Qg7#. } (1. Qg7#) 1/2-1/2",
		lone + "1. Qg2 Kh7 2. Qg1 Kh8 3. Qg2 Kh7 4. Qg1 Kh8":                              "Kh8 { [%eval 0.00] }",
		`[FEN "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 30"] 30... Ra1#`:                           "30... Ra1# 0-1",
		`[Variant "Chess960"] [FEN "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1"] 1. Ra2 Kd7 0-1`: "(1. O-O-O#)",
		strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 6) + "e4":                                      "13. e4",
	} {
		source := read(t, text)
		annotated := written(t, reviewOf(t, engine.BuiltIn{}, source.Line).Annotate(source))
		if !strings.Contains(strings.Join(strings.Fields(annotated), " "), want) || !read(t, annotated).Line.Equal(source.Line) {
			t.Errorf("no %q in\n%s", want, annotated)
		}
		all.WriteString(annotated)
	}
	t.Run("pgn-extract", func(t *testing.T) {
		path, err := exec.LookPath("pgn-extract")
		if err != nil {
			if path, err = exec.LookPath("/usr/games/pgn-extract"); err != nil {
				t.Skip("pgn-extract is not installed")
			}
		}
		var complaints strings.Builder
		cmd := exec.Command(path, "--quiet")
		cmd.Stdin, cmd.Stderr = strings.NewReader(all.String()), &complaints
		if out, err := cmd.Output(); err != nil || complaints.Len() > 0 || strings.Count(string(out), "[Event ") != 6 {
			t.Errorf("%v: %s\n%s", err, &complaints, out)
		}
	})
}

func TestRefusals(t *testing.T) {
	longest := strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", MaxPlies/4)
	for text, want := range map[string]error{`[White "Ada"] *`: ErrNoMoves, "1. e4 -- 2. d4": ErrNullMove, longest + "e4": ErrTooLong, longest: nil} {
		if _, err := Analyze(t.Context(), engine.BuiltIn{}, read(t, text).Line, Options{Limits: engine.Limits{Nodes: 1}}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	for _, positions := range [][]Evaluation{nil, {{}, {}}, {{Best: "e2e5"}, {}}, {{Best: "e2e4"}, {}, {}}} {
		if _, err := New(read(t, "1. e4").Line, Record{Positions: positions}); !errors.Is(err, ErrMismatch) {
			t.Errorf("%v: got %v", positions, err)
		}
	}
}

func TestProgressAndCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reports []string
	options := quick
	options.Progress = func(done, total int) {
		if reports = append(reports, fmt.Sprint(done, "/", total)); done == 3 {
			cancel()
		}
	}
	if _, err := Analyze(ctx, engine.BuiltIn{}, read(t, scholarsMate).Line, options); !errors.Is(err, context.Canceled) || fmt.Sprint(reports) != "[1/8 2/8 3/8]" {
		t.Errorf("got %v after %v", err, reports)
	}
}

func TestGivenMovesAreNobodys(t *testing.T) {
	pool := engine.NewPool(engine.PoolOptions{})
	defer pool.Close()
	whole := reviewOf(t, pool, read(t, "1. f3 e5 2. g4 Nc6 3. a3 a6 *").Line)
	continued := whole.Continued(4)
	for side, s := range continued.Sides {
		if s.Moves != 1 || s.Blunders != 1 || whole.Sides[side].Blunders != 2 {
			t.Errorf("%v has %+v after the given moves, and %+v in all", chess.Color(side), s, whole.Sides[side])
		}
	}
	given, own, _ := strings.Cut(strings.Join(strings.Fields(written(t, continued.Annotate(pgn.Game{}))), " "), "3. a3")
	for _, blame := range []string{"Blunder", "Missed mate"} {
		if strings.Contains(given, blame) || !strings.Contains(own, blame) {
			t.Errorf("%q belongs only after 3. a3:\n%s\n%s", blame, given, own)
		}
	}
}

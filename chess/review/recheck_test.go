package review

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

const lostEnding = `1... Kd5 2. Qc3 Ke4 3. Ke2 Kd5 4. Kf3 Kd6 5. Ke4 Ke6 6. Qc7 Kf6 7. Qd7 Kg5 8. Qe6 Kh5 9. Kf4 Kh4
10. Qe2 Kh3 11. Kf3 Kh4 12. Qe5 Kh3 13. Qg3# 1-0`

func withEachEngine(t *testing.T, test func(*testing.T, engine.Engine)) {
	t.Run("built in", func(t *testing.T) { test(t, engine.BuiltIn{}) })
	t.Run("Stockfish", func(t *testing.T) {
		path, err := engine.Find()
		if err != nil {
			t.Skip(err)
		}
		pool := engine.NewPool(engine.PoolOptions{Path: path})
		defer pool.Close()
		test(t, pool)
	})
}

func TestAMateThatComesIntoViewIsNoError(t *testing.T) {
	withEachEngine(t, func(t *testing.T, e engine.Engine) {
		for name, text := range map[string]string{
			"queen":               `[FEN "8/8/8/4k3/8/8/8/Q3K3 b - - 0 1"] ` + lostEnding,
			"queen against pawns": `[FEN "8/p7/P7/4k3/8/8/8/Q3K3 b - - 0 1"] ` + lostEnding,
			"pawn":                `[FEN "8/4PK2/3k4/8/8/8/8/8 b - - 0 10"] 10... Kd5 11. e8=Q Kd4 12. Qe6`,
			"rook":                `[FEN "8/8/4k3/8/4K3/8/8/R7 w - - 0 1"] 1. Ra6+ Kd7 2. Ke5 Kc7 3. Kd5 Kb7 4. Rh6 Kc7 5. Rg6 Kb7 6. Kc5 Ka7 7. Rg7+ Ka6 8. Rh7 Ka5 9. Ra7#`,
		} {
			game := read(t, text).Line
			record, err := Analyze(t.Context(), e, game, Options{Limits: engine.Limits{Nodes: 50_000}})
			if err != nil {
				t.Fatal(err)
			}
			r, err := New(game, record)
			if err != nil || r.NeedsRecheck() {
				t.Fatalf("%s: needs a second search, or %v", name, err)
			}
			for _, m := range r.TurningPoints(game.Len()) {
				t.Errorf("%s: ply %d is marked as %s, from %s to %s", name, m.Ply, m.Verdict, m.Before, m.After)
			}
		}
	})
}

func TestTrueErrorsInWonEndingsAreMarked(t *testing.T) {
	withEachEngine(t, func(t *testing.T, e engine.Engine) {
		for name, text := range map[string]string{
			"stalemating":          `[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg6`,
			"giving up the queen":  `[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg8+`,
			"giving up the pawn":   `[FEN "8/4PK2/3k4/8/8/8/8/8 w - - 0 1"] 1. Kg6`,
			"not taking the queen": `[FEN "8/8/8/3k4/3Q4/8/8/K7 b - - 0 1"] 1... Ke6`,
		} {
			if got := reviewOf(t, e, read(t, text).Line).Moves[0].Verdict; got != Blunder {
				t.Errorf("%s is %s", name, got)
			}
		}
	})
}

func TestAWonPawnEndingHasNoErrorsWhereOnlyTheScoreSwings(t *testing.T) {
	r, err := New(read(t, `[FEN "8/4PK2/3k4/8/8/8/8/8 b - - 0 10"] 10... Kd5 11. e8=Q`).Line, Record{Positions: []Evaluation{
		{Centipawns: -660, Best: "d6e5"}, {Centipawns: 1500, Best: "f7f6"}, {Centipawns: -660, Best: "d5d4"},
	}})
	if err != nil || len(r.TurningPoints(2)) > 0 {
		t.Errorf("%+v, %v", r.Sides, err)
	}
}

func TestARecordWithoutFindings(t *testing.T) {
	for fen, doubtful := range map[string]bool{"8/8/8/8/4k3/2Q5/4K3/8": false, "8/p7/P7/8/4k3/2Q5/4K3/8": true} {
		r, err := New(read(t, `[FEN "`+fen+` b - - 0 3"] 3... Kd5`).Line,
			Record{Positions: []Evaluation{{Centipawns: -725, Best: "e4f4"}, {Mate: 16, Best: "e2f3"}}})
		if err != nil || r.NeedsRecheck() != doubtful || (r.Sides[chess.Black].Mistakes == 1) != doubtful {
			t.Errorf("%s: %+v, %v", fen, r.Sides, err)
		}
	}
}

func TestAMateInOneThatWasPassedOverIsMentioned(t *testing.T) {
	withEachEngine(t, func(t *testing.T, e engine.Engine) {
		source := read(t, `[FEN "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"] 1. Qg2 Kh7 2. Qg7#`)
		r := reviewOf(t, e, source.Line)
		once := written(t, r.Annotate(source))
		flat := strings.Join(strings.Fields(once), " ")
		if r.Moves[0].Verdict != Fine || strings.Count(flat, "mate in one") != 1 || !strings.Contains(flat, "Missed mate in one: Qg7#. } 1... Kh7") {
			t.Errorf("the move is %s, in\n%s", r.Moves[0].Verdict, once)
		}
		if twice := written(t, r.Annotate(read(t, once))); twice != once {
			t.Errorf("annotated again:\n%s", twice)
		}
	})
}

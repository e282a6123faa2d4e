package starter

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/minedcsv"
	"pawnpost/chess/puzzle/miner"
)

var (
	update = flag.Bool("update", false, "rewrite the ratings and themes in puzzles.csv")
	seed   = flag.Uint64("sample-seed", 0, "search the sample of this seed more deeply")
	size   = flag.Int("sample-size", 200, "how many puzzles are in the sample")
	nodes  = flag.Int64("sample-nodes", 5*miner.DefaultNodes, "the search for each move in the sample")
)

func load(t *testing.T) []puzzle.Puzzle {
	puzzles, err := Puzzles()
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

func TestEveryPuzzleIsLegalAndDistinct(t *testing.T) {
	ids, positions := map[puzzle.ID]bool{}, map[chess.Key]bool{}
	for _, p := range load(t) {
		if err := p.Validate(); err != nil || !p.Estimated || p.Setup == chess.NoMove {
			t.Fatalf("%+v: %v", p, err)
		}
		if line, _ := p.Line(); p.Has("mate") != (line.Outcome().Ending == chess.Checkmate) {
			t.Errorf("%s has the themes %s, but ends in %s", p.ID, p.Themes, line.Position())
		}
		if ids[p.ID] || positions[p.Position().Key()] {
			t.Errorf("%s is there twice", p.ID)
		}
		ids[p.ID], positions[p.Position().Key()] = true, true
	}
}

func TestTheSetIsLargeAndVaried(t *testing.T) {
	puzzles, themes, bands := load(t), map[puzzle.Theme]int{}, map[int]int{}
	for _, p := range puzzles {
		bands[p.Rating/400*400]++
		for _, theme := range p.Themes {
			themes[theme]++
		}
	}
	t.Log(len(puzzles), "puzzles", bands, themes)
	if len(puzzles) < 1000 {
		t.Errorf("only %d puzzles", len(puzzles))
	}
	for _, theme := range []puzzle.Theme{"mateIn1", "mateIn2", "mateIn3", "fork", "pin", "skewer", "sacrifice", "opening", "middlegame", "endgame"} {
		if themes[theme] < 10 {
			t.Errorf("only %d puzzles with %s", themes[theme], theme)
		}
	}
	for _, band := range []int{400, 800, 1200, 1600} {
		if bands[band] < 20 {
			t.Errorf("only %d puzzles from %d; there are %v", bands[band], band, slices.Sorted(maps.Keys(bands)))
		}
	}
}

func TestRatingsAndThemesAreCurrent(t *testing.T) {
	current := minedcsv.Header
	for _, p := range load(t) {
		p.Rating, p.Themes = 0, nil
		current += minedcsv.Row(miner.Classify(p))
	}
	if *update {
		if err := os.WriteFile("puzzles.csv", []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if current != file {
		t.Error("the classifier has changed: run this test with -update")
	}
}

func TestASampleHoldsAtGreaterDepth(t *testing.T) {
	if *seed == 0 {
		t.Skip("takes minutes; runs with -sample-seed")
	}
	path, err := engine.Find()
	if err != nil {
		t.Fatal(err)
	}
	e, err := engine.StartUCI(t.Context(), path, engine.UCIOptions{Threads: 1, HashMB: 16})
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	// A mate in one is proved by the rules, and would only flatter the result.
	puzzles := slices.DeleteFunc(load(t), func(p puzzle.Puzzle) bool { return p.Has("mateIn1") })
	sample, held := rand.New(rand.NewPCG(*seed, 0)).Perm(len(puzzles))[:min(*size, len(puzzles))], 0
	for _, i := range sample {
		switch err := miner.Verify(t.Context(), e, puzzles[i], miner.Options{Nodes: *nodes}); {
		case err == nil:
			held++
		case errors.Is(err, miner.ErrUnsound):
			t.Log(puzzles[i].ID, err)
		default:
			t.Fatal(err)
		}
	}
	t.Logf("%d of %d hold with %s at %d nodes a move", held, len(sample), e.Name(), *nodes)
	if held*100 < len(sample)*99 {
		t.Error("fewer than 99% hold")
	}
}

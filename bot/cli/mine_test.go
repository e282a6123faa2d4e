package cli

import (
	"context"
	"strings"
	"testing"

	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle/starter"
)

func TestMineRefusesWrongUse(t *testing.T) {
	t.Chdir(t.TempDir())
	pawnpost(t, "puzzles", "mine").fails(exitMisuse, "<file>")
	pawnpost(t, "puzzles", "mine", "a.csv", "--count=0").fails(exitMisuse, "--count must be from 1")
	pawnpost(t, "puzzles", "mine", "a.csv", "--nodes=5").fails(exitMisuse, "--nodes must be from 10000")
	pawnpost(t, "puzzles", "mine", "a.csv", "--engine=./absent").fails(exitFailure, "cannot start the engine")
	wantFiles(t, ".")
}

// cancelOnWrite interrupts a command at its first word.
type cancelOnWrite struct {
	strings.Builder
	cancel context.CancelFunc
}

func (c *cancelOnWrite) Write(text []byte) (int, error) {
	c.cancel()
	return c.Builder.Write(text)
}

func TestMineResumesAndRemakesTheStarterSet(t *testing.T) {
	if _, err := engine.Find(); err != nil || testing.Short() {
		t.Skip("needs Stockfish, and no -short: ", err)
	}
	t.Chdir(t.TempDir())
	args := []string{"puzzles", "mine", "a.csv", "--count=1"}
	ctx, cancel := context.WithCancel(t.Context())
	output := &cancelOnWrite{cancel: cancel}
	if code := execute(ctx, args, &process{stdout: output, stderr: output}); code != exitFailure || !strings.Contains(output.String(), "run the same command") {
		t.Errorf("an interrupted run: exit %d, %q", code, output.String())
	}
	mined := pawnpost(t, args...)
	if mined.code != exitOK || mined.stdout != "Puzzles in a.csv: 1 (1 new)\n" || !strings.Contains(mined.stderr, "0 of 1 puzzles") {
		t.Fatalf("got %+v", mined)
	}
	pawnpost(t, args...).prints("1 (0 new)")

	if !strings.Contains(mined.stderr, "Stockfish 15.1:") {
		return // Another version plays other games.
	}
	puzzles, err := starter.Puzzles()
	if err != nil {
		t.Fatal(err)
	}
	if want := string(puzzles[0].ID) + "," + puzzles[0].Before.FEN(); !strings.Contains(read(t, "a.csv"), want) {
		t.Errorf("got %s, want the first starter puzzle, %s", read(t, "a.csv"), want)
	}
}

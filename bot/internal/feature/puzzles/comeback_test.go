package puzzles

import (
	"strconv"
	"testing"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
)

func TestOnlyTheLatestFailuresAreKept(t *testing.T) {
	var failed failures
	for i := range 1000 {
		failed.fail(puzzle.ID(strconv.Itoa(i)), time.Time{})
	}
	if len(failed.Waiting) != keptFailed || failed.of("950") == nil || failed.of("949") != nil {
		t.Errorf("kept %v", failed.Waiting)
	}
}

func TestPausesGrowOnceForEachGo(t *testing.T) {
	var failed failures
	var now time.Time
	for _, want := range []time.Duration{3 * game.Day, 7 * game.Day, 14 * game.Day, 14 * game.Day} {
		failed.fail("one", now)
		failed.fail("one", now)
		w := failed.of("one")
		if got := w.Due.Sub(now); got != want || len(failed.Waiting) != 1 {
			t.Fatalf("it waits %v, want %v", got, want)
		}
		now, w.Back = w.Due, true
	}
}

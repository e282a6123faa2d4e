package review

import (
	"fmt"
	"math"
	"testing"

	"pawnpost/chess/engine"
)

func near(got, want Percent) bool { return math.Abs(float64(got-want)) < 0.005 }

func TestCheckValues(t *testing.T) {
	cp := engine.Advantage
	for score, want := range map[engine.Score]Percent{
		cp(0): 50, cp(15): 51.38, cp(100): 59.10, cp(300): 75.11, cp(1000): 97.54, cp(5000): 97.54,
		cp(-100): 40.90, engine.MateIn(7): 97.54, engine.MateIn(0): 2.46,
	} {
		if got := WinChance(score); !near(got, want) {
			t.Errorf("%v wins %.3f%%, want %v", score, got, want)
		}
	}
	for drop, want := range map[Percent]Percent{-3: 100, 0: 100, 5: 80.82, 10: 64.58, 15: 51.52, 30: 25.77, 95: 0} {
		if got := MoveAccuracy(drop); !near(got, want) {
			t.Errorf("a drop of %v has accuracy %.3f, want %v", drop, got, want)
		}
	}
}

func TestJudge(t *testing.T) {
	cp, mate := engine.Advantage, engine.MateIn
	for _, c := range []struct {
		before, after engine.Score
		want          Verdict
	}{
		{cp(0), cp(-54), Fine}, {cp(0), cp(-55), Inaccuracy}, {cp(0), cp(-110), Inaccuracy}, {cp(0), cp(-111), Mistake},
		{cp(0), cp(-168), Mistake}, {cp(0), cp(-169), Blunder}, {cp(0), cp(900), Fine}, {cp(3000), cp(1000), Fine},
		{cp(2000), mate(-3), Blunder}, {cp(-700), mate(-3), Blunder}, {cp(-701), mate(-3), Mistake},
		{cp(-999), mate(-3), Mistake}, {cp(-1000), mate(-3), Inaccuracy},
		{mate(3), cp(700), Blunder}, {mate(3), cp(701), Mistake}, {mate(3), cp(999), Mistake}, {mate(3), cp(1000), Inaccuracy},
		{mate(1), mate(-1), Blunder}, {mate(1), mate(9), Fine}, {mate(-9), mate(-1), Fine}, {mate(1), mate(0).Negate(), Fine},
	} {
		if got := Judge(c.before, c.after); got != c.want {
			t.Errorf("%v to %v: got %v, want %v", c.before, c.after, got, c.want)
		}
	}
}

func TestGameAccuracy(t *testing.T) {
	if got := fmt.Sprint(sharpness([]Percent{50, 50, 40, 90})); got != "[0.5 5 12]" {
		t.Errorf("a short game's weights are %s", got)
	}
	// A spike is felt for as many moves as the window is long.
	for plies, window := range map[int]int{29: 2, 40: 4, 200: 8} {
		chances := make([]Percent, plies+1)
		chances[15] = 20
		felt := 0
		for i, weight := range sharpness(chances) {
			if weight > 0.5 && i >= 14 {
				felt++
			}
		}
		if felt != window {
			t.Errorf("%d plies: the window is %d, want %d", plies, felt, window)
		}
	}
	var a accuracy
	a.add(100, 1)
	a.add(25, 4)
	a.add(50, 5)
	if got := a.total(); !near(got, (300.0/7+45)/2) {
		t.Errorf("got %v", got)
	}
}

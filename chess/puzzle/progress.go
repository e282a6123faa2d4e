package puzzle

import (
	"cmp"
	"slices"
	"time"

	"pawnpost/chess/rating"
)

// A puzzle plays the part of an opponent with this deviation.
const (
	measuredDeviation  = 80
	estimatedDeviation = 250
)

// telling is how many tries of a theme it takes to say anything about it.
const telling = 3

// Progress is what someone's first attempts at puzzles add up to.
type Progress struct {
	Rating rating.Rating
	Tally
	// Run counts the latest puzzles solved in a row.
	Run, BestRun int
	// Themes is in order of name.
	Themes []ThemeTally
}

// Tally counts rated puzzles, and those solved without a wrong move.
type Tally struct{ Tried, Solved int }

// ThemeTally is the tally of the puzzles with one theme.
type ThemeTally struct {
	Theme Theme
	Tally
}

func (t Tally) with(solved bool) Tally {
	if t.Tried++; solved {
		t.Solved++
	}
	return t
}

// rate is drawn toward a half, so that 9 of 10 ranks above 3 of 3.
func (t Tally) rate() float64 { return float64(t.Solved+1) / float64(t.Tried+2) }

// Decided reports whether a first attempt has settled what it does to a rating:
// it is over, has had a wrong move, or is unrated by a hint.
func (a Attempt) Decided() bool { return a.Over() || a.Missed || a.Hinted }

// After returns the progress once a first attempt is decided, as a game between
// solver and puzzle. A hint leaves it as it was.
func (g Progress) After(p Puzzle, a Attempt, now time.Time) Progress {
	if a.Hinted || !a.Decided() {
		return g
	}
	won := a.Solved() && !a.Missed
	result := rating.Result{Opponent: rating.Rating{Value: float64(p.Rating), Deviation: measuredDeviation}}
	if p.Estimated {
		result.Opponent.Deviation = estimatedDeviation
	}
	if g.Run++; won {
		result.Score = rating.Win
	} else {
		g.Run = 0
	}
	g.Rating, g.Tally, g.BestRun = g.Rating.After(now, result), g.with(won), max(g.BestRun, g.Run)
	g.Themes = slices.Clone(g.Themes)
	for _, theme := range p.Themes {
		if !theme.IsMotif() {
			continue
		}
		i, found := slices.BinarySearchFunc(g.Themes, theme, func(t ThemeTally, theme Theme) int { return cmp.Compare(t.Theme, theme) })
		if !found {
			g.Themes = slices.Insert(g.Themes, i, ThemeTally{Theme: theme})
		}
		g.Themes[i].Tally = g.Themes[i].with(won)
	}
	return g
}

// Standouts returns up to so many themes at which the solver does better than they
// usually do, and as many at which they do worse, each with the clearest first.
func (g Progress) Standouts(most int) (strong, weak []ThemeTally) {
	for _, t := range g.Themes {
		switch lead := t.Solved*g.Tried - g.Solved*t.Tried; {
		case t.Tried < telling:
		case lead > 0 || t.Solved == t.Tried:
			strong = append(strong, t)
		case lead < 0 || t.Solved == 0:
			weak = append(weak, t)
		}
	}
	slices.SortStableFunc(strong, func(a, b ThemeTally) int { return cmp.Compare(b.rate(), a.rate()) })
	slices.SortStableFunc(weak, func(a, b ThemeTally) int { return cmp.Compare(a.rate(), b.rate()) })
	return strong[:min(len(strong), most)], weak[:min(len(weak), most)]
}

// Difficulty is how a puzzle should compare with its solver. Its value can be stored.
type Difficulty string

// The difficulties. Any other counts as Normal.
const (
	Easiest Difficulty = "easiest"
	Easier  Difficulty = "easier"
	Normal  Difficulty = "normal"
	Harder  Difficulty = "harder"
	Hardest Difficulty = "hardest"
)

// Target returns the rating of the puzzles that suit a solver.
func (g Progress) Target(d Difficulty) int {
	offset := map[Difficulty]int{Easiest: -600, Easier: -300, Harder: 300, Hardest: 600}[d]
	return min(max(g.Rating.Points()+offset, 0), MaxRating)
}

// Package rating measures playing strength with Glicko-2, on the scale and with
// the bounds that Lichess uses. It is pure: time is an argument.
package rating

import (
	"math"
	"time"
)

const (
	startValue      = 1500
	startVolatility = 0.09
	tau             = 0.75

	minValue      = 400
	minDeviation  = 45
	maxDeviation  = 500
	maxVolatility = 0.1
	// maxSwing is the most that one result gives or takes.
	maxSwing = 700

	provisionalDeviation = 110
	periodsPerDay        = 0.21436
)

// Rating is a strength and how well it is known. The zero value is a newcomer's.
type Rating struct {
	Value      float64
	Deviation  float64
	Volatility float64
	// Updated is the time of the latest result, from which the deviation grows.
	Updated time.Time
}

// Score is what a player got from a game.
type Score float64

// The scores.
const (
	Loss Score = 0
	Draw Score = 0.5
	Win  Score = 1
)

// Result is a score against an opponent, as they were rated before the game.
type Result struct {
	Opponent Rating
	Score    Score
}

// Points returns the rating as it is shown.
func (r Rating) Points() int { return int(math.Round(r.orStart().Value)) }

// Provisional reports whether the rating is still, or again, too uncertain to rely on.
func (r Rating) Provisional(now time.Time) bool { return r.deviationAt(now) >= provisionalDeviation }

// After returns the rating after results that came in together. Each moves it by 700 points at most.
func (r Rating) After(now time.Time, results ...Result) Rating {
	if len(results) == 0 {
		return r
	}
	aged := make([]Result, len(results))
	for i, result := range results {
		aged[i] = Result{Rating{Value: result.Opponent.orStart().Value, Deviation: result.Opponent.deviationAt(now)}, result.Score}
	}
	next := glicko(r.orStart(), aged, tau, r.idlePeriods(now))
	before, swing := r.orStart().Value, float64(maxSwing*len(results))
	return Rating{
		Value:      max(min(next.Value, before+swing), before-swing, minValue),
		Deviation:  min(max(next.Deviation, minDeviation), maxDeviation),
		Volatility: min(next.Volatility, maxVolatility),
		Updated:    now,
	}
}

// Corrected returns the rating as if an earlier result had led to right in place of wrong.
// That is exact if nothing has been rated since, and otherwise shifts it by the difference.
func (r Rating) Corrected(wrong, right Rating) Rating {
	if r.Value == wrong.Value && r.Deviation == wrong.Deviation {
		return right
	}
	r = r.orStart()
	r.Value = max(r.Value+right.orStart().Value-wrong.orStart().Value, minValue)
	return r
}

func (r Rating) orStart() Rating {
	if r.Deviation == 0 {
		return Rating{Value: startValue, Deviation: maxDeviation, Volatility: startVolatility}
	}
	return r
}

func (r Rating) idlePeriods(now time.Time) float64 {
	if r.Updated.IsZero() {
		return 0
	}
	return max(now.Sub(r.Updated).Hours(), 0) / 24 * periodsPerDay
}

func (r Rating) deviationAt(now time.Time) float64 {
	r = r.orStart()
	return min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(r.idlePeriods(now))), maxDeviation)
}

package rating

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var start = time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)

func against(value, deviation float64, score Score) Result {
	return Result{Rating{Value: value, Deviation: deviation}, score}
}

func TestGlickmansExample(t *testing.T) {
	got := glicko(Rating{Value: 1500, Deviation: 200, Volatility: 0.06},
		[]Result{against(1400, 30, Win), against(1550, 100, Loss), against(1700, 300, Loss)}, 0.5, 1)
	if math.Abs(got.Value-1464.05) > 0.005 || math.Abs(got.Deviation-151.52) > 0.005 || math.Abs(got.Volatility-0.059996) > 5e-7 {
		t.Errorf("got %+v, want 1464.05, 151.52 and 0.059996", got)
	}
}

func TestARatingSettlesWithPlayAndLoosensWithRest(t *testing.T) {
	var r Rating
	if r.Points() != 1500 || !r.Provisional(start) {
		t.Errorf("a newcomer has %d, provisional %v", r.Points(), r.Provisional(start))
	}
	for range 200 {
		r = r.After(start, against(1500, 60, Draw))
	}
	if r.Points() != 1500 || r.Deviation != minDeviation {
		t.Errorf("200 draws give %+v", r)
	}
	// From 45 to 110 takes (110² - 45²) / (173.7 × 0.09)² / 0.21436 = 192 days.
	r.Volatility = startVolatility
	if r.Provisional(start.AddDate(0, 0, 191)) || !r.Provisional(start.AddDate(0, 0, 193)) {
		t.Error("it does not turn provisional after 192 idle days")
	}
	win := against(1500, 60, Win)
	if fresh, rusty := r.After(start, win), r.After(start.AddDate(1, 0, 0), win); rusty.Value <= fresh.Value {
		t.Errorf("a win after a year gives %v, and at once %v", rusty.Value, fresh.Value)
	}
}

func TestOneResultMovesARatingBy700AtMost(t *testing.T) {
	fall, rise := Rating{}.After(start, against(600, 80, Loss)), Rating{}.After(start, against(2800, 45, Win))
	if fall.Points() != 800 || rise.Points() != 2200 {
		t.Errorf("upsets take a newcomer to %d and %d, want 800 and 2200", fall.Points(), rise.Points())
	}
}

func TestRatingsKeepTheirBoundsAndDirection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, now := Rating{}.orStart(), start
		for range rapid.IntRange(1, 60).Draw(t, "games") {
			now = now.AddDate(0, 0, rapid.IntRange(0, 2000).Draw(t, "days"))
			score := rapid.SampledFrom([]Score{Loss, Win}).Draw(t, "score")
			next := r.After(now, against(rapid.Float64Range(0, 4000).Draw(t, "value"), rapid.Float64Range(45, 500).Draw(t, "deviation"), score))
			bounded := next.Value >= minValue && next.Deviation >= minDeviation && next.Deviation <= maxDeviation &&
				next.Volatility > 0 && next.Volatility <= maxVolatility && math.Abs(float64(next.Points()-r.Points())) <= 700
			if !bounded || score == Win && next.Value < r.Value || score == Loss && next.Value > r.Value {
				t.Fatalf("%+v became %+v on a score of %v", r, next, score)
			}
			r = next
		}
	})
}

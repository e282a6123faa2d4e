package rush

import (
	"testing"
	"time"

	"pawnpost/chess/game"
)

func TestATimerSkipsOutages(t *testing.T) {
	at := func(second int) time.Time { return time.Unix(1e9+int64(second), 0) }
	for name, test := range map[string]struct {
		outages [][2]int
		// back is when the racer next acts, if they do.
		back, want int
	}{
		"none":                       {want: 180},
		"one before the start":       {outages: [][2]int{{-50, -1}}, want: 180},
		"one after the end":          {outages: [][2]int{{180, 200}}, want: 180},
		"a blink":                    {outages: [][2]int{{10, 12}}, want: 184},
		"a minute, and never back":   {outages: [][2]int{{10, 70}}, want: 270},
		"a minute, and back at once": {outages: [][2]int{{10, 70}}, back: 71, want: 241},
		"a minute, and back late":    {outages: [][2]int{{10, 70}}, back: 150, want: 270},
		"an answer in the midst":     {outages: [][2]int{{10, 70}}, back: 40, want: 270},
		"an answer before it":        {outages: [][2]int{{10, 70}}, back: 5, want: 270},
		"two that overlap":           {outages: [][2]int{{20, 70}, {10, 60}}, want: 270},
		"a second in the time given": {outages: [][2]int{{170, 175}, {185, 186}}, want: 192},
		"one across the start":       {outages: [][2]int{{-5, 5}}, want: 195},
	} {
		var outages []game.Span
		for _, o := range test.outages {
			outages = append(outages, game.Span{From: at(o[0]), Until: at(o[1])})
		}
		clock := timer{at(0), at(180)}
		if test.back != 0 {
			clock = clock.woundTo(game.Now{At: at(test.back), Outages: outages})
		}
		if got := clock.end(outages); !got.Equal(at(test.want)) {
			t.Errorf("%s: it runs out after %v, want %d s", name, got.Sub(at(0)), test.want)
		}
	}
}

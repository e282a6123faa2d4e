package clock

import (
	"testing"
	"time"
)

func TestACorrectedClockIsNeverAheadOfWhatItWasTold(t *testing.T) {
	const latency = 200 * time.Millisecond
	for _, behind := range []time.Duration{0, 3 * time.Minute, -3 * time.Minute, -10 * time.Second, time.Second} {
		machine := NewSimulated(time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC))
		c := &Corrected{Machine: machine}
		asked := machine.Now()
		machine.Advance(latency)
		stamp := machine.Now().Add(behind)
		machine.Advance(latency)
		c.Stamped(stamp, time.Millisecond, asked)
		want := behind - latency
		if behind == 0 {
			want = 0
		}
		if got := c.Behind(); got != want {
			t.Errorf("%v behind: after an answer, corrected by %v, want %v", behind, got, want)
		}
		c.Passed(machine.Now().Add(behind))
		c.Passed(machine.Now().Add(-time.Hour))
		if got := c.Now(); !got.Equal(machine.Now().Add(behind)) {
			t.Errorf("%v behind: after an event, corrected by %v", behind, c.Behind())
		}
	}
}

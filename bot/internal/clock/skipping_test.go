package clock

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSkippingCountsRealAndSkippedTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Skipping
		start := c.Now()
		var calls atomic.Int32
		want := func(elapsed time.Duration, called int32) {
			t.Helper()
			synctest.Wait()
			if got := c.Now().Sub(start); got != elapsed || calls.Load() != called {
				t.Errorf("got %d calls at %v, want %d at %v", calls.Load(), got, called, elapsed)
			}
		}
		c.AfterFunc(time.Hour, func() { calls.Add(1) })
		c.AfterFunc(3*time.Hour, func() { calls.Add(1) })
		stop := c.AfterFunc(time.Minute, func() { t.Error("a stopped timer called") })
		stop()

		c.SkipTo(start.Add(2 * time.Hour))
		want(2*time.Hour, 1)
		c.SkipTo(start)
		want(2*time.Hour, 1)
		time.Sleep(59 * time.Minute)
		want(179*time.Minute, 1)
		time.Sleep(time.Minute)
		want(3*time.Hour, 2)
		time.Sleep(5 * time.Hour)
		want(8*time.Hour, 2)
	})
}

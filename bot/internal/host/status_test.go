package host

import (
	"testing"
	"time"

	"pawnpost/storage"
)

func TestAStoreIsHungOnlyOnceAPulseIsOverdue(t *testing.T) {
	start := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	p := uptime{steady: true}
	p.load(storage.Shard{Alive: start.Add(-time.Hour)})
	want := func(when string, after time.Duration, hung bool) {
		t.Helper()
		if got := p.unsaved(start.Add(after)); got != hung {
			t.Errorf("%s: got %t, want %t", when, got, hung)
		}
	}
	want("not connected, when no pulse is saved", 0, false)
	p.setConnected(true, start)
	want("just connected", 30*time.Second, false)
	want("no pulse since connecting", 31*time.Second, true)
	p.adopt(storage.Shard{Alive: start.Add(time.Minute)}, 0)
	want("after a pulse", 90*time.Second, false)
	want("no pulse since that one", 91*time.Second, true)
}

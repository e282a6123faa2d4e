package clock

import (
	"sync"
	"time"
)

// Skipping is a clock that runs in real time and can also skip ahead. The zero
// value starts at the machine's time.
type Skipping struct {
	mu      sync.Mutex
	skipped time.Duration
	timers  map[*runningTimer]struct{}
}

type runningTimer struct {
	at   time.Time
	real *time.Timer
}

// Now implements Clock.
func (s *Skipping) Now() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now()
}

func (s *Skipping) now() time.Time { return System{}.Now().Add(s.skipped) }

// AfterFunc implements Clock. Skipped time counts towards d.
func (s *Skipping) AfterFunc(d time.Duration, f func()) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	timer := &runningTimer{at: s.now().Add(d)}
	timer.real = time.AfterFunc(d, func() {
		if s.cancel(timer) {
			f()
		}
	})
	if s.timers == nil {
		s.timers = map[*runningTimer]struct{}{}
	}
	s.timers[timer] = struct{}{}
	return func() { s.cancel(timer) }
}

// cancel reports true to its first caller only, so a timer that a skip resets
// just as it fires still calls once.
func (s *Skipping) cancel(timer *runningTimer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, pending := s.timers[timer]
	delete(s.timers, timer)
	timer.real.Stop()
	return pending
}

// SkipTo jumps ahead to t. The clock never goes back.
func (s *Skipping) SkipTo(t time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skipped += max(t.Sub(s.now()), 0)
	for timer := range s.timers {
		timer.real.Reset(timer.at.Sub(s.now()))
	}
}

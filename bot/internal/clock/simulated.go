package clock

import (
	"slices"
	"sync"
	"time"
)

// Simulated is a clock that moves only when told to.
type Simulated struct {
	mu     sync.Mutex
	now    time.Time
	alarms []*alarm
}

type alarm struct {
	at   time.Time
	ring func()
}

// NewSimulated returns a clock that stands at start.
func NewSimulated(start time.Time) *Simulated { return &Simulated{now: start.UTC()} }

// Now implements Clock.
func (s *Simulated) Now() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// AfterFunc implements Clock. f runs within Advance, even if d is not positive.
func (s *Simulated) AfterFunc(d time.Duration, f func()) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	set := &alarm{s.now.Add(d), f}
	s.alarms = append(s.alarms, set)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.alarms = slices.DeleteFunc(s.alarms, func(a *alarm) bool { return a == set })
	}
}

// Advance jumps ahead, and then makes the calls that are due, earliest first.
func (s *Simulated) Advance(d time.Duration) {
	s.mu.Lock()
	s.now = s.now.Add(d)
	slices.SortStableFunc(s.alarms, func(a, b *alarm) int { return a.at.Compare(b.at) })
	count := 0
	for count < len(s.alarms) && !s.alarms[count].at.After(s.now) {
		count++
	}
	due := slices.Clone(s.alarms[:count])
	s.alarms = slices.Delete(s.alarms, 0, count)
	s.mu.Unlock()
	for _, a := range due {
		a.ring()
	}
}

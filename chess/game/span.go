package game

import (
	"slices"
	"time"
)

// Span is a stretch of time. With a zero Until it has not ended.
type Span struct{ From, Until time.Time }

// Covers reports whether an instant lies in the span.
func (s Span) Covers(t time.Time) bool {
	return !s.From.IsZero() && !t.Before(s.From) && !s.endedBy(t)
}

func (s Span) endedBy(t time.Time) bool { return !s.Until.IsZero() && !s.Until.After(t) }

// Now is the time as a transition sees it.
type Now struct {
	// At is when the player acted. Deadlines are judged by it.
	At time.Time
	// Handled is when the host got to the action, if that was later. The next
	// player's clock does not start before it.
	Handled time.Time
	// Outages are the times when the host was away. They are charged to nobody.
	Outages []Span
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// stopwatch runs from an instant on, except during its stops, which may overlap.
type stopwatch struct {
	since time.Time
	stops []Span
}

func newStopwatch(since time.Time, stops []Span) stopwatch {
	stops = slices.DeleteFunc(stops, func(s Span) bool { return s.endedBy(since) })
	slices.SortFunc(stops, func(a, b Span) int { return a.From.Compare(b.From) })
	return stopwatch{since, stops}
}

// reading returns how long the watch has run by an instant.
func (w stopwatch) reading(at time.Time) time.Duration {
	var run time.Duration
	cursor := w.since
	for _, stop := range w.stops {
		if !stop.From.Before(at) {
			break
		}
		run += max(stop.From.Sub(cursor), 0)
		if stop.Until.IsZero() {
			return run
		}
		cursor = later(cursor, stop.Until)
	}
	return run + max(at.Sub(cursor), 0)
}

// reaches returns when the watch will have run for so long, unless an endless stop
// comes first.
func (w stopwatch) reaches(rest time.Duration) (time.Time, bool) {
	cursor := w.since
	for _, stop := range w.stops {
		gap := max(stop.From.Sub(cursor), 0)
		if gap > rest {
			break
		}
		if stop.Until.IsZero() {
			return time.Time{}, false
		}
		rest -= gap
		cursor = later(cursor, stop.Until)
	}
	return cursor.Add(rest), true
}

// Package clock is the bot's only source of game time, so that tests can run
// weeks of play in a moment.
package clock

import "time"

// Clock tells the time and calls back when some has passed.
type Clock interface {
	Now() time.Time
	// AfterFunc calls f once d has passed, unless stop is called first. f must
	// not block.
	AfterFunc(d time.Duration, f func()) (stop func())
}

// System is the machine's clock.
type System struct{}

// Now returns the wall time, which unlike the monotonic one counts a suspension.
func (System) Now() time.Time { return time.Now().UTC() }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, f func()) (stop func()) {
	timer := time.AfterFunc(d, f)
	return func() { timer.Stop() }
}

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

// Steady is a Clock that never jumps on purpose, so a jump means that the process was frozen.
type Steady interface {
	Clock
	NeverJumps()
}

// System is the machine's clock.
type System struct{}

// NeverJumps implements Steady.
func (System) NeverJumps() {}

// Now returns the wall time, which unlike the monotonic one counts a suspension.
func (System) Now() time.Time { return time.Now().UTC() }

// AfterFunc implements Clock.
func (System) AfterFunc(d time.Duration, f func()) (stop func()) {
	timer := time.AfterFunc(d, f)
	return func() { timer.Stop() }
}

package clock

import (
	"sync"
	"time"
)

// Corrected is a machine's clock, set to agree with the times that Discord has stamped.
// It is left alone for as long as those do not prove it wrong. Otherwise it takes the
// earliest time that they allow, so that nobody's time runs out too soon.
type Corrected struct {
	Machine Clock

	mu     sync.Mutex
	behind time.Duration
}

// Now implements Clock.
func (c *Corrected) Now() time.Time { return c.Machine.Now().Add(c.Behind()) }

// AfterFunc implements Clock.
func (c *Corrected) AfterFunc(d time.Duration, f func()) (stop func()) {
	return c.Machine.AfterFunc(d, f)
}

// Behind returns how far the machine's clock is behind Discord's. It is negative if ahead.
func (c *Corrected) Behind() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.behind
}

// Passed notes a time that Discord has stamped already.
func (c *Corrected) Passed(stamp time.Time) {
	least := stamp.Sub(c.Machine.Now())
	c.mu.Lock()
	defer c.mu.Unlock()
	c.behind = max(c.behind, least)
}

// Stamped notes a time that Discord has stamped, rounded down to a unit, since the machine's
// clock showed asked.
func (c *Corrected) Stamped(stamp time.Time, unit time.Duration, asked time.Time) {
	least, most := stamp.Sub(c.Machine.Now()), stamp.Add(unit).Sub(asked)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.behind < least || c.behind > most {
		c.behind = least
	}
}

// IsSteady reports whether a clock, or the one that it corrects, is [Steady].
func IsSteady(c Clock) bool {
	if corrected, is := c.(*Corrected); is {
		c = corrected.Machine
	}
	_, steady := c.(Steady)
	return steady
}

package game

import (
	"fmt"
	"strconv"
	"time"
)

// The range of time controls.
const (
	MinPerMove   = 10 * time.Second
	MaxPerMove   = 14 * Day
	MinLiveTime  = 30 * time.Second
	MaxLiveTime  = 3 * time.Hour
	MaxIncrement = 3 * time.Minute
)

// The ways in which a time control can be wrong.
const (
	ErrUnreadableControl Refusal = "not a time control"
	ErrPerMoveRange      Refusal = "the time per move must be from 10 seconds to 14 days"
	ErrLiveRange         Refusal = "a live clock takes 30 seconds to 3 hours, and up to 180 seconds of increment"
)

// TimeControl is a time per move, or a live clock for the whole game. The zero
// value is no clock.
type TimeControl struct {
	// PerMove is the full allowance of every turn.
	PerMove time.Duration
	// Initial is each side's time in a live game; every move adds Increment.
	Initial, Increment time.Duration
}

// IsNone reports whether there is no clock.
func (c TimeControl) IsNone() bool { return c == TimeControl{} }

// IsPerMove reports whether each turn has the same allowance.
func (c TimeControl) IsPerMove() bool { return c.PerMove != 0 }

// IsLive reports whether one clock has to last the whole game.
func (c TimeControl) IsLive() bool { return !c.IsNone() && !c.IsPerMove() }

func (c TimeControl) full() time.Duration { return c.PerMove + c.Initial }

// Validate returns an error if the control is out of range.
func (c TimeControl) Validate() error {
	switch {
	case c.IsPerMove() && (c.Initial != 0 || c.Increment != 0):
		return ErrUnreadableControl
	case c.IsPerMove() && (c.PerMove < MinPerMove || c.PerMove > MaxPerMove):
		return ErrPerMoveRange
	case c.IsLive() && (c.Initial < MinLiveTime || c.Initial > MaxLiveTime || c.Increment < 0 || c.Increment > MaxIncrement):
		return ErrLiveRange
	default:
		return nil
	}
}

// String returns a spelling that ParseTimeControl reads back, such as "3d/move",
// "5+3" or "none".
func (c TimeControl) String() string {
	switch {
	case c.IsNone():
		return "none"
	case c.IsLive() && c.Initial%(15*time.Second) == 0:
		return fmt.Sprintf("%s+%d", strconv.FormatFloat(c.Initial.Minutes(), 'f', -1, 64), c.Increment/time.Second)
	case c.IsLive():
		return fmt.Sprintf("%ds+%d", c.Initial/time.Second, c.Increment/time.Second)
	case c.PerMove%Day == 0:
		return fmt.Sprintf("%dd/move", c.PerMove/Day)
	case c.PerMove%time.Hour == 0:
		return fmt.Sprintf("%dh/move", c.PerMove/time.Hour)
	case c.PerMove%time.Minute == 0:
		return fmt.Sprintf("%dmin/move", c.PerMove/time.Minute)
	default:
		return fmt.Sprintf("%ds/move", c.PerMove/time.Second)
	}
}

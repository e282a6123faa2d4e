package game

import (
	"cmp"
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
	// A time bank also gains no more than MaxPerMove a move.
	MinBank   = Day
	MaxBank   = 180 * Day
	MaxPeriod = 60
)

// The ways in which a time control can be wrong.
const (
	ErrUnreadableControl Refusal = "not a time control"
	ErrPerMoveRange      Refusal = "the time per move must be from 10 seconds to 14 days"
	ErrLiveRange         Refusal = "a live clock takes 30 seconds to 3 hours, and up to 180 seconds of increment"
	ErrBankRange         Refusal = "the time bank is out of range"
)

// TimeControl is a time per move, a live clock for the whole game, or a time bank.
// The zero value is no clock.
type TimeControl struct {
	// PerMove is the full allowance of every turn.
	PerMove time.Duration
	// Initial is each side's time in a live game; every move adds Increment.
	Initial, Increment time.Duration
	// Bank is each side's time at the start of a correspondence game in which saved
	// time carries over. Either every move adds Bonus, or every Period moves add Bank again.
	Bank, Bonus time.Duration
	Period      int
}

// IsNone reports whether there is no clock.
func (c TimeControl) IsNone() bool { return c == TimeControl{} }

// IsPerMove reports whether each turn has the same allowance.
func (c TimeControl) IsPerMove() bool { return c.PerMove != 0 }

// IsBank reports whether it is a correspondence clock on which saved time carries over.
func (c TimeControl) IsBank() bool { return c.Bank != 0 || c.Bonus != 0 || c.Period != 0 }

// IsLive reports whether one clock has to last a game that is played at one sitting.
func (c TimeControl) IsLive() bool { return !c.IsNone() && !c.IsPerMove() && !c.IsBank() }

// carriesOver reports whether a turn begins with what the last one left.
func (c TimeControl) carriesOver() bool { return c.IsLive() || c.IsBank() }

// Pace returns about how long a move can take, over a game of 40 moves.
func (c TimeControl) Pace() time.Duration {
	const usualMoves = 40
	return c.PerMove + c.Increment + c.Bonus + (c.Initial+c.Bank)/time.Duration(cmp.Or(c.Period, usualMoves))
}

func (c TimeControl) full() time.Duration { return c.PerMove + c.Initial + c.Bank }

// Validate returns an error if the control is out of range.
func (c TimeControl) Validate() error {
	switch {
	case (c.IsPerMove() || c.IsBank()) && (c.Initial != 0 || c.Increment != 0), c.IsPerMove() && c.IsBank(), c.Bonus != 0 && c.Period != 0:
		return ErrUnreadableControl
	case c.IsBank() && (c.Bank < MinBank || c.Bank > MaxBank || c.Bonus < 0 || c.Bonus > MaxPerMove),
		c.Period != 0 && (c.Period < 2 || c.Period > MaxPeriod || c.Pace() > MaxPerMove):
		return ErrBankRange
	case c.IsPerMove() && (c.PerMove < MinPerMove || c.PerMove > MaxPerMove):
		return ErrPerMoveRange
	case c.IsLive() && (c.Initial < MinLiveTime || c.Initial > MaxLiveTime || c.Increment < 0 || c.Increment > MaxIncrement):
		return ErrLiveRange
	default:
		return nil
	}
}

// String returns a spelling that ParseTimeControl reads back, such as "3d/move",
// "5+3", "10d+1d", "10/50" or "none".
func (c TimeControl) String() string {
	switch {
	case c.IsNone():
		return "none"
	case c.IsLive() && c.Initial%(15*time.Second) == 0:
		return fmt.Sprintf("%s+%d", strconv.FormatFloat(c.Initial.Minutes(), 'f', -1, 64), c.Increment/time.Second)
	case c.IsLive():
		return fmt.Sprintf("%ds+%d", c.Initial/time.Second, c.Increment/time.Second)
	case c.Period != 0 && c.Bank%Day == 0 && !readsAsLive(c.Period, c.Bank):
		return fmt.Sprintf("%d/%d", c.Period, c.Bank/Day)
	case c.Period != 0:
		return fmt.Sprintf("%d/%s", c.Period, spell(c.Bank))
	case c.IsBank():
		return spell(c.Bank) + "+" + spell(c.Bonus)
	default:
		return spell(c.PerMove) + "/move"
	}
}

// spell writes a length in the largest unit that divides it.
func spell(d time.Duration) string {
	switch {
	case d%Day == 0:
		return fmt.Sprintf("%dd", d/Day)
	case d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d%time.Minute == 0:
		return fmt.Sprintf("%dmin", d/time.Minute)
	default:
		return fmt.Sprintf("%ds", d/time.Second)
	}
}

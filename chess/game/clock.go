package game

import (
	"slices"
	"time"

	"pawnpost/chess"
)

const (
	// DeliveryCredit has no effect.
	//
	// Deprecated: a clock waits for its board however late that is.
	DeliveryCredit = 10 * time.Second
	// FirstMoveTime is how long each first move of a live game may take, besides any time given.
	FirstMoveTime = 2 * time.Minute
	// firstBankMove is the most of a time bank that a first move may take, so that a game
	// which never starts does not stand for months.
	firstBankMove = MaxPerMove
)

// Clock holds the time of both sides. It never ticks: what is left at an instant is
// computed from when the turn began.
type Clock struct {
	// Left is each side's time when the turn began, with any given since.
	Left [2]time.Duration
	// Since is when the turn began to count. Until the board is shown, it is the earliest that it can.
	Since time.Time
	// Shown says that the turn's board has been delivered. Until then there is
	// no deadline, and a move costs no time.
	Shown bool
	// Reminded and Overdue say that those notices have been given in this turn.
	Reminded, Overdue bool
	// Holds are times when the game could not be shown, and vacations that ended in
	// this turn. They stop both clocks.
	Holds []Span
	// Vacations stop one side's clock.
	Vacations [2][]Span
}

func (c Clock) restarted(now Now) Clock {
	current := func(spans []Span) []Span {
		return without(spans, func(s Span) bool { return s.endedBy(now.At) })
	}
	return Clock{
		Left:      c.Left,
		Since:     later(now.At, now.Handled),
		Holds:     current(c.Holds),
		Vacations: [2][]Span{current(c.Vacations[0]), current(c.Vacations[1])},
	}
}

// without returns a filtered copy, which is nil if it is empty.
func without[T any](items []T, drop func(T) bool) (kept []T) {
	for _, item := range items {
		if !drop(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Show records that a turn's board was delivered, which starts its clock.
func (g Game) Show(turn Turn, at time.Time) Game {
	if turn != g.Turn || g.Clock.Shown {
		return g
	}
	g.Clock.Shown, g.Clock.Since = true, later(at, g.Clock.Since)
	return g
}

func (g Game) stopwatch(outages []Span) stopwatch {
	return newStopwatch(g.Clock.Since, slices.Concat(outages, g.Clock.Holds, g.Clock.Vacations[g.ToMove()]))
}

// clockRuns is false until both have moved in a live game.
func (g Game) clockRuns() bool {
	control := g.Terms.Control
	return !g.Over() && !control.IsNone() && (!control.IsLive() || g.UnderWay())
}

// used returns the time charged for the turn so far.
func (g Game) used(now Now) time.Duration {
	if !g.clockRuns() || !g.Clock.Shown {
		return 0
	}
	return g.stopwatch(now.Outages).reading(now.At)
}

// TimeLeft returns what a side's clock shows. It is never negative.
func (g Game) TimeLeft(side chess.Color, now Now) time.Duration {
	if side != g.ToMove() {
		return g.Clock.Left[side]
	}
	return max(g.Clock.Left[side]-g.used(now), 0)
}

// Deadline returns when the side to move runs out of time. There is none without
// a clock, before the board is shown, or while the game is on hold.
func (g Game) Deadline(outages []Span) (time.Time, bool) {
	if g.Over() || g.Terms.Control.IsNone() || !g.Clock.Shown {
		return time.Time{}, false
	}
	if g.Clock.Overdue && g.allowance() == 0 {
		// The turn began with an empty clock, so a vacation has nothing to pause.
		g.Clock.Vacations = [2][]Span{}
	}
	return g.stopwatch(outages).reaches(g.allowance())
}

// allowance returns how long the present turn may take in all.
func (g Game) allowance() time.Duration {
	control, left := g.Terms.Control, g.Clock.Left[g.ToMove()]
	switch {
	case g.UnderWay():
		return left
	case control.IsLive():
		return FirstMoveTime + max(left-control.Initial, 0)
	default:
		return left - max(control.Bank-firstBankMove, 0)
	}
}

func (g Game) timeUp(now Now) bool {
	deadline, runs := g.Deadline(now.Outages)
	return runs && now.At.After(deadline)
}

// punchClock charges the side to move for its move and notes the reading.
func (g Game) punchClock(used time.Duration) Game {
	control, side := g.Terms.Control, g.ToMove()
	if control.IsNone() {
		return g
	}
	reading := max(g.Clock.Left[side]-used, 0)
	if control.IsLive() && g.UnderWay() {
		reading += control.Increment
	}
	moves := g.ownMoves(side)
	reading += control.earned(moves+1) - control.earned(moves)
	g.Readings = append(slices.Clip(g.Readings), reading)
	g.Clock.Left[side] = reading
	if control.IsPerMove() {
		g.Clock.Left[side] = control.PerMove
	}
	return g
}

// OnHold reports whether both clocks are stopped until Release.
func (g Game) OnHold() bool {
	holds := g.Clock.Holds
	return len(holds) > 0 && holds[len(holds)-1].Until.IsZero()
}

// Hold stops both clocks from an instant on, for a game that cannot be shown.
func (g Game) Hold(from time.Time) Game {
	if !g.OnHold() && !g.Over() && !g.Terms.Control.IsNone() {
		g.Clock.Holds = append(slices.Clip(g.Clock.Holds), Span{From: from})
	}
	return g
}

// Release ends a hold.
func (g Game) Release(at time.Time) Game {
	if g.OnHold() {
		g.Clock.Holds = slices.Clone(g.Clock.Holds)
		hold := &g.Clock.Holds[len(g.Clock.Holds)-1]
		hold.Until = later(at, hold.From)
	}
	return g
}

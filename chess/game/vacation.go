package game

import (
	"slices"
	"time"

	"pawnpost/chess"
)

// Day is 24 hours.
const Day = 24 * time.Hour

// VacationAllowance is the usual vacation in a calendar year.
const VacationAllowance = 30 * Day

// shortestVacation keeps the last crumbs of an allowance from counting as one.
const shortestVacation = time.Hour

// Vacation is a player's time off. A vacation counts toward the calendar year, in
// UTC, in which it began.
type Vacation struct {
	// Latest is the current vacation, or the last one.
	Latest Span
	// Booked is the time taken in Latest's year, all of Latest included.
	Booked time.Duration
}

// Active reports whether the player is away.
func (v Vacation) Active(at time.Time) bool { return v.Latest.Covers(at) }

// Remaining returns how much of this year's allowance is not yet booked.
func (v Vacation) Remaining(allowance time.Duration, at time.Time) time.Duration {
	return max(allowance-v.bookedIn(at), 0)
}

func (v Vacation) bookedIn(at time.Time) time.Duration {
	if v.Latest.From.UTC().Year() != at.UTC().Year() {
		return 0
	}
	return v.Booked
}

// Start begins a vacation of the given length, or of all that remains if that is
// less or the length is zero.
func (v Vacation) Start(length, allowance time.Duration, at time.Time) (Vacation, error) {
	remaining := v.Remaining(allowance, at)
	switch {
	case v.Active(at):
		return v, ErrOnVacation
	case remaining < shortestVacation:
		return v, ErrNoVacationLeft
	case length <= 0 || length > remaining:
		length = remaining
	}
	return Vacation{Latest: Span{at, at.Add(length)}, Booked: v.bookedIn(at) + length}, nil
}

// End cuts the vacation short and gives back the unused time.
func (v Vacation) End(at time.Time) (Vacation, error) {
	if !v.Active(at) {
		return v, ErrNotOnVacation
	}
	v.Booked -= v.Latest.Until.Sub(at)
	v.Latest.Until = at
	return v, nil
}

// AllowsVacation reports whether vacations pause the game: it needs a day or more
// per move, or a time bank.
func (g Game) AllowsVacation() bool {
	return !g.Over() && (g.Terms.Control.PerMove >= Day || g.Terms.Control.IsBank())
}

// Away returns the vacation that stops a side's clock at an instant.
func (g Game) Away(side chess.Color, at time.Time) (Span, bool) {
	index := slices.IndexFunc(g.Clock.Vacations[side], func(s Span) bool { return s.Covers(at) })
	if index < 0 || g.Over() {
		return Span{}, false
	}
	return g.Clock.Vacations[side][index], true
}

// Pause stops a player's clock for a vacation, in a game that allows it. The same
// vacation twice changes nothing. A player who is out of time stays so until given more.
func (g Game) Pause(player PlayerID, vacation Span) (Game, []Notice) {
	side, plays := g.Side(player)
	if !plays || !g.AllowsVacation() || vacation.From.IsZero() || slices.Contains(g.Clock.Vacations[side], vacation) {
		return g, nil
	}
	g = g.closeVacations(side, vacation.From)
	g.Clock.Vacations[side] = append(slices.Clip(g.Clock.Vacations[side]), vacation)
	return g, g.notice(Paused, side)
}

// Resume lets a player's clock run again before their vacation was due to end.
func (g Game) Resume(player PlayerID, at time.Time) (Game, []Notice) {
	side, plays := g.Side(player)
	if _, away := g.Away(side, at); !plays || !away {
		return g, nil
	}
	vacations := slices.Clone(g.Clock.Vacations[side])
	for i, vacation := range vacations {
		if vacation.Covers(at) {
			vacations[i].Until = at
		}
	}
	g.Clock.Vacations[side] = vacations
	return g.closeVacations(side, at), g.notice(Resumed, side)
}

// nextReturn returns the first end of a vacation that the players have yet to be told of.
// A game on hold cannot tell them.
func (g Game) nextReturn() (side chess.Color, at time.Time, away bool) {
	if g.Over() || g.OnHold() {
		return side, at, false
	}
	for c, vacations := range g.Clock.Vacations {
		for _, v := range vacations {
			if !v.Until.IsZero() && (!away || v.Until.Before(at)) {
				side, at, away = chess.Color(c), v.Until, true
			}
		}
	}
	return side, at, away
}

// closeVacations takes off a side's vacations that have ended, so that each end is told
// once. What they took of the current turn stays uncharged, as a hold.
func (g Game) closeVacations(side chess.Color, at time.Time) Game {
	vacations := g.Clock.Vacations[side]
	if side == g.ToMove() {
		g.Clock.Holds = append(without(vacations, func(s Span) bool { return !s.endedBy(at) }), g.Clock.Holds...)
	}
	g.Clock.Vacations[side] = without(vacations, func(s Span) bool { return s.endedBy(at) })
	return g
}

package game

import (
	"cmp"
	"time"

	"pawnpost/chess"
)

const (
	liveGift = 30 * time.Second
	slowGift = Day
	// reminderShare is the part of the allowance left at the reminder: a fifth.
	reminderShare = 5
)

// Due returns the instant after which Tick has something to do.
func (g Game) Due(outages []Span) (time.Time, bool) {
	due, pending := g.clockDue(outages)
	if _, back, away := g.nextReturn(); away && (!pending || back.Before(due)) {
		return back, true
	}
	return due, pending
}

func (g Game) clockDue(outages []Span) (time.Time, bool) {
	if g.Clock.Overdue {
		return time.Time{}, false
	}
	if at, pending := g.reminderTime(outages); pending {
		return at, true
	}
	return g.Deadline(outages)
}

func (g Game) reminderTime(outages []Span) (time.Time, bool) {
	control := g.Terms.Control
	if control.IsNone() || control.IsLive() || g.Over() || !g.Clock.Shown || g.Clock.Reminded {
		return time.Time{}, false
	}
	allowance := g.allowance()
	return g.stopwatch(outages).reaches(allowance - cmp.Or(control.PerMove, allowance)/reminderShare)
}

// waitsForClaim reports whether play goes on past the deadline.
func (g Game) waitsForClaim() bool { return g.Terms.ClaimTimeout && g.UnderWay() }

// Tick does what the time calls for: a reminder, a timeout, the abort of an unstarted
// game, or the end of a vacation. It decides afresh, so it is harmless at any time.
func (g Game) Tick(now Now) (Game, []Notice) {
	due, pending := g.clockDue(now.Outages)
	pending = pending && now.At.After(due)
	if side, back, away := g.nextReturn(); away && now.At.After(back) && (!pending || !g.timeUp(now)) {
		return g.closeVacations(side, back), g.notice(VacationOver, side)
	}
	switch {
	case !pending:
		return g, nil
	case !g.timeUp(now):
		g.Clock.Reminded = true
		return g, g.notice(Reminder, g.ToMove())
	case g.waitsForClaim():
		g.Clock.Reminded, g.Clock.Overdue = true, true
		return g, g.notice(Overdue, g.ToMove())
	default:
		g, notices, _ := g.flag(now)
		return g, notices
	}
}

func (g Game) flag(now Now) (Game, []Notice, error) {
	late := g.ToMove()
	switch {
	case !g.UnderWay():
		return g.end(chess.Undecided, Unstarted, late, now)
	case !g.Position().LosesOnTime():
		return g.end(chess.Draw, TimeoutWithoutMaterial, late, now)
	case g.DrawOffer.By(late.Other()):
		return g.end(chess.Draw, TimeoutWithOffer, late, now)
	default:
		return g.end(chess.WinFor(late.Other()), Timeout, late, now)
	}
}

// ClaimWin ends a game in which Tick has found the opponent overdue.
func (g Game) ClaimWin(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	switch {
	case err != nil:
		return g, nil, err
	case side == g.ToMove() || !g.Clock.Overdue || !g.timeUp(now):
		return g, nil, ErrNotOverdue
	}
	return g.flag(now)
}

// GiveTime adds to the opponent's clock: 30 seconds in a live game, a day with a time
// bank, and else the time for one move, up to a day.
// An overdue opponent has all of it from now.
func (g Game) GiveTime(player PlayerID, now Now) (Game, []Notice, error) {
	side, err := g.Actor(player, now)
	if err != nil {
		return g, nil, err
	}
	if g.Terms.NoFavours {
		return g, nil, ErrNoGifts
	}
	if g.Clock.Overdue && side == g.ToMove() {
		return g, nil, ErrOwnClock
	}
	control := g.Terms.Control
	gift := liveGift
	if control.IsPerMove() {
		gift = min(control.PerMove, slowGift)
	} else if control.IsBank() {
		gift = slowGift
	}
	if g, err = g.AddTime(side.Other(), gift, now); err != nil {
		return g, nil, err
	}
	return g, []Notice{{Kind: TimeGiven, Turn: g.Turn, Side: side, Amount: gift}}, nil
}

// ExtendTurn is GiveTime that only ever gives to the player to move.
func (g Game) ExtendTurn(player PlayerID, now Now) (Game, []Notice, error) {
	if g.Awaits(player) {
		return g, nil, ErrOwnClock
	}
	return g.GiveTime(player, now)
}

// AddTime is how an arbiter adds to a side's clock, whatever the terms.
func (g Game) AddTime(side chess.Color, amount time.Duration, now Now) (Game, error) {
	most := 2 * MaxLiveTime
	if g.Terms.Control.IsPerMove() {
		most = 2 * MaxPerMove
	} else if g.Terms.Control.IsBank() {
		most = 2 * MaxBank
	}
	switch {
	case g.Over():
		return g, ErrOver
	case g.Terms.Control.IsNone():
		return g, ErrNoClock
	case g.TimeLeft(side, now)+amount > most:
		return g, ErrEnoughTime
	case side == g.ToMove():
		g.Clock.Left[side] = max(g.Clock.Left[side], g.used(now))
		g.Clock.Reminded, g.Clock.Overdue = g.Clock.Reminded || g.Clock.Overdue, false
	}
	g.Clock.Left[side] += amount
	return g, nil
}

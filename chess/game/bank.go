package game

import (
	"time"

	"pawnpost/chess"
)

// ownMoves returns how many moves a side has made, without any that were given.
func (g Game) ownMoves(side chess.Color) int {
	if side == g.ToMove() {
		return g.OwnPlies() / 2
	}
	return (g.OwnPlies() + 1) / 2
}

// earned returns all that so many moves add to a time bank.
func (c TimeControl) earned(moves int) time.Duration {
	if c.Period != 0 {
		return time.Duration(moves/c.Period) * c.Bank
	}
	return time.Duration(moves) * c.Bonus
}

// MovesToRefill returns how many moves a side has yet to make until its time bank gets the time
// for the next period. It is zero under a time control without periods.
func (g Game) MovesToRefill(side chess.Color) int {
	period := g.Terms.Control.Period
	if period == 0 {
		return 0
	}
	return period - g.ownMoves(side)%period
}

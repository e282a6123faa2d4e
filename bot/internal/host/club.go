package host

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// DefaultControl returns the time control of a game that names none.
func DefaultControl(c storage.Club) game.TimeControl {
	if c.HasControl {
		return c.Control
	}
	return game.TimeControl{PerMove: 3 * game.Day}
}

// VacationAllowance returns a member's vacation in a year.
func VacationAllowance(c storage.Club) time.Duration {
	if c.HasVacation {
		return c.Vacation
	}
	return game.VacationAllowance
}

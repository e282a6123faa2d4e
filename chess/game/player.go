package game

import (
	"math"

	"pawnpost/chess"
)

// PlayerID identifies a player. The zero value is nobody.
type PlayerID uint64

// The players who are not one person. No Discord user has an ID this high.
const (
	Computer PlayerID = math.MaxUint64 - iota
	WhiteTeam
	BlackTeam
)

// Team returns the ID of the team that plays a side.
func Team(side chess.Color) PlayerID { return [...]PlayerID{WhiteTeam, BlackTeam}[side] }

// IsTeam reports whether the player moves by vote.
func (id PlayerID) IsTeam() bool { return id == WhiteTeam || id == BlackTeam }

// IsPerson reports whether the player is one known person.
func (id PlayerID) IsPerson() bool { return id != 0 && id != Computer && !id.IsTeam() }

// Player is someone who sits at a board.
type Player struct {
	ID PlayerID
	// Name is what the player was called when the game began.
	Name string
}

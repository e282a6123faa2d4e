package game

// PlayerID identifies a player. The zero value is nobody.
type PlayerID uint64

// Player is someone who sits at a board.
type Player struct {
	ID PlayerID
	// Name is what the player was called when the game began.
	Name string
}

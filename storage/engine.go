package storage

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"pawnpost/chess"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
	"pawnpost/storage/ids"
)

// Computer is how the computer plays in one game.
type Computer struct {
	Level computer.Level
	Seed  uint64
	// Engine names the engine that made its latest move.
	Engine string
}

// Review is what an engine made of a game. It holds nothing about the players.
type Review struct {
	review.Record
	Guild ids.Guild
	Key   ReviewKey
	// Missed are the wins that either side missed and that make puzzles.
	Missed []puzzle.Puzzle
}

// ReviewKey identifies a game by its start and moves alone.
type ReviewKey string

// ReviewKeyOf returns the key of a game's review.
func ReviewKeyOf(line chess.Line) ReviewKey {
	text := fmt.Appendf(nil, "%s %s", line.Start().Variant(), line.Start().FEN())
	for position, move := range line.Steps() {
		text = append(append(text, ' '), position.UCI(move)...)
	}
	sum := sha256.Sum256(text)
	return ReviewKey(hex.EncodeToString(sum[:16]))
}

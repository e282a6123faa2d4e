package puzzles

import (
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// Position reads the option fen, and refuses a variant's position.
func Position(shard *chat.Shard, c *chat.Call) (chess.Position, error) {
	if isOfVariant(c.Text("fen")) {
		return chess.Position{}, c.Refuse("puzzles.own.variant")
	}
	return shard.StartPosition(c)
}

// isOfVariant reports whether a pasted position names a variant, or has pockets or a count of checks.
func isOfVariant(text string) bool {
	if found, err := pasted.Find(text, typed.English); err == nil && !found.Line.Start().Variant().IsOrthodox() {
		return true
	}
	fen, _ := pasted.FEN(text)
	_, asCrazyhouse := pasted.Position(text, chess.Crazyhouse)
	_, asThreeCheck := pasted.Position(text, chess.ThreeCheck)
	return asCrazyhouse == nil && strings.ContainsAny(fen, "[~") || asThreeCheck == nil && strings.Contains(fen, "+")
}

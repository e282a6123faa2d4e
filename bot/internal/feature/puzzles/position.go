package puzzles

import (
	"pawnpost/bot/internal/chat"
	"pawnpost/chess"
)

// Position reads the option fen, and refuses a variant's position.
func Position(shard *chat.Shard, c *chat.Call) (chess.Position, error) {
	start, err := shard.StartPosition(c)
	if err == nil && !start.Variant().IsOrthodox() {
		err = c.Refuse("puzzles.own.variant")
	}
	return start, err
}

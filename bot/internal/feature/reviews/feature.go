// Package reviews finds the errors in a finished game, and keeps its missed wins as puzzles.
package reviews

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/computer"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct {
	*chat.Shard
	*Desk
}

// reviewGame names a finished game.
const reviewGame chat.Verb = "review"

const (
	reviewsPerServer = 16
	reviewsInAll     = 64
)

// Desk has the reviews of a whole process take turns.
type Desk struct {
	engines *computer.Engines
	waiting *fair.Quota
	running *fair.Gate[int]
}

// NewDesk returns a desk with no review waiting.
func NewDesk(e *computer.Engines) *Desk {
	return &Desk{e, &fair.Quota{PerMember: 1, PerServer: reviewsPerServer, Total: reviewsInAll}, fair.NewGate(e.Spare, e.Spare)}
}

// New makes the feature.
func (d *Desk) New(shard *chat.Shard) chat.Feature {
	f := &feature{shard, d}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "review", Run: f.Slowly(f.review), Options: []chat.Option{
				f.GameOption(chat.OrFinished),
				chat.KindOption(discord.FileOption, "file"),
				chat.IntegerOption("number", 1, 100000),
				chat.ChoiceOption("color", "white", "black"),
				chat.EncodingOption,
			}},
		},
		Controls: chat.Controls{reviewGame: f.Slowly(f.review)},
		Caption:  offerReview,
	}
}

// Package conditional lets players save their replies in advance.
package conditional

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/chess/game"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	which := f.GameOption(chat.InProgress)
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "conditional", Subcommands: []chat.Command{
				{Name: "add", Run: f.addPlan, Options: []chat.Option{chat.TextOption("line", 1000).Required(), which}},
				{Name: "list", Run: f.listPlans, Options: []chat.Option{which}},
				{Name: "clear", Run: f.clearPlans, Options: []chat.Option{which}},
			}},
		},
		Limits: map[game.Refusal]int{game.ErrPlanTooLong: game.MaxPlanPlies / 2, game.ErrTooManyPlans: game.MaxPlans},
	}
}

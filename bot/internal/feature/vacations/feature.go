// Package vacations lets members pause their correspondence clocks.
package vacations

import (
	"embed"

	"pawnpost/bot/internal/chat"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "vacation", Subcommands: []chat.Command{
				{Name: "start", Run: f.start, Options: []chat.Option{chat.IntegerOption("days", 1, 366)}},
				{Name: "end", Run: f.end},
				{Name: "status", Run: f.status},
			}},
		},
	}
}

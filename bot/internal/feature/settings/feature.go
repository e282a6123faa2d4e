// Package settings keeps each member's preferences.
package settings

import (
	"embed"

	"pawnpost/bot/internal/chat"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// setVerb carries "name=value", or the name alone on a menu of values.
const setVerb chat.Verb = "set"

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Commands:  []chat.Command{{Name: "settings", Run: f.show}},
		Controls:  chat.Controls{setVerb: f.change},
	}
}

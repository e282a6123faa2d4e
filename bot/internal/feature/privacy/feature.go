// Package privacy has /forget, by which members erase their own data. The host does the erasing.
package privacy

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// confirmForget carries the member who asked.
const confirmForget chat.Verb = "forget"

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue:  catalogue,
		Commands:   []chat.Command{{Name: "forget", Run: f.askForget, InDMs: true}},
		Controls:   chat.Controls{confirmForget: f.forget},
		DMControls: []chat.Verb{confirmForget},
		Feature:    host.Feature{Notices: host.Notices{storage.Anonymise: {Stale: f.hasLeft, Send: f.anonymise}}},
	}
}

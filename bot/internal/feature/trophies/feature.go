// Package trophies keeps who came first, second and third in a server's events.
package trophies

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Catalogue: catalogue,
		Controls:  chat.Controls{openCabinet: f.Slowly(f.showCabinet(chat.Reply)), turnCabinet: f.Slowly(f.showCabinet(chat.FollowOn))},
		Feature: host.Feature{
			Records:         map[storage.RecordKind]host.RecordKind{resultRecord: {Forget: f.forget}, recentRecord: {Tick: f.unmark}},
			ServerInherited: f.awardEarlier,
		},
	}
}

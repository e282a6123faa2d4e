// Package trophies keeps who came first, second and third in a server's events.
package trophies

import (
	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	return chat.Feature{
		Feature: host.Feature{
			Records: map[storage.RecordKind]host.RecordKind{resultRecord: {Forget: f.forget}, recentRecord: {Tick: f.unmark}},
		},
	}
}

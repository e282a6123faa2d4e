// Package arenas plays out the tournaments that last a fixed time, and pair their players as they come free.
package arenas

import (
	"context"
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// In these controls, a tournament's ID stands in the place of a game's.
const (
	pauseVerb chat.Verb = "arenapause"
	pageVerb  chat.Verb = "arenapage"
	pgnVerb   chat.Verb = "arenapgn"
	csvVerb   chat.Verb = "arenacsv"
)

type feature struct{ *chat.Shard }

// Formats returns the format arena.
func Formats(shard *chat.Shard) tournaments.Formats {
	return tournaments.Formats{tournament.Arena: &feature{Shard: shard}}
}

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	serve := func(run tournaments.Handler) chat.Handler { return tournaments.Serve(shard, onceBegun(run), nil) }
	return chat.Feature{
		Catalogue: catalogue,
		Controls: chat.Controls{
			pauseVerb: serve(f.pause),
			pageVerb:  f.Slowly(serve(f.Standings)),
			pgnVerb:   f.Slowly(serve(f.gamesFile)),
			csvVerb:   f.Slowly(serve(f.standingsFile)),
		},
		Caption:  caption,
		Occasion: occasion,
		Feature: host.Feature{
			Notices: host.Notices{
				begun: {Deliver: f.deliverPost}, ended: {Deliver: f.deliverPost},
				editBegun: {Deliver: f.deliverEdit}, editEnded: {Deliver: f.deliverEdit},
				callBack: {Deliver: f.deliverCallBack}, outlasted: f.InGame(isOver, tellOutlasted),
			},
			Records:        map[storage.RecordKind]host.RecordKind{hallRecord: {Tick: f.beat}, playerRecord: {}, gameRecord: {}},
			GameEnded:      f.recordResult,
			ChannelDeleted: f.loseChannel,
		},
	}
}

// onceBegun refuses all but an arena that has begun, for which alone these controls are made.
func onceBegun(run tournaments.Handler) tournaments.Handler {
	return func(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
		if t.Settings.Format != tournament.Arena || !t.Begun() {
			return nil, chat.ErrUnknown
		}
		return run(ctx, c, t)
	}
}

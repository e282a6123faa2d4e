// Package computer plays against members, gives them hints, and keeps the engine out of games between people.
package computer

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct {
	*chat.Shard
	engines  *Engines
	thinking thinking
}

// New makes the feature.
func (e *Engines) New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard, engines: e, thinking: thinking{again: map[game.ID]bool{}}}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{{
			Name: "computer", Run: f.StartingGame(f.playComputer),
			Options: []chat.Option{LevelOption(), chat.ColorOption, chat.TimeOption, chat.VariantOption, chat.FENOption, chat.MovesOption},
		}},
		Controls: chat.Controls{askMoveHint: f.hint},
		Limits:   map[game.Refusal]int{errTooManyGames: maxGames},
		Names:    map[game.PlayerID]func(chat.Voice, string) string{game.Computer: name},
		Caption:  offerHint,
		Feature: host.Feature{
			Notices: host.Notices{
				storage.TooEarlyToDraw: f.InGame(host.Superseded, declined("computer.too-early-to-draw")),
				storage.AheadSoNoDraw:  f.InGame(host.Superseded, declined("computer.ahead-so-no-draw")),
			},
			Players: map[game.PlayerID]host.Player{game.Computer: {Answer: f.answer, Saving: promptLater, Saved: f.prompt}},
		},
	}
}

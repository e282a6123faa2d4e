// Package admin has a server's settings, its results channel, and its arbiters' rulings.
package admin

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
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
		Commands: []chat.Command{
			{Name: "admin", ForAdmins: true, Subcommands: append([]chat.Command{f.adminSettings(), f.adminChannels()}, f.arbiterCommands()...)},
			{Name: "rulings", Run: f.rulings},
		},
		Controls: chat.Controls{OlderRulings: f.rulings, ConfirmRuling: chat.AdminsOnly(f.confirmRuling)},
		Limits:   map[game.Refusal]int{ErrTooManyBarred: MaxBarred},
		Feature: host.Feature{
			Notices: host.Notices{
				storage.PostRuling: {Send: f.tellRuling},
				storage.PostResult: {Send: f.tellResult, Record: f.noteResultsTrouble},
			},
			GameEnded:      f.postResult,
			ChannelDeleted: f.disallow,
			Forget:         []host.MemberStep{f.forgetRulings},
		},
	}
}

// Package admin has a server's settings, its results channel, and its arbiters' rulings.
package admin

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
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
	reason := chat.TextOption("reason", maxReason).Required()
	which := chat.TextOption("game", 100).Suggesting(f.suggestServerGames)
	who := chat.MemberOption.Required()
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "admin", ForAdmins: true, Subcommands: []chat.Command{
				ClubCommand(shard, "settings", changeSettings,
					chat.TimeOption, chat.IntegerOption("vacation_days", 0, 366),
					chat.KindOption(discord.ChannelOption, "results"), chat.ChoiceOption("post_results", "off"),
					chat.KindOption(discord.BoolOption, "white_at_bottom")),
				ClubCommand(shard, "channels", changeChannels,
					chat.KindOption(discord.ParentOption, "allow"), chat.KindOption(discord.ParentOption, "remove"),
					chat.ChoiceOption("for", "games", "puzzles"), chat.ChoiceOption("reset", "everywhere")),
				{Name: "result", Run: f.rule(storage.ResultSet), Options: []chat.Option{
					chat.ChoiceOption("winner", "white", "black", "draw").Required(), reason, which,
				}},
				{Name: "void", Run: f.rule(storage.GameVoided), Options: []chat.Option{reason, which}},
				{Name: "time", Run: f.rule(storage.TimeAdded), Options: []chat.Option{who, chat.TextOption("amount", 30).Required(), reason, which}},
				{Name: "bar", Run: f.rule(storage.MemberBarred), Options: []chat.Option{who, reason}},
				{Name: "unbar", Run: f.rule(storage.MemberUnbarred), Options: []chat.Option{who, reason}},
				{Name: "export", Run: f.Slowly(f.rule(storage.GamesExported)), Options: []chat.Option{reason}},
			}},
			{Name: "rulings", Run: f.rulings},
		},
		Controls: chat.Controls{olderRulings: f.rulings, confirmRuling: chat.AdminsOnly(f.confirmRuling)},
		Limits:   map[game.Refusal]int{errTooManyBarred: maxBarred},
		Feature: host.Feature{
			Notices: host.Notices{
				storage.PostRuling: {Send: f.tellRuling},
				storage.PostResult: {Send: f.tellResult, After: f.noteResultsTrouble},
			},
			GameEnded:      f.postResult,
			ChannelDeleted: f.disallow,
			Forget:         []host.MemberStep{f.forgetRulings},
		},
	}
}

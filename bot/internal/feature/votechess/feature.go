// Package votechess has a channel or a role play as a team, by voting on each move.
package votechess

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/computer"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/vote"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	team := host.Player{Refusal: errByVote, Saving: f.keepBallot, Shown: openAt, Tick: tickBallot}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "votechess", Subcommands: []chat.Command{
				{Name: "start", Run: f.StartingGame(f.start), Options: []chat.Option{
					chat.TextOption("time", 30),
					chat.KindOption(discord.RoleOption, "team"),
					chat.KindOption(discord.RoleOption, "opponent"),
					computer.LevelOption(),
					chat.ColorOption,
					chat.VariantOption,
				}},
				{Name: "vote", Run: f.UnlessBarred(f.vote), Options: []chat.Option{
					chat.TextOption("move", 100).Required().Suggesting(f.suggestVotes),
				}},
			}},
		},
		Controls: chat.Controls{
			openVote:  f.openBallot,
			votePiece: f.openBallot,
			castVote:  f.UnlessBarred(f.vote),
		},
		Marks:    []chat.Verb{openVote},
		Limits:   map[game.Refusal]int{errTooManyVoteGames: maxVoteGames, vote.ErrFull: vote.MaxVoters},
		Names:    map[game.PlayerID]func(chat.Voice, string) string{game.WhiteTeam: teamName, game.BlackTeam: teamName},
		Caption:  caption,
		Occasion: occasion,
		Feature: host.Feature{
			Notices: host.Notices{storage.VoteExtended: f.InGame(host.OtherTurn, voteExtended)},
			Players: map[game.PlayerID]host.Player{game.WhiteTeam: team, game.BlackTeam: team},
			Barred:  f.dropVotes,
			Forget:  []host.MemberStep{f.dropVotes},
		},
	}
}

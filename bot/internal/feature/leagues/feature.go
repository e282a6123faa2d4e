// Package leagues runs a server's league: correspondence seasons that follow each other by themselves.
package leagues

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// In these controls, a league's ID stands in the place of a game's, except in the last two.
// Their Detail is the key of a season.
const (
	joinVerb       chat.Verb = "leaguejoin"
	askToLeaveVerb chat.Verb = "leagueleave"
	leaveVerb      chat.Verb = "leagueleave!"
	endVerb        chat.Verb = "leagueend!"
	standingsVerb  chat.Verb = "league"
	seasonVerb     chat.Verb = "season"
	divisionVerb   chat.Verb = "division"
)

// The kinds of notice. They are stored.
const (
	updatePost   game.NoticeKind = "league_post"
	seasonBegun  game.NoticeKind = "league_season"
	retryChannel game.NoticeKind = "league_retry"
)

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	standings, season := f.Slowly(f.inLeague(showStandings)), f.Slowly(f.showSeason)
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "league", Subcommands: []chat.Command{
				{Name: "create", Run: forAdmins(f.StartingGame(f.create)), Options: []chat.Option{
					chat.TextOption("name", tournament.MaxNameLength).Required(),
					chat.TextOption("time", 60).Suggesting(suggestControls),
					chat.IntegerOption("division_size", league.MinSize, league.MaxSize),
				}},
				{Name: "standings", Run: standings},
				{Name: "start", Run: forAdmins(f.WithClub(f.inLeague(f.start)))},
				{Name: "leave", Run: f.inLeague(f.askToLeave)},
				{Name: "end", Run: forAdmins(f.inLeague(askToEnd))},
			}},
		},
		Controls: chat.Controls{
			joinVerb:       f.UnlessBarred(f.inLeague(f.join)),
			askToLeaveVerb: f.inLeague(f.askToLeave),
			leaveVerb:      f.inLeague(f.confirmLeave),
			endVerb:        forAdmins(f.inLeague(f.end)),
			standingsVerb:  standings,
			seasonVerb:     season,
			divisionVerb:   season,
		},
		Limits:   map[game.Refusal]int{league.ErrName: tournament.MaxNameLength, league.ErrFull: league.MaxPlayers},
		Caption:  warnOfForfeits,
		Occasion: occasion,
		Arrived:  f.wake,
		Feature: host.Feature{
			Records:        map[storage.RecordKind]host.RecordKind{leagueRecord: {Tick: f.tick, Forget: f.forget}},
			Notices:        host.Notices{updatePost: {Deliver: f.deliverPost}, seasonBegun: {Deliver: f.deliverOpening}, retryChannel: {Deliver: f.deliverRetry}},
			GameEnded:      f.recordResult,
			GameMoved:      f.followGame,
			ChannelDeleted: f.loseChannel,
			Barred:         f.expel,
		},
	}
}

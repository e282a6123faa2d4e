// Package tournaments runs round robins and Swiss tournaments.
package tournaments

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	which := []chat.Option{chat.TextOption("tournament", 100).Suggesting(f.suggestTournaments)}
	start := f.WithClub(f.inTournament(f.whereAllowed(f.startTournament), isOpen))
	leave := f.inTournament(f.askToLeave, hasMember)
	standings := f.Slowly(f.inTournament(showStandings, nil))
	post := host.Handler{Deliver: f.deliver}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "tournament", Subcommands: []chat.Command{
				{Name: "create", Run: f.StartingGame(f.createTournament), Options: []chat.Option{
					chat.TextOption("name", tournament.MaxNameLength).Required(),
					chat.ChoiceOption("format", string(tournament.RoundRobin), string(tournament.Swiss)),
					chat.TimeOption,
					chat.IntegerOption("rounds", 1, tournament.MaxSwissRounds),
					chat.KindOption(discord.BoolOption, "double"),
					chat.KindOption(discord.BoolOption, "all_at_once"),
					chat.TextOption("break", 30),
					chat.RatedOption,
				}},
				{Name: "start", Options: which, Run: start},
				{Name: "standings", Options: which, Run: standings},
				{Name: "leave", Options: which, Run: leave},
				{Name: "cancel", Options: which, Run: f.inTournament(askToCancel, isManaged)},
			}},
		},
		Controls: chat.Controls{
			JoinTournament:  f.UnlessBarred(f.inTournament(f.whereAllowed(f.joinTournament), nil)),
			AskToLeave:      leave,
			ConfirmLeave:    f.inTournament(f.leaveTournament, nil),
			StartTournament: start,
			ConfirmCancel:   f.inTournament(f.cancelTournament, nil),
			ShowStandings:   standings,
			TournamentPGN:   f.Slowly(f.inTournament(f.tournamentGames, nil)),
			TournamentCSV:   f.Slowly(f.inTournament(standingsFile, nil)),
		},
		Limits: map[game.Refusal]int{
			tournament.ErrName: tournament.MaxNameLength, tournament.ErrRounds: tournament.MaxSwissRounds,
			ErrTooManyTournaments: MaxTournaments, ErrTooManyOrganised: MaxOrganised,
		},
		Caption:  warnOfForfeits,
		Occasion: occasion,
		Arrived:  f.wake,
		Feature: host.Feature{
			Notices:   host.Notices{storage.UpdateTournament: post, storage.RoundBegun: post, storage.RoundOver: post, storage.TournamentOver: post},
			Deadlines: map[storage.DueKind]host.Tick{storage.TournamentDue: f.tick},
			GameEnded: f.recordPairing,
			GameMoved: f.rehome,
			Barred:    f.expel,
			Forget:    []host.MemberStep{f.forgetTournament},
		},
	}
}

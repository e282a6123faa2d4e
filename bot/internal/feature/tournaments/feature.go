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

// In these controls, a tournament's ID stands in the place of a game's.
const (
	joinVerb          chat.Verb = "join"
	askToLeaveVerb    chat.Verb = "leave"
	leaveVerb         chat.Verb = "leave!"
	startVerb         chat.Verb = "start"
	cancelVerb        chat.Verb = "calloff!"
	standingsVerb     chat.Verb = "standings"
	standingsPageVerb chat.Verb = "standingspage"
	pairingsVerb      chat.Verb = "pairings"
	shareVerb         chat.Verb = "sharestandings"
	pgnVerb           chat.Verb = "eventpgn"
	csvVerb           chat.Verb = "eventcsv"
)

type feature struct{ *chat.Shard }

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	which := []chat.Option{chat.TextOption("tournament", 100).Suggesting(f.suggest)}
	start := f.WithClub(f.inTournament(f.whereAllowed(f.start), isOpen))
	leave := f.inTournament(f.askToLeave, hasMember)
	standings := f.Slowly(f.inTournament(showStandings, nil))
	notice := host.Handler{Deliver: f.deliver}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "tournament", Subcommands: []chat.Command{
				{Name: "create", Run: f.StartingGame(f.create), Options: []chat.Option{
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
			joinVerb:          f.UnlessBarred(f.inTournament(f.whereAllowed(f.join), nil)),
			askToLeaveVerb:    leave,
			leaveVerb:         f.inTournament(f.leave, nil),
			startVerb:         start,
			cancelVerb:        f.inTournament(f.cancel, nil),
			standingsVerb:     standings,
			standingsPageVerb: standings,
			pairingsVerb:      f.Slowly(f.inTournament(f.showPairings, nil)),
			shareVerb:         f.Sharing(f.Slowly(f.inTournament(f.shareStandings, nil))),
			pgnVerb:           f.Slowly(f.inTournament(f.gamesFile, nil)),
			csvVerb:           f.Slowly(f.inTournament(standingsFile, nil)),
		},
		Limits: map[game.Refusal]int{
			tournament.ErrName: tournament.MaxNameLength, tournament.ErrRounds: tournament.MaxSwissRounds,
			errTooManyTournaments: maxTournaments, errTooManyOrganised: maxOrganised,
		},
		Caption:  warnOfForfeits,
		Occasion: occasion,
		Arrived:  f.wake,
		Feature: host.Feature{
			Notices: host.Notices{
				storage.UpdateTournament: notice, storage.RoundBegun: notice, storage.RoundOver: notice, storage.TournamentOver: notice,
				editRound: {Deliver: f.deliverEdit},
			},
			Records:    map[storage.RecordKind]host.RecordKind{roundRecord: {}},
			Deadlines:  map[storage.DueKind]host.Tick{storage.TournamentDue: f.tick},
			GameEnded:  f.recordPairing,
			GameHoused: f.relink,
			GameMoved:  f.rehome,
			Barred:     f.expel,
			Forget:     []host.MemberStep{f.forget},
		},
	}
}

// Package rounds plays out the tournaments whose rounds wait for every game.
package rounds

import (
	"embed"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// In these controls, a tournament's ID stands in the place of a game's.
const (
	standingsPageVerb chat.Verb = "standingspage"
	pairingsVerb      chat.Verb = "pairings"
	shareVerb         chat.Verb = "sharestandings"
	pgnVerb           chat.Verb = "eventpgn"
	csvVerb           chat.Verb = "eventcsv"
	dropByeVerb       chat.Verb = "dropbye"
)

type feature struct{ *chat.Shard }

// Formats returns the formats that are played in rounds.
func Formats(shard *chat.Shard) tournaments.Formats {
	f := &feature{Shard: shard}
	return tournaments.Formats{tournament.RoundRobin: f, tournament.Swiss: f, tournament.Knockout: f, tournament.Teams: f}
}

// New makes the feature.
func New(shard *chat.Shard) chat.Feature {
	f := &feature{Shard: shard}
	slowly := func(run tournaments.Handler) chat.Handler {
		return f.Slowly(tournaments.Serve(shard, oncePaired(run), nil))
	}
	notice := host.Handler{Deliver: f.deliver}
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{{
			Name: "bye", Under: "tournament", Run: tournaments.Serve(shard, f.askForBye, playsInSwiss),
			Options: []chat.Option{chat.IntegerOption("round", 1, tournament.MaxSwissRounds), tournaments.WhichOption(shard)},
		}},
		Controls: chat.Controls{
			dropByeVerb:       tournaments.Serve(shard, f.dropBye, nil),
			standingsPageVerb: slowly(f.Standings),
			pairingsVerb:      slowly(f.showPairings),
			shareVerb:         f.Sharing(slowly(f.shareStandings)),
			pgnVerb:           slowly(f.gamesFile),
			csvVerb:           slowly(f.standingsFile),
		},
		Limits:   map[game.Refusal]int{tournament.ErrRounds: tournament.MaxSwissRounds},
		Caption:  addRules,
		Occasion: occasion,
		Feature: host.Feature{
			Notices: host.Notices{
				storage.RoundBegun: notice, storage.RoundOver: notice, storage.TournamentOver: notice, editRound: {Deliver: f.deliverEdit},
			},
			Records:    map[storage.RecordKind]host.RecordKind{roundRecord: {}},
			GameEnded:  f.recordPairing,
			GameHoused: f.relink,
		},
	}
}

package rounds

import (
	"context"
	"slices"

	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// award brings a finished tournament's trophies into line with its standings.
func (f *feature) award(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	return trophies.Award(ctx, tx, f.Store, trophies.Event{
		Guild: t.Guild, Key: trophies.TournamentKey(t.ID), Name: t.Settings.Name, Kind: trophies.Kind(t.Settings.Format),
		Channel: t.Channel, Ended: t.Ended, Players: len(t.Entrants),
	}, places(t))
}

// places has only those who stayed and played, and agrees with who is named the winner.
func places(t storage.Tournament) (all []trophies.Place) {
	if !isKnockout(t) && !isTeamMatch(t) {
		return trophies.PlacesOf(t.Tournament)
	} else if scores := t.TeamScores(); isTeamMatch(t) && scores[0] == scores[1] {
		return nil
	}
	standings := t.Standings()
	champion, crowned := championOf(t, standings)
	for _, s := range whoStayed(standings) {
		if isKnockout(t) && crowned && s.Seat == champion.Seat {
			s.Rank = 1
		} else if !tookPart(s) {
			continue
		}
		all = append(all, trophies.Place{Member: s.Entrant.Player.ID, Rank: s.Rank})
	}
	return all
}

func tookPart(s tournament.Standing) bool {
	return slices.ContainsFunc(s.Encounters, func(e tournament.Encounter) bool {
		return slices.Contains([]tournament.Mark{tournament.Won, tournament.Drew, tournament.Lost, tournament.WonByForfeit}, e.Mark)
	})
}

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
	standings := t.Standings()
	return trophies.Award(ctx, tx, f.Store, trophies.Event{
		Guild: t.Guild, Key: trophies.TournamentKey(t.ID), Name: t.Settings.Name, Kind: trophies.Kind(t.Settings.Format),
		Channel: t.Channel, Ended: t.Ended, Players: len(standings),
	}, places(t, standings))
}

// places has only those who stayed and played, and agrees with who is named the winner.
func places(t storage.Tournament, standings []tournament.Standing) (all []trophies.Place) {
	if scores := t.TeamScores(); isTeamMatch(t) && scores[0] == scores[1] {
		return nil
	}
	champion, crowned := championOf(t, standings)
	stayed := whoStayed(standings)
	for _, s := range stayed {
		rank := s.Rank
		switch {
		case !tookPart(s):
			continue
		case isKnockout(t) && crowned && s.Seat == champion.Seat:
			rank = 1
		case isKnockout(t) || isTeamMatch(t):
		case s.Points == 0:
			continue
		default:
			rank = 1 + slices.IndexFunc(stayed, func(other tournament.Standing) bool { return other.Rank == s.Rank })
		}
		all = append(all, trophies.Place{Member: s.Entrant.Player.ID, Rank: rank})
	}
	return all
}

func tookPart(s tournament.Standing) bool {
	return slices.ContainsFunc(s.Encounters, func(e tournament.Encounter) bool {
		return slices.Contains([]tournament.Mark{tournament.Won, tournament.Drew, tournament.Lost, tournament.WonByForfeit}, e.Mark)
	})
}

package rounds

import (
	"context"

	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

// award brings a finished tournament's trophies into line with its standings.
func (f *feature) award(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	return trophies.Award(ctx, tx, trophies.EventOf(t), places(t))
}

// places agrees with who is named the winner. The place of one who withdrew or played no game names nobody.
func places(t storage.Tournament) (all []trophies.Place) {
	if !isKnockout(t) && !isTeamMatch(t) {
		return trophies.PlacesOf(t.Tournament)
	}
	standings := t.Standings()
	champion, crowned := championOf(t, standings)
	for _, s := range standings {
		place := trophies.Place{Rank: s.Rank}
		if isKnockout(t) && crowned && s.Seat == champion.Seat {
			place.Rank = 1
		} else if isKnockout(t) && crowned {
			place.Rank = max(s.Rank, 2)
		}
		if trophies.HasPlayed(s) && !s.Entrant.Withdrawn {
			place.Member = s.Entrant.Player.ID
		}
		all = append(all, place)
	}
	return all
}

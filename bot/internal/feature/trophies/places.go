package trophies

import (
	"context"
	"slices"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// PlacesOf ranks those who saw a round robin or a Swiss through and scored, as if the others were behind them.
// One who scored only by forfeits and byes keeps the place from others, but is not named in it.
func PlacesOf(t tournament.Tournament) (places []Place) {
	stayed := slices.DeleteFunc(t.Standings(), func(s tournament.Standing) bool { return s.Entrant.Withdrawn || s.Points == 0 })
	for i, s := range stayed {
		place := Place{s.Entrant.Player.ID, i + 1}
		if i > 0 && s.Rank == stayed[i-1].Rank {
			place.Rank = places[i-1].Rank
		}
		if !HasPlayed(s) {
			place.Member = 0
		}
		places = append(places, place)
	}
	return places
}

// HasPlayed reports whether a player has a result that is no forfeit or bye.
func HasPlayed(s tournament.Standing) bool {
	return slices.ContainsFunc(s.Encounters, func(e tournament.Encounter) bool {
		return e.Mark == tournament.Won || e.Mark == tournament.Drew || e.Mark == tournament.Lost
	})
}

// EventOf returns a finished tournament as an event in which all its entrants took part.
func EventOf(t storage.Tournament) Event {
	return Event{
		Guild: t.Guild, Key: TournamentKey(t.ID), Name: t.Settings.Name, Kind: Kind(t.Settings.Format),
		Channel: t.Channel, Ended: t.Ended, Players: len(t.Entrants),
	}
}

// awardEarlier is for a server that the first release stored, which gave no trophies.
func (f *feature) awardEarlier(ctx context.Context, tx *host.Tx, guild ids.Guild) error {
	over, err := f.Store.Tournaments(ctx, guild, true, 0)
	for _, t := range over {
		if err == nil && t.State == tournament.Finished {
			err = Award(ctx, tx, EventOf(t), PlacesOf(t.Tournament))
		}
	}
	return err
}

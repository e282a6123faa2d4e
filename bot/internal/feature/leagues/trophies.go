package leagues

import (
	"context"
	"fmt"

	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

// award gives the trophies of a finished season's divisions. No place is shared, as none is for promotion.
func (f *feature) award(ctx context.Context, tx *host.Tx, past record) error {
	l := past.Value
	for d, division := range l.Divisions {
		places := trophies.PlacesOf(division)
		for i := range places {
			places[i].Rank = i + 1
		}
		err := trophies.Award(ctx, tx, trophies.Event{
			Guild: past.Guild, Key: storage.RecordKey(fmt.Sprintf("league.%s.%d", past.Key, d+1)), Name: l.Name, Kind: trophies.Division,
			Channel: l.Channel, Ended: l.Closed, Players: len(division.Entrants), Season: l.Season, Division: d + 1,
		}, places)
		if err != nil {
			return err
		}
	}
	return nil
}

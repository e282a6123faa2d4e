package trophies

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// resultRecord has an event's Result under its Key. One that has lost all its places stays, and names nobody.
	resultRecord storage.RecordKind = "trophies"
	// recentRecord is an empty mark under the same key, so that the latest events are found without reading all.
	recentRecord storage.RecordKind = "trophies_recent"

	recentFor = 14 * game.Day
)

type record = host.Record[Result]

// TournamentKey returns the Key of a tournament's Event.
func TournamentKey(id tournament.ID) storage.RecordKey {
	return storage.RecordKey("tournament." + ids.Format(id))
}

func decode(stored storage.Record, err error) (record, error) {
	r, err := host.Decode[Result](stored, err)
	r.Value.Guild, r.Value.Key = r.Guild, r.Key
	return r, err
}

func save(tx *host.Tx, r record) error {
	r.Members = nil
	for _, p := range r.Value.Places {
		r.Members = append(r.Members, p.Member)
	}
	return r.Save(tx)
}

func markRecent(tx *host.Tx, event Event) error {
	until := event.Ended.Add(recentFor)
	if !until.After(tx.Now) {
		return nil
	}
	return host.Record[struct{}]{Record: storage.Record{Kind: recentRecord, Guild: event.Guild, Key: event.Key, Due: until}}.Save(tx)
}

func (f *feature) unmark(ctx context.Context, due storage.Due) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		mark, err := f.Store.Record(ctx, due.Guild, recentRecord, due.RecordKey)
		if mark.Version != 0 {
			tx.DropRecords = append(tx.DropRecords, mark)
		}
		return err
	})
}

// Between returns the results of the events that ended from one time up to another, within the last two weeks, in that order.
func Between(ctx context.Context, store storage.Store, guild ids.Guild, from, to time.Time) (results []Result, _ error) {
	marks, err := store.Records(ctx, storage.RecordQuery{Guild: guild, Kind: recentRecord})
	for _, mark := range marks {
		r, err := decode(store.Record(ctx, guild, resultRecord, mark.Key))
		if err != nil {
			return nil, err
		} else if !r.Value.Ended.Before(from) && r.Value.Ended.Before(to) {
			results = append(results, r.Value)
		}
	}
	slices.SortStableFunc(results, func(a, b Result) int { return a.Ended.Compare(b.Ended) })
	return results, err
}

// forget leaves the others their trophies.
func (f *feature) forget(ctx context.Context, tx *host.Tx, found storage.Record, member ids.Member) error {
	r, err := decode(tx.Record(ctx, found.Guild, resultRecord, found.Key))
	if err != nil {
		return err
	}
	r.Value.Places = slices.DeleteFunc(r.Value.Places, func(p Place) bool { return p.Member == member })
	return save(tx, r)
}

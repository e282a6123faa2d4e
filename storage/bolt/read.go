package bolt

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// find is the store's record.Finder.
func (s *Store) find(ctx context.Context, search record.Search, load func(body []byte) error) error {
	return s.inspect(ctx, func(tx *bbolt.Tx) error {
		if bucket(search.Table) == puzzles {
			return s.findPuzzles(tx, search, load)
		}
		return findRows(tx, search, load)
	})
}

func findRows(tx *bbolt.Tx, search record.Search, load func(body []byte) error) error {
	table := bucket(search.Table)
	k := table.keyFor(search.Key)
	if search.Prefix {
		return scan{bucket: table, prefix: k, limit: search.Limit}.each(tx, func(k key, data []byte) error {
			return table.damagedBy(k, load(unmarshalRow(data).body))
		})
	}
	r, err := table.row(tx, k)
	if err != nil || r.version == 0 {
		return err
	}
	return table.damagedBy(k, load(r.body))
}

// selected returns the records that a scan of their own table selects.
func selected[T any](tx *bbolt.Tx, t record.Table[T], s scan) ([]T, error) {
	s.bucket = bucket(t.Name)
	return collect(tx, s, func(k key, data []byte) (T, error) { return load(t, k, unmarshalRow(data)) })
}

// listed returns the records that a scan of an index selects. keyIn finds a record's key in its entry's.
func listed[T any](tx *bbolt.Tx, t record.Table[T], s scan, keyIn func(key) key) ([]T, error) {
	return collect(tx, s, func(entry key, _ []byte) (none T, _ error) {
		k := keyIn(entry)
		r, err := bucket(t.Name).row(tx, k)
		if err != nil || r.version == 0 {
			return none, cmp.Or(err, s.bucket.damaged(entry, "its record is missing"))
		}
		return load(t, k, r)
	})
}

// list is listed in a view of its own.
func list[T any](ctx context.Context, s *Store, t record.Table[T], index scan, keyIn func(key) key) ([]T, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]T, error) { return listed(tx, t, index, keyIn) })
}

func load[T any](t record.Table[T], k key, r row) (T, error) {
	loaded, err := t.Decode(r.body)
	return loaded, bucket(t.Name).damagedBy(k, err)
}

// Games implements storage.Store.
func (s *Store) Games(ctx context.Context, query storage.GameQuery) ([]storage.Game, error) {
	index, prefix := gamesByGuild, gamesOf(query.Guild, query.Finished)
	switch {
	case query.Member != 0 && query.Channel != 0:
		return nil, errors.New("a query selects games by member or by channel, not both")
	case query.Member != 0:
		index, prefix = gamesByMember, prefix.with(uint64(query.Member))
	case query.Channel != 0:
		index, prefix = gamesByChannel, prefix.with(uint64(query.Channel))
	}
	return list(ctx, s, record.Games, newestFirst(index, prefix, uint64(query.Before), query.Limit), key.last)
}

// Homes implements storage.Store.
func (s *Store) Homes(ctx context.Context, guild ids.Guild) ([]storage.GameHome, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.GameHome, error) {
		return collect(tx, scan{bucket: gamesByGuild, prefix: gamesOf(guild, false)}, loadHome)
	})
}

func loadHome(k key, value []byte) (storage.GameHome, error) {
	return storage.GameHome{Game: game.ID(k.last().number(0)), Channel: ids.Channel(key(value).number(0))}, nil
}

// Challenges implements storage.Store.
func (s *Store) Challenges(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.Challenge, error) {
	return list(ctx, s, record.Challenges, scan{bucket: challengesByMember, prefix: keyOf(uint64(guild), uint64(member))}, key.last)
}

// PuzzlePosts implements storage.Store.
func (s *Store) PuzzlePosts(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.PuzzlePost, error) {
	return list(ctx, s, record.Posts, scan{bucket: postsByMember, prefix: keyOf(uint64(guild), uint64(member))}, key.withoutSecond)
}

// Tournaments implements storage.Store.
func (s *Store) Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]storage.Tournament, error) {
	return list(ctx, s, record.Tournaments, newestFirst(tournamentsByState, gamesOf(guild, over), 0, limit), key.withoutSecond)
}

// Rulings implements storage.Store.
func (s *Store) Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]storage.Ruling, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Ruling, error) {
		return selected(tx, record.Rulings, newestFirst(rulings, keyOf(uint64(guild)), uint64(before), limit))
	})
}

// Records implements storage.Store.
func (s *Store) Records(ctx context.Context, q storage.RecordQuery) ([]storage.Record, error) {
	first, err := record.FirstKey(q)
	if err != nil {
		return nil, err
	}
	owner := slices.Clip(keyOf(uint64(q.Guild)).with(record.Distinct(q.Member)...))
	keys := scan{bucket: recordsByMember, prefix: owner, limit: q.Limit}
	if q.Kind != "" {
		keys.prefix, keys.upFrom = owner.named(string(q.Kind), string(q.Prefix)), owner.named(string(q.Kind), string(first))
	}
	if q.Member != 0 {
		return list(ctx, s, record.Records, keys, key.withoutSecond)
	}
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Record, error) { return selected(tx, record.Records, keys) })
}

// Export shows every record of one consistent view in its stored form, table by table,
// and returns the last ID that a notice was given. A body is valid only during its visit.
func (s *Store) Export(ctx context.Context, visit func(table string, body []byte) error) (storage.NoticeID, error) {
	if err := s.library.requireAll(); err != nil {
		return 0, err
	}
	return read(ctx, s, func(tx *bbolt.Tx) (storage.NoticeID, error) {
		for _, t := range record.Tables {
			err := scan{bucket: bucketOf(t)}.each(tx, func(_ key, data []byte) error {
				return cmp.Or(ctx.Err(), visit(t.String(), unmarshalRow(data).body))
			})
			if err == nil && bucketOf(t) == puzzles {
				err = s.eachPacked(tx, func(body []byte) error { return cmp.Or(ctx.Err(), visit(t.String(), body)) })
			}
			if err != nil {
				return 0, err
			}
		}
		return storage.NoticeID(outbox.in(tx).Sequence()), nil
	})
}

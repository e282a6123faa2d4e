package bolt

import (
	"context"
	"errors"

	"go.etcd.io/bbolt"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Game implements storage.Store.
func (s *Store) Game(ctx context.Context, id game.ID) (storage.Game, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Game, error) { return games.get(tx, keyOf(uint64(id))) })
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
	selected := newestFirst(index, prefix, uint64(query.Before), query.Limit)
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Game, error) { return games.list(tx, selected) })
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

// Challenge implements storage.Store.
func (s *Store) Challenge(ctx context.Context, id game.ID) (storage.Challenge, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Challenge, error) { return challenges.get(tx, keyOf(uint64(id))) })
}

// Challenges implements storage.Store.
func (s *Store) Challenges(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.Challenge, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Challenge, error) {
		return challenges.list(tx, scan{bucket: challengesByMember, prefix: keyOf(uint64(guild), uint64(member))})
	})
}

// Member implements storage.Store.
func (s *Store) Member(ctx context.Context, guild ids.Guild, id ids.Member) (storage.Member, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Member, error) {
		return members.getOr(tx, storage.Member{Guild: guild, ID: id})
	})
}

// Members implements storage.Store.
func (s *Store) Members(ctx context.Context, guild ids.Guild) ([]storage.Member, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Member, error) {
		return members.selected(tx, scan{prefix: keyOf(uint64(guild))})
	})
}

// Shard implements storage.Store.
func (s *Store) Shard(ctx context.Context, share storage.Share) (storage.Shard, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Shard, error) {
		return shards.getOr(tx, storage.Shard{ID: share.ID, Count: share.Count})
	})
}

// Shards implements storage.Store.
func (s *Store) Shards(ctx context.Context) ([]storage.Shard, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Shard, error) { return shards.selected(tx, scan{}) })
}

// Server implements storage.Store.
func (s *Store) Server(ctx context.Context, id ids.Guild) (storage.Server, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Server, error) { return servers.getOr(tx, storage.Server{ID: id}) })
}

// Handled implements storage.Store.
func (s *Store) Handled(ctx context.Context, event ids.Event) (bool, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (bool, error) { return handled(tx, event) })
}

func handled(tx *bbolt.Tx, event ids.Event) (bool, error) {
	r, err := receipts.name.row(tx, receipts.key(event))
	return r.version != 0, err
}

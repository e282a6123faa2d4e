package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// Game implements storage.Store.
func (a access) Game(ctx context.Context, id game.ID) (storage.Game, error) {
	return games.get(ctx, a, uint64(id))
}

// Games implements storage.Store.
func (a access) Games(ctx context.Context, q storage.GameQuery) ([]storage.Game, error) {
	const (
		newest = ` ORDER BY id DESC LIMIT $4`
		rest   = ` guild = $1 AND finished = $2 AND id <= $3` + newest
	)
	args := values{uint64(q.Guild), q.Finished, upTo(q.Before), atMost(q.Limit)}
	switch {
	case q.Member != 0 && q.Channel != 0:
		return nil, errors.New("a query selects games by member or by channel, not both")
	case q.Member != 0:
		return games.from(ctx, a, `((SELECT id, body FROM games WHERE white = $5 AND`+rest+`) UNION ALL
			(SELECT id, body FROM games WHERE black = $5 AND white <> $5 AND`+rest+`)) AS theirs`+newest, append(args, uint64(q.Member))...)
	case q.Channel != 0:
		return games.list(ctx, a, `WHERE channel = $5 AND`+rest, append(args, uint64(q.Channel))...)
	default:
		return games.list(ctx, a, `WHERE`+rest, args...)
	}
}

// Playing implements storage.Store.
func (a access) Playing(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	return games.from(ctx, a, `(SELECT guild, id, body FROM games WHERE white = $1 AND NOT finished UNION ALL
		SELECT guild, id, body FROM games WHERE black = $1 AND white <> $1 AND NOT finished) AS theirs
		WHERE $1 <> 0 ORDER BY guild, id`, uint64(member))
}

// Homes implements storage.Store.
func (a access) Homes(ctx context.Context, guild ids.Guild) ([]storage.GameHome, error) {
	return query(ctx, a, func(row pgx.CollectableRow) (storage.GameHome, error) {
		var id, channel uint64
		err := row.Scan(&id, &channel)
		return storage.GameHome{Game: game.ID(id), Channel: ids.Channel(channel)}, err
	}, `SELECT id, channel FROM games WHERE guild = $1 AND NOT finished ORDER BY id`, uint64(guild))
}

// Challenge implements storage.Store.
func (a access) Challenge(ctx context.Context, id game.ID) (storage.Challenge, error) {
	return challenges.get(ctx, a, uint64(id))
}

// Challenges implements storage.Store.
func (a access) Challenges(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.Challenge, error) {
	return challenges.list(ctx, a, `WHERE guild = $1 AND $2::numeric IN (0, challenger, opponent) ORDER BY id`, uint64(guild), uint64(member))
}

// Member implements storage.Store.
func (a access) Member(ctx context.Context, guild ids.Guild, id ids.Member) (storage.Member, error) {
	return members.getOr(ctx, a, storage.Member{Guild: guild, ID: id})
}

// Members implements storage.Store.
func (a access) Members(ctx context.Context, guild ids.Guild) ([]storage.Member, error) {
	return members.list(ctx, a, `WHERE guild = $1 ORDER BY id`, uint64(guild))
}

// Shard implements storage.Store.
func (a access) Shard(ctx context.Context, share storage.Share) (storage.Shard, error) {
	return shards.getOr(ctx, a, storage.Shard{ID: share.ID, Count: share.Count})
}

// Shards implements storage.Store.
func (a access) Shards(ctx context.Context) ([]storage.Shard, error) {
	return shards.list(ctx, a, `ORDER BY shard_count, id`)
}

// Server implements storage.Store.
func (a access) Server(ctx context.Context, id ids.Guild) (storage.Server, error) {
	return servers.getOr(ctx, a, storage.Server{ID: id})
}

// Tournament implements storage.Store.
func (a access) Tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	return tournaments.get(ctx, a, uint64(guild), uint64(id))
}

// Tournaments implements storage.Store.
func (a access) Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]storage.Tournament, error) {
	return tournaments.list(ctx, a, `WHERE guild = $1 AND finished = $2 ORDER BY id DESC LIMIT $3`, uint64(guild), over, atMost(limit))
}

// Rulings implements storage.Store.
func (a access) Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]storage.Ruling, error) {
	return rulings.list(ctx, a, `WHERE guild = $1 AND id <= $2 ORDER BY id DESC LIMIT $3`, uint64(guild), upTo(before), atMost(limit))
}

// Review implements storage.Store.
func (a access) Review(ctx context.Context, guild ids.Guild, key storage.ReviewKey) (storage.Review, error) {
	return reviews.get(ctx, a, uint64(guild), []byte(key))
}

// Record implements storage.Store.
func (a access) Record(ctx context.Context, guild ids.Guild, kind storage.RecordKind, key storage.RecordKey) (storage.Record, error) {
	return records.getOr(ctx, a, storage.Record{Guild: guild, Kind: kind, Key: key})
}

// Records implements storage.Store.
func (a access) Records(ctx context.Context, q storage.RecordQuery) ([]storage.Record, error) {
	first, err := record.FirstKey(q)
	if err != nil {
		return nil, err
	}
	const (
		theirs = `JOIN record_members USING (guild, kind, key) WHERE member = $3 AND`
		rest   = ` guild = $1 ORDER BY kind, key LIMIT $2`
	)
	if q.Kind == "" {
		return records.list(ctx, a, theirs+rest, uint64(q.Guild), atMost(q.Limit), uint64(q.Member))
	}
	where := theirs
	if q.Member == 0 {
		where = `WHERE $3::numeric = 0 AND`
	}
	// No key has the byte 0xff, which is not UTF-8.
	return records.list(ctx, a, where+` kind = $4 AND key >= $5 AND key < $6 AND`+rest,
		uint64(q.Guild), atMost(q.Limit), uint64(q.Member), []byte(q.Kind), []byte(first), []byte(q.Prefix+"\xff"))
}

// Handled implements storage.Store.
func (a access) Handled(ctx context.Context, event ids.Event) (bool, error) {
	found, err := receipts.list(ctx, a, `WHERE event = $1`, uint64(event))
	return len(found) > 0, err
}

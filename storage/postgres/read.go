package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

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
		return list(ctx, a, record.Games, `((SELECT id, body FROM games WHERE white = $5 AND`+rest+`) UNION ALL
			(SELECT id, body FROM games WHERE black = $5 AND white <> $5 AND`+rest+`)) AS theirs`+newest, append(args, uint64(q.Member))...)
	case q.Channel != 0:
		return list(ctx, a, record.Games, `games WHERE channel = $5 AND`+rest, append(args, uint64(q.Channel))...)
	default:
		return list(ctx, a, record.Games, `games WHERE`+rest, args...)
	}
}

// Playing implements storage.Store.
func (a access) Playing(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	return list(ctx, a, record.Games, `(SELECT guild, id, body FROM games WHERE white = $1 AND NOT finished UNION ALL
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

// Challenges implements storage.Store.
func (a access) Challenges(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.Challenge, error) {
	return list(ctx, a, record.Challenges, `challenges WHERE guild = $1 AND $2::numeric IN (0, challenger, opponent) ORDER BY id`, uint64(guild), uint64(member))
}

// Tournaments implements storage.Store.
func (a access) Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]storage.Tournament, error) {
	return list(ctx, a, record.Tournaments, `tournaments WHERE guild = $1 AND finished = $2 ORDER BY id DESC LIMIT $3`, uint64(guild), over, atMost(limit))
}

// Rulings implements storage.Store.
func (a access) Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]storage.Ruling, error) {
	return list(ctx, a, record.Rulings, `rulings WHERE guild = $1 AND id <= $2 ORDER BY id DESC LIMIT $3`, uint64(guild), upTo(before), atMost(limit))
}

// Records implements storage.Store.
func (a access) Records(ctx context.Context, q storage.RecordQuery) ([]storage.Record, error) {
	first, err := record.FirstKey(q)
	if err != nil {
		return nil, err
	}
	const (
		theirs = `records JOIN record_members USING (guild, kind, key) WHERE member = $3 AND`
		rest   = ` guild = $1 ORDER BY kind, key LIMIT $2`
	)
	if q.Kind == "" {
		return list(ctx, a, record.Records, theirs+rest, uint64(q.Guild), atMost(q.Limit), uint64(q.Member))
	}
	source := theirs
	if q.Member == 0 {
		source = `records WHERE $3::numeric = 0 AND`
	}
	// No key has the byte 0xff, which is not UTF-8.
	return list(ctx, a, record.Records, source+` kind = $4 AND key >= $5 AND key < $6 AND`+rest,
		uint64(q.Guild), atMost(q.Limit), uint64(q.Member), []byte(q.Kind), []byte(first), []byte(q.Prefix+"\xff"))
}

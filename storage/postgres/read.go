package postgres

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/jackc/pgx/v5"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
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

// candidates selects a few neighbours in the shuffled index, from the first bands that have
// any. Choosing among them evens out the gaps between lots.
const (
	unseenInBand = `SELECT t.id FROM puzzle_themes t
		WHERE (t.guild, t.member, t.theme, t.band) = ($1, $2, $3, b.band) AND t.rating BETWEEN $4 AND $5
		AND (SELECT true FROM attempts a WHERE (a.guild, a.member, a.puzzle) = ($6, $7, t.id)) IS NULL
		AND (SELECT true FROM posts p WHERE (p.guild, p.puzzle) = ($6, t.id)) IS NULL`
	candidates = `SELECT id FROM unnest($8::smallint[]) AS b (band), LATERAL (
		(` + unseenInBand + ` AND t.lot >= $9 ORDER BY t.lot LIMIT 8) UNION ALL
		(` + unseenInBand + ` AND t.lot < $9 ORDER BY t.lot LIMIT 8)) AS near LIMIT 8`
)

// PickPuzzle implements storage.Store. It starts at a random place in a random band, and
// goes on from there, so its cost does not grow with the shelf.
func (a access) PickPuzzle(ctx context.Context, q storage.PuzzleQuery) (puzzle.ID, error) {
	least, most := max(q.Least, 0), min(q.Most, puzzle.MaxRating)
	if least > most {
		return "", storage.ErrNotFound
	}
	lots := rand.New(rand.NewPCG(uint64(q.Lot), 0))
	bands := lots.Perm(most/record.BandWidth - least/record.BandWidth + 1)
	for i := range bands {
		bands[i] += least / record.BandWidth
	}
	found, err := query(ctx, a, pgx.RowTo[[]byte], candidates, uint64(q.Shelf.Guild), uint64(q.Shelf.Member), []byte(q.Theme),
		least, most, uint64(q.Guild), uint64(q.Member), bands, int64(lots.Uint32()))
	lots.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
	id, err := record.First(found, err)
	return puzzle.ID(id), err
}

// PuzzlePosts implements storage.Store.
func (a access) PuzzlePosts(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.PuzzlePost, error) {
	return list(ctx, a, record.Posts, `(SELECT puzzle, body FROM posts WHERE guild = $1 AND author = $2 UNION ALL
		SELECT puzzle, body FROM posts WHERE guild = $1 AND first_solver = $2 AND author <> $2) AS theirs
		WHERE $2 <> 0 ORDER BY puzzle`, uint64(guild), uint64(member))
}

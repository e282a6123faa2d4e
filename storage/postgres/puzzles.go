package postgres

import (
	"context"
	"math/rand/v2"

	"github.com/jackc/pgx/v5"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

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

package record

import (
	"cmp"
	"context"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Search selects the record that has a key. With Prefix, it selects those whose keys begin
// with its IDs, in order, up to a Limit if that is positive.
type Search struct {
	Table  string
	Key    Key
	Prefix bool
	Limit  int
}

// Reader has the reads of a store that need no index.
type Reader struct{ find Finder }

// Finder gives load the body of each selected record. An error from load is damage.
type Finder func(ctx context.Context, search Search, load func(body []byte) error) error

// NewReader returns the reads that follow from a store's Finder.
func NewReader(find Finder) *Reader { return &Reader{find} }

func find[T any](ctx context.Context, r *Reader, t Table[T], search Search) (found []T, err error) {
	search.Table = t.Name
	err = r.find(ctx, search, func(body []byte) error {
		record, err := t.Decode(body)
		found = append(found, record)
		return err
	})
	if err != nil {
		return nil, err
	}
	return found, nil
}

// First returns the first of what was found, or storage.ErrNotFound.
func First[T any](found []T, err error) (none T, _ error) {
	if err != nil || len(found) == 0 {
		return none, cmp.Or(err, storage.ErrNotFound)
	}
	return found[0], nil
}

// getOr returns a record, or blank if none is stored.
func getOr[T any](ctx context.Context, r *Reader, t Table[T], blank T) (T, error) {
	key, _ := t.identify(&blank)
	found, err := find(ctx, r, t, Search{Key: key})
	if len(found) == 0 {
		return blank, err
	}
	return found[0], nil
}

// Game implements storage.Store.
func (r *Reader) Game(ctx context.Context, id game.ID) (storage.Game, error) {
	return First(find(ctx, r, Games, Search{Key: keyOf(uint64(id))}))
}

// Challenge implements storage.Store.
func (r *Reader) Challenge(ctx context.Context, id game.ID) (storage.Challenge, error) {
	return First(find(ctx, r, Challenges, Search{Key: keyOf(uint64(id))}))
}

// Member implements storage.Store.
func (r *Reader) Member(ctx context.Context, guild ids.Guild, id ids.Member) (storage.Member, error) {
	return getOr(ctx, r, Members, storage.Member{Guild: guild, ID: id})
}

// Members implements storage.Store.
func (r *Reader) Members(ctx context.Context, guild ids.Guild) ([]storage.Member, error) {
	return find(ctx, r, Members, Search{Key: keyOf(uint64(guild)), Prefix: true})
}

// Shard implements storage.Store.
func (r *Reader) Shard(ctx context.Context, share storage.Share) (storage.Shard, error) {
	return getOr(ctx, r, Shards, storage.Shard{ID: share.ID, Count: share.Count})
}

// Shards implements storage.Store.
func (r *Reader) Shards(ctx context.Context) ([]storage.Shard, error) {
	return find(ctx, r, Shards, Search{Prefix: true})
}

// Server implements storage.Store.
func (r *Reader) Server(ctx context.Context, id ids.Guild) (storage.Server, error) {
	return getOr(ctx, r, Servers, storage.Server{ID: id})
}

// Puzzle implements storage.Store.
func (r *Reader) Puzzle(ctx context.Context, shelf storage.Shelf, id puzzle.ID) (storage.Puzzle, error) {
	return First(find(ctx, r, Puzzles, Search{Key: keyOf(uint64(shelf.Guild), uint64(shelf.Member)).named(string(id))}))
}

// Puzzles implements storage.Store.
func (r *Reader) Puzzles(ctx context.Context, shelf storage.Shelf, limit int) ([]storage.Puzzle, error) {
	return find(ctx, r, Puzzles, Search{Key: keyOf(uint64(shelf.Guild), uint64(shelf.Member)), Prefix: true, Limit: limit})
}

// Attempt implements storage.Store.
func (r *Reader) Attempt(ctx context.Context, guild ids.Guild, member ids.Member, id puzzle.ID) (storage.Attempt, error) {
	return getOr(ctx, r, Attempts, storage.Attempt{Guild: guild, Member: member, Puzzle: id})
}

// Attempts implements storage.Store.
func (r *Reader) Attempts(ctx context.Context, guild ids.Guild, member ids.Member, limit int) ([]storage.Attempt, error) {
	return find(ctx, r, Attempts, Search{Key: keyOf(uint64(guild), uint64(member)), Prefix: true, Limit: limit})
}

// PuzzlePost implements storage.Store.
func (r *Reader) PuzzlePost(ctx context.Context, guild ids.Guild, id puzzle.ID) (storage.PuzzlePost, error) {
	return getOr(ctx, r, Posts, storage.PuzzlePost{Guild: guild, Puzzle: id})
}

// Tournament implements storage.Store.
func (r *Reader) Tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	return First(find(ctx, r, Tournaments, Search{Key: keyOf(uint64(guild), uint64(id))}))
}

// Review implements storage.Store.
func (r *Reader) Review(ctx context.Context, guild ids.Guild, key storage.ReviewKey) (storage.Review, error) {
	return First(find(ctx, r, Reviews, Search{Key: keyOf(uint64(guild)).named(string(key))}))
}

// Record implements storage.Store.
func (r *Reader) Record(ctx context.Context, guild ids.Guild, kind storage.RecordKind, key storage.RecordKey) (storage.Record, error) {
	return getOr(ctx, r, Records, storage.Record{Guild: guild, Kind: kind, Key: key})
}

// Handled implements storage.Store.
func (r *Reader) Handled(ctx context.Context, event ids.Event) (bool, error) {
	found, err := find(ctx, r, Receipts, Search{Key: keyOf(uint64(event))})
	return len(found) > 0, err
}

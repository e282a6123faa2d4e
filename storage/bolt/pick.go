package bolt

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// idAlphabet is the characters of a puzzle's ID, in order.
const idAlphabet = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"

// bandKey begins the entries of a band of ratings. Those are in order of ID, as they are in the
// Lichess file, so a batch of an import touches few pages however large the index is.
func bandKey(shelf storage.Shelf, theme puzzle.Theme, band int) key {
	return append(append(shelfKey(shelf), theme...), 0, byte(band))
}

// PickPuzzle implements storage.Store. It starts at a random place in a random band,
// and goes on from there, so its cost does not grow with the shelf.
func (s *Store) PickPuzzle(ctx context.Context, query storage.PuzzleQuery) (puzzle.ID, error) {
	lowest := max(query.Least, 0) / record.BandWidth
	bands := min(query.Most, puzzle.MaxRating)/record.BandWidth - lowest + 1
	return read(ctx, s, func(tx *bbolt.Tx) (puzzle.ID, error) {
		for i := range bands {
			band := lowest + (int(query.Lot%uint32(bands))+i)%bands
			if id, err := pickInBand(tx, bandKey(query.Shelf, query.Theme, band), query); id != "" || err != nil {
				return id, err
			}
		}
		return "", storage.ErrNotFound
	})
}

func pickInBand(tx *bbolt.Tx, band key, query storage.PuzzleQuery) (puzzle.ID, error) {
	cursor, end := puzzlesByTheme.in(tx).Cursor(), slices.Concat(band, key{0xff})
	start := somewhere(cursor, band, query.Lot)
	if start == nil {
		return "", nil
	}
	for _, span := range [...][2]key{{start, end}, {band, start}} {
		for k, sealed := cursor.Seek(span[0]); k != nil && bytes.Compare(k, span[1]) < 0; k, sealed = cursor.Next() {
			value, err := puzzlesByTheme.unseal(k, sealed)
			if err != nil {
				return "", err
			}
			id, rating := puzzle.ID(k[len(band):]), int(binary.BigEndian.Uint16(value))
			if query.Least <= rating && rating <= query.Most && !seen(tx, query, id) {
				return id, nil
			}
		}
	}
	return "", nil
}

func seen(tx *bbolt.Tx, query storage.PuzzleQuery, id puzzle.ID) bool {
	return attempts.in(tx).Get(keyOf(uint64(query.Guild), uint64(query.Member)).named(string(id))) != nil ||
		posts.in(tx).Get(keyOf(uint64(query.Guild)).named(string(id))) != nil
}

// somewhere returns one of the keys with a prefix, or nil. It draws the ID a character at
// a time, so that IDs which begin alike still come up in any order.
func somewhere(cursor *bbolt.Cursor, prefix key, lot uint32) key {
	lots := rand.New(rand.NewPCG(uint64(lot), 0))
	first, _ := cursor.Seek(prefix)
	for range puzzle.MaxIDLength {
		if !bytes.HasPrefix(first, prefix) {
			return nil
		}
		last, _ := cursor.Seek(slices.Concat(prefix, key{0xff}))
		if last == nil {
			last, _ = cursor.Last()
		} else {
			last, _ = cursor.Prev()
		}
		at := len(prefix)
		for at < min(len(first), len(last)) && first[at] == last[at] {
			at++
		}
		if at >= len(last) {
			break
		}
		lowest := 0
		if at < len(first) {
			lowest = strings.IndexByte(idAlphabet, first[at])
		}
		drawn := idAlphabet[lowest+lots.IntN(strings.IndexByte(idAlphabet, last[at])-lowest+1)]
		first, _ = cursor.Seek(slices.Concat(last[:at], key{drawn}))
		prefix = first[:at+1]
	}
	return first
}

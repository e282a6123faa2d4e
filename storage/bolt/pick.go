package bolt

import (
	"bytes"
	"context"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// bandWidth groups ratings in the index. Within a band, puzzles are in order of ID,
// as they are in the Lichess file, so a batch of an import touches few pages however
// large the index is.
const bandWidth = 100

// idAlphabet is the characters of a puzzle's ID, in order.
const idAlphabet = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"

func bandKey(shelf storage.Shelf, theme puzzle.Theme, band int) key {
	return append(append(shelfKey(shelf), theme...), 0, byte(band))
}

// PickPuzzle implements storage.Store. It starts at a random place in a random band,
// and goes on from there, so its cost does not grow with the shelf.
func (s *Store) PickPuzzle(ctx context.Context, query storage.PuzzleQuery) (puzzle.ID, error) {
	lowest := max(query.Least, 0) / bandWidth
	bands := min(query.Most, puzzle.MaxRating)/bandWidth - lowest + 1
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
	first, _ := cursor.Seek(band)
	if !bytes.HasPrefix(first, band) {
		return "", nil
	}
	last, _ := cursor.Seek(end)
	if last == nil {
		last, _ = cursor.Last()
	} else {
		last, _ = cursor.Prev()
	}
	start := between(first, last, query.Lot)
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
	return attempts.name.in(tx).Get(attempts.key(storage.Attempt{Guild: query.Guild, Member: query.Member, Puzzle: id})) != nil ||
		posts.name.in(tx).Get(posts.key(storage.PuzzlePost{Guild: query.Guild, Puzzle: id})) != nil
}

// between returns a key so far from first to last as lot is through its range, reading
// their IDs as numbers in base 64.
func between(first, last key, lot uint32) key {
	const digits, digitBits = 8, 6
	shared := 0
	for shared < min(len(first), len(last)) && first[shared] == last[shared] {
		shared++
	}
	number := func(k key) (n uint64) {
		for i := shared; i < shared+digits; i++ {
			if n <<= digitBits; i < len(k) {
				n |= uint64(max(strings.IndexByte(idAlphabet, k[i]), 0))
			}
		}
		return n
	}
	// The lot's lowest bits have chosen the band.
	offset, _ := bits.Mul64(number(last)-number(first), uint64(lot)<<32)
	place, k := number(first)+offset, slices.Clone(first[:shared])
	for i := digits - 1; i >= 0; i-- {
		k = append(k, idAlphabet[place>>(i*digitBits)%uint64(len(idAlphabet))])
	}
	return k
}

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
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/internal/record"
)

// idAlphabet is the characters of a puzzle's ID, in order.
const idAlphabet = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"

// bandKey begins the entries of a band of ratings, which are in order of ID.
func bandKey(shelf storage.Shelf, theme puzzle.Theme, band int) key {
	return append(append(shelfKey(shelf), theme...), 0, byte(band))
}

// PickPuzzle implements storage.Store. It starts at a random place and goes on from there,
// so it reads little of a large shelf.
func (s *Store) PickPuzzle(ctx context.Context, query storage.PuzzleQuery) (puzzle.ID, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (puzzle.ID, error) {
		on, err := s.shelf(tx, query.Shelf)
		if err != nil {
			return "", err
		}
		wish, lots := pack.Wish{Theme: query.Theme, Least: query.Least, Most: query.Most}, rand.New(rand.NewPCG(uint64(query.Lot), 1))
		// Nothing counts the rows, which are mostly what was too little for a pack. They weigh as much as the least.
		total, ends := 0, make([]int, len(on.packs))
		for i, p := range on.packs {
			total += p.Weight(wish)
			ends[i] = total
		}
		first, _ := slices.BinarySearch(ends, 1+lots.IntN(total+leastPack))
		for step := range len(on.packs) + 1 {
			var id puzzle.ID
			if i := (first + step) % (len(on.packs) + 1); i == len(on.packs) {
				id, err = pickRow(tx, query)
			} else {
				id, err = on.packs[i].Pick(wish, lots.Uint32(), func(id puzzle.ID) bool { return !seen(tx, query, id) && !on.hasRow(id) && !on.hasDropped(id) })
				err = on.packs[i].blame(err)
			}
			if id != "" || err != nil {
				return id, err
			}
		}
		return "", storage.ErrNotFound
	})
}

func pickRow(tx *bbolt.Tx, query storage.PuzzleQuery) (puzzle.ID, error) {
	lowest := max(query.Least, 0) / record.BandWidth
	bands := min(query.Most, puzzle.MaxRating)/record.BandWidth - lowest + 1
	for i := range bands {
		band := lowest + (int(query.Lot%uint32(bands))+i)%bands
		if id, err := pickInBand(tx, bandKey(query.Shelf, query.Theme, band), query); id != "" || err != nil {
			return id, err
		}
	}
	return "", nil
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

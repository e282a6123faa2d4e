package bolt

import (
	"context"
	"encoding/binary"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// The indexes, with their keys. An empty theme in puzzlesByTheme is any.
const (
	puzzlesByTheme bucket = "themes"       // shelf, theme, band, puzzle -> rating
	postsByMember  bucket = "posts.member" // guild, member, puzzle
)

var puzzles = table[storage.Puzzle]{
	name:    "puzzles",
	key:     func(p storage.Puzzle) key { return append(shelfKey(p.Shelf), p.ID...) },
	encode:  record.EncodePuzzle,
	decode:  record.DecodePuzzle,
	indexes: []bucket{puzzlesByTheme},
	entries: func(p storage.Puzzle) (entries []entry) {
		if p.Unlisted {
			return nil
		}
		themes := append([]puzzle.Theme{""}, p.Themes...)
		slices.Sort(themes)
		rating := binary.BigEndian.AppendUint16(nil, uint16(p.Rating))
		for _, theme := range slices.Compact(themes) {
			entries = append(entries, entry{puzzlesByTheme, append(bandKey(p.Shelf, theme, p.Rating/bandWidth), p.ID...), rating})
		}
		return entries
	},
}

var attempts = table[storage.Attempt]{
	name:    "attempts",
	key:     func(a storage.Attempt) key { return append(keyOf(uint64(a.Guild), uint64(a.Member)), a.Puzzle...) },
	version: func(a *storage.Attempt) *storage.Version { return &a.Version },
	encode:  record.EncodeAttempt,
	decode:  record.DecodeAttempt,
}

var posts = table[storage.PuzzlePost]{
	name:    "posts",
	key:     func(p storage.PuzzlePost) key { return append(keyOf(uint64(p.Guild)), p.Puzzle...) },
	version: func(p *storage.PuzzlePost) *storage.Version { return &p.Version },
	encode:  record.EncodePuzzlePost,
	decode:  record.DecodePuzzlePost,
	indexes: []bucket{postsByMember},
	entries: func(p storage.PuzzlePost) (entries []entry) {
		for _, member := range record.Distinct(p.Author.ID, p.First.ID) {
			entries = append(entries, entry{index: postsByMember, key: append(keyOf(uint64(p.Guild), member), p.Puzzle...)})
		}
		return entries
	},
}

// shelfKey is two bytes for everyone's shelf, which may hold millions.
func shelfKey(s storage.Shelf) key {
	return binary.AppendUvarint(binary.AppendUvarint(make(key, 0, 32), uint64(s.Guild)), uint64(s.Member))
}

// Puzzle implements storage.Store.
func (s *Store) Puzzle(ctx context.Context, shelf storage.Shelf, id puzzle.ID) (storage.Puzzle, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Puzzle, error) { return puzzles.get(tx, append(shelfKey(shelf), id...)) })
}

// Puzzles implements storage.Store.
func (s *Store) Puzzles(ctx context.Context, shelf storage.Shelf, limit int) ([]storage.Puzzle, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Puzzle, error) {
		return puzzles.selected(tx, scan{prefix: shelfKey(shelf), limit: limit})
	})
}

// Attempt implements storage.Store.
func (s *Store) Attempt(ctx context.Context, guild ids.Guild, member ids.Member, id puzzle.ID) (storage.Attempt, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Attempt, error) {
		return attempts.getOr(tx, storage.Attempt{Guild: guild, Member: member, Puzzle: id})
	})
}

// Attempts implements storage.Store.
func (s *Store) Attempts(ctx context.Context, guild ids.Guild, member ids.Member, limit int) ([]storage.Attempt, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Attempt, error) {
		return attempts.selected(tx, scan{prefix: keyOf(uint64(guild), uint64(member)), limit: limit})
	})
}

// PuzzlePost implements storage.Store.
func (s *Store) PuzzlePost(ctx context.Context, guild ids.Guild, id puzzle.ID) (storage.PuzzlePost, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.PuzzlePost, error) {
		return posts.getOr(tx, storage.PuzzlePost{Guild: guild, Puzzle: id})
	})
}

// PuzzlePosts implements storage.Store.
func (s *Store) PuzzlePosts(ctx context.Context, guild ids.Guild, member ids.Member) ([]storage.PuzzlePost, error) {
	prefix := keyOf(uint64(guild), uint64(member))
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.PuzzlePost, error) {
		return collect(tx, scan{bucket: postsByMember, prefix: prefix}, func(k key, _ []byte) (storage.PuzzlePost, error) {
			return posts.listed(tx, postsByMember, k, append(keyOf(uint64(guild)), k[len(prefix):]...))
		})
	})
}

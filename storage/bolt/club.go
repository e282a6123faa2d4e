package bolt

import (
	"context"

	"go.etcd.io/bbolt"

	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

const tournamentsByState bucket = "tournaments.state" // guild, over, tournament

var tournaments = table[storage.Tournament]{
	name:    "tournaments",
	key:     func(t storage.Tournament) key { return keyOf(uint64(t.Guild), uint64(t.ID)) },
	version: func(t *storage.Tournament) *storage.Version { return &t.Version },
	encode:  record.EncodeTournament,
	decode:  record.DecodeTournament,
	indexes: []bucket{tournamentsByState, dueTimes},
	entries: func(t storage.Tournament) []entry {
		return append(dueEntry(t.Due, storage.TournamentDue, t.Guild, uint64(t.ID)),
			entry{index: tournamentsByState, key: gamesOf(t.Guild, t.Over()).with(uint64(t.ID))})
	},
}

var rulings = table[storage.Ruling]{
	name:   "rulings",
	key:    func(r storage.Ruling) key { return keyOf(uint64(r.Guild), uint64(r.ID)) },
	encode: record.EncodeRuling,
	decode: record.DecodeRuling,
}

var reviews = table[storage.Review]{
	name:   "reviews",
	key:    func(r storage.Review) key { return append(keyOf(uint64(r.Guild)), r.Key...) },
	encode: record.EncodeReview,
	decode: record.DecodeReview,
}

// Tournament implements storage.Store.
func (s *Store) Tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Tournament, error) {
		return tournaments.get(tx, keyOf(uint64(guild), uint64(id)))
	})
}

// Tournaments implements storage.Store.
func (s *Store) Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]storage.Tournament, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Tournament, error) {
		return collect(tx, newestFirst(tournamentsByState, gamesOf(guild, over), 0, limit), func(k key, _ []byte) (storage.Tournament, error) {
			return tournaments.listed(tx, tournamentsByState, k, append(keyOf(uint64(guild)), k.last()...))
		})
	})
}

// Rulings implements storage.Store.
func (s *Store) Rulings(ctx context.Context, guild ids.Guild, before ids.Event, limit int) ([]storage.Ruling, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Ruling, error) {
		return rulings.selected(tx, newestFirst(rulings.name, keyOf(uint64(guild)), uint64(before), limit))
	})
}

// Review implements storage.Store.
func (s *Store) Review(ctx context.Context, guild ids.Guild, k storage.ReviewKey) (storage.Review, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Review, error) { return reviews.get(tx, append(keyOf(uint64(guild)), k...)) })
}

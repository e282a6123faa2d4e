package bolt

import (
	"context"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

const (
	recordsByKey    bucket = "records"        // guild, name
	recordsByMember bucket = "records.member" // guild, member, name
)

// recordName ends each key of a record. Names sort by kind and then by key.
func recordName(kind storage.RecordKind, k storage.RecordKey) key {
	return key(string(kind) + "\x00" + string(k))
}

var records = table[storage.Record]{
	name:    recordsByKey,
	key:     func(r storage.Record) key { return append(keyOf(uint64(r.Guild)), recordName(r.Kind, r.Key)...) },
	version: func(r *storage.Record) *storage.Version { return &r.Version },
	encode:  record.EncodeRecord,
	decode:  record.DecodeRecord,
	indexes: []bucket{recordsByMember, dueTimes},
	entries: func(r storage.Record) []entry {
		name := recordName(r.Kind, r.Key)
		entries := dueEntry(r.Due, storage.RecordDue, r.Guild, 0)
		for i := range entries {
			entries[i].key = append(entries[i].key, name...)
		}
		for _, member := range record.Distinct(r.Members...) {
			entries = append(entries, entry{index: recordsByMember, key: append(keyOf(uint64(r.Guild), member), name...)})
		}
		return entries
	},
}

// Record implements storage.Store.
func (s *Store) Record(ctx context.Context, guild ids.Guild, kind storage.RecordKind, k storage.RecordKey) (storage.Record, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Record, error) {
		return records.getOr(tx, storage.Record{Guild: guild, Kind: kind, Key: k})
	})
}

// Records implements storage.Store.
func (s *Store) Records(ctx context.Context, q storage.RecordQuery) ([]storage.Record, error) {
	first, err := record.FirstKey(q)
	if err != nil {
		return nil, err
	}
	owner := keyOf(uint64(q.Guild)).with(record.Distinct(q.Member)...)
	selected := scan{bucket: recordsByMember, prefix: owner, limit: q.Limit}
	if q.Kind != "" {
		selected.prefix, selected.upFrom = slices.Concat(owner, recordName(q.Kind, q.Prefix)), slices.Concat(owner, recordName(q.Kind, first))
	}
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Record, error) {
		if q.Member == 0 {
			return records.selected(tx, selected)
		}
		return collect(tx, selected, func(k key, _ []byte) (storage.Record, error) {
			return records.listed(tx, recordsByMember, k, append(keyOf(uint64(q.Guild)), k[len(owner):]...))
		})
	})
}

package bolt

import (
	"bytes"
	"context"
	"math"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// The reads here range over all servers.

// Due implements storage.Store.
func (s *Store) Due(ctx context.Context, share storage.Share, limit int) ([]storage.Due, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Due, error) {
		return collect(tx, scan{bucket: dueTimes, limit: limit}, func(k key, _ []byte) (storage.Due, error) {
			at, rest := k.cutTime()
			kind, name, _ := bytes.Cut(rest[3*numberSize:], []byte{0})
			due, err := record.LoadDue(at, storage.DueKind(rest.number(0)), rest.number(1), rest.number(2), kind, name)
			if err == nil && !share.Has(due.Guild) {
				return due, errSkip
			}
			return due, dueTimes.damagedBy(k, err)
		})
	})
}

// Queues implements storage.Store. It leaps from queue to queue, however long each is.
func (s *Store) Queues(ctx context.Context, share storage.Share) ([]storage.Queue, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (queues []storage.Queue, err error) {
		err = leap(tx, outbox, func(number uint64) error {
			first, err := firstNotice(tx, share, storage.Queue(number))
			if len(first) > 0 {
				queues = append(queues, storage.Queue(number))
			}
			return err
		})
		return queues, err
	})
}

// NextNotice implements storage.Store.
func (s *Store) NextNotice(ctx context.Context, share storage.Share, queue storage.Queue) (storage.Notice, error) {
	return record.First(read(ctx, s, func(tx *bbolt.Tx) ([]storage.Notice, error) { return firstNotice(tx, share, queue) }))
}

func firstNotice(tx *bbolt.Tx, share storage.Share, queue storage.Queue) ([]storage.Notice, error) {
	return notices(tx, scan{prefix: keyOf(uint64(queue)), limit: 1}, func(n storage.Notice) bool { return share.Has(n.Guild) })
}

// notices returns the wanted notices of a scan of the outbox.
func notices(tx *bbolt.Tx, s scan, wanted func(storage.Notice) bool) ([]storage.Notice, error) {
	s.bucket = outbox
	return collect(tx, s, func(k key, data []byte) (storage.Notice, error) {
		n, err := load(record.Notices, k, unmarshalRow(data))
		if err == nil && !wanted(n) {
			err = errSkip
		}
		return n, err
	})
}

// Playing implements storage.Store. It takes two seeks for each server.
func (s *Store) Playing(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (all []storage.Game, err error) {
		err = leap(tx, gamesByMember, func(guild uint64) error {
			found, err := listed(tx, record.Games, scan{bucket: gamesByMember, prefix: gamesOf(ids.Guild(guild), false).with(uint64(member))}, key.last)
			all = append(all, found...)
			return err
		})
		return all, err
	})
}

// leap visits each distinct first number of a bucket's keys.
func leap(tx *bbolt.Tx, b bucket, visit func(number uint64) error) error {
	if b.newerThan(tx) {
		return nil
	}
	var previous key
	cursor := b.in(tx).Cursor()
	for k, sealed := cursor.First(); k != nil; k, sealed = cursor.Seek(previous) {
		if _, err := b.unseal(k, sealed); err != nil {
			return err
		}
		if bytes.Compare(k, previous) < 0 {
			return b.damaged(k, "it is out of order")
		}
		number := key(k).number(0)
		if err := visit(number); err != nil || number == math.MaxUint64 {
			return err
		}
		previous = keyOf(number + 1)
	}
	return nil
}

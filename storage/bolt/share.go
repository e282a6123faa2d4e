package bolt

import (
	"bytes"
	"context"
	"math"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The reads here range over all servers.

// Due implements storage.Store.
func (s *Store) Due(ctx context.Context, share storage.Share, limit int) ([]storage.Due, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Due, error) {
		return collect(tx, scan{bucket: dueTimes, limit: limit}, func(k key, value []byte) (storage.Due, error) {
			due, err := loadDue(k, value)
			if err == nil && !share.Has(due.Guild) {
				err = errSkip
			}
			return due, err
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
	return read(ctx, s, func(tx *bbolt.Tx) (storage.Notice, error) {
		first, err := firstNotice(tx, share, queue)
		switch {
		case err != nil:
			return storage.Notice{}, err
		case len(first) == 0:
			return storage.Notice{}, storage.ErrNotFound
		default:
			return first[0], nil
		}
	})
}

func firstNotice(tx *bbolt.Tx, share storage.Share, queue storage.Queue) ([]storage.Notice, error) {
	return collect(tx, scan{bucket: outbox, prefix: keyOf(uint64(queue)), limit: 1}, func(k key, data []byte) (storage.Notice, error) {
		n, err := notices.load(k, unmarshalRow(data))
		if err == nil && !share.Has(n.Guild) {
			err = errSkip
		}
		return n, err
	})
}

// Playing implements storage.Store. It takes two seeks for each server.
func (s *Store) Playing(ctx context.Context, member ids.Member) ([]storage.Game, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (all []storage.Game, err error) {
		err = leap(tx, gamesByMember, func(guild uint64) error {
			found, err := games.list(tx, scan{bucket: gamesByMember, prefix: gamesOf(ids.Guild(guild), false).with(uint64(member))})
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

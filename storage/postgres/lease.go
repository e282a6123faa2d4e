package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pawnpost/storage"
)

// term is one time in office of a shard's owner. A nil one never ends.
type term struct {
	number int64
	share  storage.Share
	ctx    context.Context
	cancel context.CancelCauseFunc
	mail   chan struct{}
}

func (t *term) end(cause error) {
	if t != nil {
		t.cancel(fmt.Errorf("%w: %w", storage.ErrLeaseLost, cause))
	}
}

// ended returns why the term is over, or nil.
func (t *term) ended() error {
	if t == nil {
		return nil
	}
	return context.Cause(t.ctx)
}

// bind returns a context that also ends with the term.
func (t *term) bind(ctx context.Context) (_ context.Context, release func()) {
	if t == nil {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(t.ctx, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// lease is a storage.Lease.
type lease struct {
	access
	keeper *keeper
}

// Lease implements storage.Shared. Ownership is an advisory lock, which the server frees
// when this process dies or has been silent for 7 seconds.
func (s *Store) Lease(ctx context.Context, share storage.Share) (storage.Lease, error) {
	share.Count = max(share.Count, 1)
	if share.Count > maxShards || uint32(share.ID) >= share.Count {
		return nil, fmt.Errorf("there is no shard %d of %d", share.ID, share.Count)
	}
	t, err := s.keeper.claim(ctx, share)
	if err != nil {
		return nil, err
	}
	return lease{newAccess(s.pool, s.lacked, t), s.keeper}, nil
}

// shardLocks selects the ID and the count of each shard that has an owner. Its argument is lockBase.
const shardLocks = `SELECT objid::bigint, classid::bigint - $1::bigint FROM pg_locks
	WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint >> 24 = $1::bigint >> 24
	AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

// OwnedShards lists the shards that have an owner, in any process, in order.
func (s *Store) OwnedShards(ctx context.Context) ([]storage.Share, error) {
	return query(ctx, s.access, pgx.RowToStructByPos[storage.Share], shardLocks+` ORDER BY 1`, lockBase)
}

func (l lease) Context() context.Context { return l.term.ctx }

func (l lease) Mail() <-chan struct{} { return l.term.mail }

func (l lease) Close() error {
	l.term.end(errors.New("it was given up"))
	l.keeper.release(l.term)
	return nil
}

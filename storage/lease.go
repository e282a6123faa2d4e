package storage

import (
	"context"
	"errors"
)

var (
	// ErrTaken means that a shard has an owner, or that shards of another count have.
	ErrTaken = errors.New("another process serves the shard")
	// ErrOtherCount comes with ErrTaken in the second case.
	ErrOtherCount = errors.New("a running process has another shard count")
	// ErrUnreachable means that a store's server cannot be reached for now.
	ErrUnreachable = errors.New("cannot reach the database")
	// ErrLeaseLost means that a lease has ended, so that it reads and saves nothing.
	ErrLeaseLost = errors.New("this process no longer owns the shard")
)

// Shared is a store that several processes use at once.
type Shared interface {
	Store
	// Lease makes the caller the one owner of a shard, or returns ErrTaken.
	Lease(ctx context.Context, share Share) (Lease, error)
}

// Lease is a shard's owner's way to a shared store. Nothing that it commits can
// follow the start of the shard's next lease. Close gives the shard up, and leaves
// the store open.
type Lease interface {
	Store
	// Context ends, with the cause, as soon as the shard may have another owner. That is
	// before any call returns an error for a lost connection.
	Context() context.Context
	// Mail is signalled after another lease has committed a notice of this shard's servers.
	Mail() <-chan struct{}
}

// Package bolt is the store for one process: a single bbolt file.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// Store is a storage.Store in a file.
type Store struct {
	*reader
	db   *bbolt.DB
	file *os.File
	path string
	// library has the packs that are outside the file.
	library *packFiles
	// outdated says that the file has an older format, and was opened read-only.
	outdated bool
	// update is db.Update, unless a test stands in for a failing disk.
	update func(func(*bbolt.Tx) error) error

	// turn is held by whoever is writing.
	turn    chan struct{}
	mu      sync.Mutex
	waiting []*request
	closed  bool
	commits sync.WaitGroup

	// If the file's header is destroyed while it is open, bbolt panics with its
	// locks held. Transactions begin one at a time, so that the first to find that
	// out can set wedged and keep the rest from waiting for ever.
	beginning sync.Mutex
	wedged    atomic.Bool
}

// reader is embedded under a name that is not exported.
type reader = record.Reader

var _ storage.Store = (*Store)(nil)

var errWedged = damaged("it was overwritten or cut short while in use")

// Close waits for commits in flight and releases the file. Closing again is harmless.
func (s *Store) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.commits.Wait()
	if s.wedged.Load() {
		abandon(s.file)
		return nil
	}
	return inFile(s.path, s.db.Close())
}

// inspect runs work on a consistent view of the records.
func (s *Store) inspect(ctx context.Context, work func(*bbolt.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.outdated {
		return fmt.Errorf("%s has an older format; start Pawnpost once to upgrade it", s.path)
	}
	err := s.view(work)
	if errors.Is(err, ErrDamaged) {
		return inFile(s.path, err)
	}
	return err
}

// read is inspect for work that has a result.
func read[T any](ctx context.Context, s *Store, work func(*bbolt.Tx) (T, error)) (result T, err error) {
	err = s.inspect(ctx, func(tx *bbolt.Tx) error {
		found, err := work(tx)
		if err == nil {
			result = found
		}
		return err
	})
	return result, err
}

func (s *Store) view(work func(*bbolt.Tx) error) error { return s.transact(s.db.View, work) }

// transact runs work through bbolt's View or Update, and survives damage.
func (s *Store) transact(run func(func(*bbolt.Tx) error) error, work func(*bbolt.Tx) error) error {
	s.beginning.Lock()
	if s.wedged.Load() {
		s.beginning.Unlock()
		return errWedged
	}
	var begun *bbolt.Tx
	err := guard(func() error {
		return run(func(tx *bbolt.Tx) error {
			begun = tx
			s.beginning.Unlock()
			return guard(func() error { return work(tx) })
		})
	})
	switch {
	case begun == nil:
		defer s.beginning.Unlock()
		if errors.Is(err, ErrDamaged) {
			s.wedged.Store(true)
			return errWedged
		}
		if errors.Is(err, bolterrors.ErrDatabaseNotOpen) {
			return ErrClosed
		}
	case begun.DB() != nil:
		// bbolt met damage again while rolling back, and still holds its lock.
		if guard(begun.Rollback) != nil {
			s.wedged.Store(true)
		}
	}
	return err
}

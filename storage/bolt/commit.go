package bolt

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
)

// request is a Commit that waits for its outcome.
type request struct {
	change *prepared
	// abandoned is the Err of the caller's context.
	abandoned func() error
	err       error
	done      chan struct{}
}

// Commit implements storage.Store. A lone caller writes at once. Those who arrive
// during a write share the next transaction, which one of them writes for all.
//
// After any error but ErrInDoubt the change is not in the store. So a context that
// ends once the change is being written has no effect.
func (s *Store) Commit(ctx context.Context, change storage.Change) error {
	p, err := prepare(change)
	if err != nil {
		return err
	}
	r := &request{change: p, abandoned: ctx.Err, done: make(chan struct{})}
	if !s.join(r) {
		return ErrClosed
	}
	defer s.commits.Done()
	select {
	case <-r.done:
	case s.turn <- struct{}{}:
		s.lead(r)
	case <-ctx.Done():
		if s.withdraw(r) {
			return ctx.Err()
		}
		<-r.done
	}
	if errors.Is(r.err, ErrDamaged) {
		return inFile(s.path, r.err)
	}
	return r.err
}

func (s *Store) join(r *request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.commits.Add(1)
		s.waiting = append(s.waiting, r)
	}
	return !s.closed
}

// withdraw reports whether the request was still waiting.
func (s *Store) withdraw(r *request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	index := slices.Index(s.waiting, r)
	if index >= 0 {
		s.waiting = slices.Delete(s.waiting, index, index+1)
	}
	return index >= 0
}

// lead writes all that waits, unless the last leader has already written own.
func (s *Store) lead(own *request) {
	defer func() { <-s.turn }()
	select {
	case <-own.done:
		return
	default:
	}
	s.mu.Lock()
	group := s.waiting
	s.waiting = nil
	s.mu.Unlock()
	s.settle(group)
	for _, r := range group {
		close(r.done)
	}
}

// settle gives each request its outcome. If the transaction as a whole fails, each
// change gets one of its own, so that only those to blame fail.
func (s *Store) settle(group []*request) {
	err := s.write(group)
	switch {
	case err == nil:
	case len(group) == 1 || errors.Is(err, ErrInDoubt):
		for _, r := range group {
			r.err = err
		}
	default:
		for i := range group {
			s.settle(group[i : i+1])
		}
	}
}

var errNothingToWrite = errors.New("nothing to write")

// write runs one transaction, and notes in each request why it was refused.
func (s *Store) write(group []*request) error {
	committing := 0
	err := s.transact(s.update, func(tx *bbolt.Tx) error {
		outcome := errNothingToWrite
		for _, r := range group {
			var v verified
			if r.err = r.abandoned(); r.err == nil {
				r.err = guard(func() (err error) {
					v, err = r.change.verify(s, tx)
					return err
				})
			}
			if r.err != nil || v.empty() {
				continue
			}
			if outcome = v.apply(tx); outcome != nil {
				return outcome
			}
		}
		if outcome == nil {
			committing = tx.ID()
		}
		return outcome
	})
	switch {
	case err == nil || errors.Is(err, errNothingToWrite):
		return nil
	case errors.Is(err, ErrDamaged):
		return err
	case committing != 0 && s.isLatest(committing):
		return s.confirm()
	default:
		return fmt.Errorf("cannot write to %s: %w", s.path, err)
	}
}

func (s *Store) isLatest(transaction int) (latest bool) {
	err := s.view(func(tx *bbolt.Tx) error {
		latest = tx.ID() == transaction
		return nil
	})
	return err == nil && latest
}

// confirm finishes a transaction whose very last step, the sync of the header,
// failed. Readers can see it, so it is too late to call it off. The header is
// written anew, because the kernel does not retry a page that has failed once.
func (s *Store) confirm() error {
	header := make([]byte, headerPages*s.db.Info().PageSize)
	_, err := s.file.ReadAt(header, 0)
	if err == nil {
		_, err = s.file.WriteAt(header, 0)
	}
	if err == nil {
		err = s.file.Sync()
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInDoubt, err)
	}
	return nil
}

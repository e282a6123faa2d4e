package bolt

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/internal/sample"
)

// stall holds up each transaction between its work and its commit, until the
// returned channel is closed.
func stall(s *Store) (resume chan struct{}, transactions *int) {
	resume, transactions = make(chan struct{}), new(int)
	s.update = func(work func(*bbolt.Tx) error) error {
		*transactions++
		return s.db.Update(func(tx *bbolt.Tx) error {
			defer func() { <-resume }()
			return work(tx)
		})
	}
	return resume, transactions
}

// start returns when work has finished or is waiting.
func start(work func() error) <-chan error {
	outcome := make(chan error, 1)
	go func() { outcome <- work() }()
	synctest.Wait()
	return outcome
}

func startCommit(ctx context.Context, s *Store, change storage.Change) <-chan error {
	return start(func() error { return s.Commit(ctx, change) })
}

func TestWaitersShareOneTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openChecked(t, newPath(t))
		resume, transactions := stall(s)
		conflict := newGame(2)
		conflict.Receipt = 99
		var outcomes []<-chan error
		for _, change := range []storage.Change{newGame(1), newGame(2), newGame(2), conflict, newGame(3)} {
			outcomes = append(outcomes, startCommit(t.Context(), s, change))
		}
		close(resume)
		for i, want := range []error{nil, nil, storage.ErrRepeat, storage.ErrConflict, nil} {
			is(t, <-outcomes[i], want)
		}
		sample.Same(t, *transactions, 2)
	})
}

func TestCancellingStopsOnlyAWaitingCommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openChecked(t, newPath(t))
		resume, _ := stall(s)
		ctx, cancel := context.WithCancel(t.Context())
		writing, waiting := startCommit(ctx, s, newGame(1)), startCommit(ctx, s, newGame(2))
		cancel()
		is(t, <-waiting, context.Canceled)
		close(resume)
		is(t, <-writing, nil)
		is(t, s.Commit(t.Context(), newGame(1)), storage.ErrRepeat)
		is(t, s.Commit(t.Context(), newGame(2)), nil)
	})
}

func TestCloseWaitsForCommitsInFlight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPath(t)
		s := openChecked(t, path)
		resume, _ := stall(s)
		writing, waiting := startCommit(t.Context(), s, newGame(1)), startCommit(t.Context(), s, newGame(2))
		closing := start(s.Close)
		is(t, s.Commit(t.Context(), newGame(3)), ErrClosed)
		sample.Same(t, len(closing), 0)
		close(resume)
		is(t, errors.Join(<-writing, <-waiting, <-closing), nil)
		is(t, failure(s.Game(t.Context(), 1)), ErrClosed)
		sample.Same(t, checkFile(t, path).Records["games"], 2)
	})
}

func TestAChangeTooBigForTheDiskFailsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openChecked(t, newPath(t))
		s.db.MaxSize = 2 * growthStep
		resume, _ := stall(s)
		huge := newGame(3)
		huge.Notices[0].Typed.Text = strings.Repeat("x", s.db.MaxSize)
		var outcomes []<-chan error
		for _, change := range []storage.Change{newGame(1), newGame(2), huge, newGame(4)} {
			outcomes = append(outcomes, startCommit(t.Context(), s, change))
		}
		close(resume)
		is(t, errors.Join(<-outcomes[0], <-outcomes[1], <-outcomes[3]), nil)
		says(t, <-outcomes[2], "cannot write to "+s.path)
		s.db.MaxSize = 0
		is(t, s.Commit(t.Context(), huge), nil)
	})
}

func TestAVisibleChangeIsNotReportedAsFailed(t *testing.T) {
	s := openChecked(t, newPath(t))
	s.update = func(work func(*bbolt.Tx) error) error {
		return errors.Join(s.db.Update(work), errors.New("the last sync failed"))
	}
	is(t, s.Commit(t.Context(), newGame(1)), nil)
	is(t, failure(s.Game(t.Context(), 1)), nil)
}

package storetest

import (
	"context"
	"errors"
	"sync"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

const crowd = 64

// together runs work for the numbers from 1 to crowd at once, and returns its errors.
func together(work func(n int) error) []error {
	var running sync.WaitGroup
	errs := make([]error, crowd)
	for i := range errs {
		running.Go(func() { errs[i] = work(i + 1) })
	}
	running.Wait()
	return errs
}

func count(errs []error, target error) (n int) {
	for _, err := range errs {
		if errors.Is(err, target) {
			n++
		}
	}
	return n
}

func newGame(n int) storage.Change {
	return storage.Change{Receipt: ids.Event(n), Games: []storage.Game{sample.Game(game.ID(n), 1, 2)}}
}

// appliedUnlessFailed compares the store with the errors of committing newGame.
func (s subject) appliedUnlessFailed(errs []error) {
	s.Helper()
	for i, err := range errs {
		stored := got(s.store.Game(s.Context(), game.ID(i+1))).orBlank(s).Version == 1
		if receipt := s.handled(ids.Event(i+1)) != nil; stored != (err == nil) || receipt != stored {
			s.Errorf("commit %d gave error %v, but game stored: %v, receipt: %v", i+1, err, stored, receipt)
		}
	}
}

func oneWriterWins(s subject) {
	errs := together(func(n int) error {
		change := newGame(n)
		change.Shards = []storage.Shard{{ID: 1}}
		return s.store.Commit(s.Context(), change)
	})
	sample.Same(s, []int{count(errs, nil), count(errs, storage.ErrConflict)}, []int{1, crowd - 1})
	s.appliedUnlessFailed(errs)

	errs = together(func(int) error { return s.store.Commit(s.Context(), newGame(1000)) })
	sample.Same(s, []int{count(errs, nil), count(errs, storage.ErrRepeat)}, []int{1, crowd - 1})
}

func failuresStayApart(s subject) {
	s.commit(storage.Change{Receipt: 1000})
	errs := together(func(n int) error {
		change := newGame(n)
		switch n % 4 {
		case 1:
			change.Shards = []storage.Shard{{Version: 3}}
		case 2:
			change.Receipt = 1000
		case 3:
			change.Notices = []storage.Notice{{Notice: game.Notice{Side: 9}}}
		}
		return s.store.Commit(s.Context(), change)
	})
	for _, outcome := range []error{nil, storage.ErrConflict, storage.ErrRepeat} {
		sample.Same(s, count(errs, outcome), crowd/4)
	}
	s.appliedUnlessFailed(errs)
}

func cancelledCommits(s subject) {
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	errs := together(func(n int) error {
		defer cancel()
		return s.store.Commit(ctx, newGame(n))
	})
	sample.Same(s, count(errs, nil)+count(errs, context.Canceled), crowd)
	s.appliedUnlessFailed(errs)

	s.is(s.store.Commit(ctx, newGame(1000)), context.Canceled)
	s.is(got(s.store.Game(ctx, 1000)).err, context.Canceled)
	s.is(got(s.store.Game(s.Context(), 1000)).err, storage.ErrNotFound)
}

func closing(s subject) {
	errs := together(func(n int) error {
		if err := s.store.Commit(s.Context(), newGame(n)); err != nil {
			return nil // It came too late.
		}
		return s.store.Close()
	})
	sample.Same(s, count(errs, nil), crowd)
	s.refuseAsBad(newGame(1000))
	if _, err := s.store.Game(s.Context(), 1); err == nil || errors.Is(err, storage.ErrNotFound) {
		s.Errorf("a read after Close gave error %v", err)
	}
}

// Package library keeps the shelves of puzzles: it imports them, finds one by its
// ID, and picks one that suits. Nobody is given a puzzle from another server's shelf.
package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

// firstWidening is how far outside the wished ratings a pick looks first. Each later look doubles it.
const firstWidening = 50

// Library is the puzzles of a store. It is safe for concurrent use.
type Library struct {
	Store storage.Store
	// Starter returns the puzzles that everyone has. It is called when a puzzle is
	// first needed or they have gone, and only those that the store lacks are written.
	Starter func() ([]puzzle.Puzzle, error)
	// Lot returns a random number below n.
	Lot func(n int) int

	stocking sync.Mutex
	stocked  bool
	// witness is one of the starter puzzles.
	witness puzzle.ID
}

// shelves lists those open to the owner of one, the most private first.
func shelves(own storage.Shelf) []storage.Shelf {
	return slices.Compact([]storage.Shelf{own, {Guild: own.Guild}, {}})
}

// Find returns a puzzle from a shelf or from one that is more public, or storage.ErrNotFound.
func (l *Library) Find(ctx context.Context, own storage.Shelf, id puzzle.ID) (storage.Puzzle, error) {
	if !id.Valid() {
		return storage.Puzzle{}, storage.ErrNotFound
	}
	p, err := find(ctx, l.Store, own, id)
	if errors.Is(err, storage.ErrNotFound) {
		l.noteLoss(ctx)
		if err = l.stock(ctx); err == nil {
			return find(ctx, l.Store, own, id)
		}
	}
	return p, err
}

func find(ctx context.Context, store storage.Store, own storage.Shelf, id puzzle.ID) (p storage.Puzzle, err error) {
	for _, shelf := range shelves(own) {
		if p, err = store.Puzzle(ctx, shelf, id); !errors.Is(err, storage.ErrNotFound) {
			break
		}
	}
	return p, err
}

// Pick returns a puzzle that a query selects, from its shelf or one that is more public.
// If none has such a rating, it returns one of the nearest, or else storage.ErrNotFound.
// Shelves have equal chances, so that a server's few are not lost among millions.
func (l *Library) Pick(ctx context.Context, query storage.PuzzleQuery) (storage.Puzzle, error) {
	p, err := l.pick(ctx, query)
	if errors.Is(err, storage.ErrNotFound) && l.noteLoss(ctx) {
		return l.pick(ctx, query)
	}
	return p, err
}

func (l *Library) pick(ctx context.Context, query storage.PuzzleQuery) (storage.Puzzle, error) {
	if err := l.stock(ctx); err != nil {
		return storage.Puzzle{}, err
	}
	own, open := query.Shelf, shelves(query.Shelf)
	for i := range open {
		j := l.Lot(i + 1)
		open[i], open[j] = open[j], open[i]
	}
	query.Lot = uint32(l.Lot(1<<16))<<16 | uint32(l.Lot(1<<16))
	for wider := firstWidening; ; wider *= 2 {
		for _, query.Shelf = range open {
			if id, err := l.Store.PickPuzzle(ctx, query); err == nil {
				return find(ctx, l.Store, own, id)
			} else if !errors.Is(err, storage.ErrNotFound) {
				return storage.Puzzle{}, err
			}
		}
		if query.Least <= 0 && query.Most >= puzzle.MaxRating {
			return storage.Puzzle{}, storage.ErrNotFound
		}
		query.Least, query.Most = query.Least-wider, query.Most+wider
	}
}

// noteLoss reports whether the starter puzzles have to be written again. An upgrade or a
// restore moves them among the imported ones, which an operator may delete at any time.
func (l *Library) noteLoss(ctx context.Context) bool {
	l.stocking.Lock()
	defer l.stocking.Unlock()
	if l.stocked && l.witness != "" {
		_, err := l.Store.Puzzle(ctx, storage.Shelf{}, l.witness)
		l.stocked = !errors.Is(err, storage.ErrNotFound)
	}
	return !l.stocked
}

func (l *Library) stock(ctx context.Context) error {
	l.stocking.Lock()
	defer l.stocking.Unlock()
	if l.stocked {
		return nil
	}
	left, err := l.Starter()
	if err == nil {
		_, err = Import(ctx, Shelf{Store: l.Store}, func() (puzzlefile.Entry, error) {
			if len(left) == 0 {
				return puzzlefile.Entry{}, io.EOF
			}
			next := puzzlefile.Entry{Puzzle: left[0], Rated: true}
			l.witness, left = next.ID, left[1:]
			return next, nil
		}, Options{Batch: storage.StorePackSize})
	}
	if l.stocked = err == nil; err != nil {
		return fmt.Errorf("store the starter puzzles: %w", err)
	}
	return nil
}

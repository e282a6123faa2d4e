package library

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

const (
	namedProblems = 5
	maxConflicts  = 10
)

// Target is where an import puts its puzzles.
type Target interface {
	// Puzzle returns the one that has an ID, or storage.ErrNotFound.
	Puzzle(ctx context.Context, id puzzle.ID) (puzzle.Puzzle, error)
	// Add saves all the puzzles or none. One whose ID is taken is storage.ErrConflict.
	Add(ctx context.Context, puzzles []puzzle.Puzzle) error
}

// Options say what to import.
type Options struct {
	// Batch is the puzzles in one transaction.
	Batch int
	// Keep filters puzzles, if it is set. One without a rating has been given an estimate.
	Keep func(puzzlefile.Entry) bool
	// Count, unless zero, ends the import after so many kept puzzles, new or not.
	Count int
}

// Report is what an import did.
type Report struct {
	Imported int
	// Known puzzles were there already, Filtered ones were not kept, and Bad ones could not be read.
	Known, Filtered, Bad int
	// Problems are the first few of the bad ones.
	Problems []*puzzlefile.Error
	// Full says that Options.Count ended it with input left.
	Full bool
}

// Skipped counts all that was read and not imported.
func (r Report) Skipped() int { return r.Known + r.Filtered + r.Bad }

// Import adds the puzzles that next gives, until io.EOF. Whatever ends it, those read
// so far are saved, unless saving is what failed. Importing again adds only the rest.
func Import(ctx context.Context, to Target, next func() (puzzlefile.Entry, error), o Options) (Report, error) {
	var report Report
	var batch []puzzle.Puzzle
	flush := func() error {
		err := save(context.WithoutCancel(ctx), to, batch, &report)
		batch = batch[:0]
		return err
	}
	for kept := 0; ctx.Err() == nil; {
		entry, err := next()
		if bad, is := errors.AsType[*puzzlefile.Error](err); is {
			if report.Bad++; report.Bad <= namedProblems {
				report.Problems = append(report.Problems, bad)
			}
			continue
		}
		if report.Full = err == nil && kept == o.Count && o.Count > 0; report.Full || errors.Is(err, io.EOF) {
			err = flush()
			return report, err
		} else if err != nil {
			err = errors.Join(err, flush())
			return report, err
		}
		if !entry.Rated || len(entry.Themes) == 0 {
			entry.Puzzle = miner.Classify(entry.Puzzle)
			entry.Themes = entry.Themes[:min(len(entry.Themes), puzzle.MaxThemes)]
		}
		if o.Keep != nil && !o.Keep(entry) {
			report.Filtered++
			continue
		}
		if kept, batch = kept+1, append(batch, entry.Puzzle); len(batch) == o.Batch {
			if err := flush(); err != nil {
				return report, err
			}
		}
	}
	err := errors.Join(ctx.Err(), flush())
	return report, err
}

func save(ctx context.Context, to Target, batch []puzzle.Puzzle, report *Report) error {
	// A target finds IDs in order with few reads. Of two puzzles with one ID, the first keeps it.
	slices.SortStableFunc(batch, func(a, b puzzle.Puzzle) int { return cmp.Compare(a.ID, b.ID) })
	for conflicts := 0; ; conflicts++ {
		fresh, err := sift(ctx, to, batch)
		if err == nil && len(fresh) > 0 {
			err = to.Add(ctx, fresh)
		}
		if err == nil {
			report.Imported += len(fresh)
			report.Known += len(batch) - len(fresh)
		}
		if !errors.Is(err, storage.ErrConflict) || conflicts == maxConflicts {
			return err
		}
	}
}

// sift returns the puzzles that the target does not have. One whose ID belongs to
// another position gets a new ID, as two files may both number their puzzles from 1.
func sift(ctx context.Context, to Target, batch []puzzle.Puzzle) ([]puzzle.Puzzle, error) {
	fresh, places := make([]puzzle.Puzzle, 0, len(batch)), make(map[puzzle.ID]int, len(batch))
	holder := func(id puzzle.ID) (puzzle.Puzzle, error) {
		if i, taken := places[id]; taken {
			return fresh[i], nil
		}
		return to.Puzzle(ctx, id)
	}
	for _, p := range batch {
		held, err := holder(p.ID)
		if err == nil && held.Position().Key() != p.Position().Key() {
			p.ID = puzzle.IDOf(p.Position())
			_, err = holder(p.ID)
		}
		if errors.Is(err, storage.ErrNotFound) {
			places[p.ID], fresh = len(fresh), append(fresh, p)
		} else if err != nil {
			return nil, err
		}
	}
	return fresh, nil
}

// Shelf is the Target that is a shelf in a store.
type Shelf struct {
	Store storage.Store
	storage.Shelf
}

// Puzzle also looks on the shelves that are more public, so that no ID hides another.
func (s Shelf) Puzzle(ctx context.Context, id puzzle.ID) (puzzle.Puzzle, error) {
	p, err := find(ctx, s.Store, s.Shelf, id)
	return p.Puzzle, err
}

// Add counts a server's puzzles in the transaction that adds them, so no crash can part the two.
func (s Shelf) Add(ctx context.Context, puzzles []puzzle.Puzzle) error {
	var change storage.Change
	for _, p := range puzzles {
		change.Puzzles = append(change.Puzzles, storage.Puzzle{Puzzle: p, Shelf: s.Shelf})
	}
	if s.Guild != 0 && s.Member == 0 {
		server, err := s.Store.Server(ctx, s.Guild)
		if err != nil {
			return err
		}
		server.Imported += len(puzzles)
		change.Servers = []storage.Server{server}
	}
	return s.Store.Commit(ctx, change)
}

package library

import (
	"context"
	"errors"
	"io"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

// The sizes of a transaction. A move that arrives during one waits for it.
const (
	// GentleBatch is for a store that has games going on.
	GentleBatch = 100
	// BulkBatch is for a store that has nothing else to do.
	BulkBatch = 5000
)

const (
	namedProblems = 5
	maxConflicts  = 10
)

// Options say what to import, and where to.
type Options struct {
	Shelf storage.Shelf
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
func Import(ctx context.Context, store storage.Store, next func() (puzzlefile.Entry, error), o Options) (Report, error) {
	var report Report
	batch := make([]puzzle.Puzzle, 0, o.Batch)
	flush := func() error {
		err := save(context.WithoutCancel(ctx), store, o.Shelf, batch, &report)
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

func save(ctx context.Context, store storage.Store, shelf storage.Shelf, batch []puzzle.Puzzle, report *Report) error {
	for conflicts := 0; ; conflicts++ {
		fresh, err := sift(ctx, store, shelf, batch)
		if err == nil && len(fresh) > 0 {
			err = commit(ctx, store, shelf, fresh)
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

// commit counts a server's puzzles in the transaction that adds them, so no crash can part the two.
func commit(ctx context.Context, store storage.Store, shelf storage.Shelf, fresh []storage.Puzzle) error {
	change := storage.Change{Puzzles: fresh}
	if shelf.Guild != 0 && shelf.Member == 0 {
		server, err := store.Server(ctx, shelf.Guild)
		if err != nil {
			return err
		}
		server.Imported += len(fresh)
		change.Servers = []storage.Server{server}
	}
	return store.Commit(ctx, change)
}

// sift returns the puzzles that the shelf's owner does not have. One whose ID belongs to
// another position gets a new ID, as two files may both number their puzzles from 1.
func sift(ctx context.Context, store storage.Store, shelf storage.Shelf, batch []puzzle.Puzzle) (fresh []storage.Puzzle, err error) {
	places := make(map[puzzle.ID]int, len(batch))
	holder := func(id puzzle.ID) (storage.Puzzle, error) {
		if i, taken := places[id]; taken {
			return fresh[i], nil
		}
		return find(ctx, store, shelf, id)
	}
	for _, p := range batch {
		held, err := holder(p.ID)
		if err == nil && held.Position().Key() != p.Position().Key() {
			p.ID = puzzle.IDOf(p.Position())
			_, err = holder(p.ID)
		}
		if errors.Is(err, storage.ErrNotFound) {
			places[p.ID], fresh = len(fresh), append(fresh, storage.Puzzle{Puzzle: p, Shelf: shelf})
		} else if err != nil {
			return nil, err
		}
	}
	return fresh, nil
}

package host

import (
	"context"
	"errors"
	"io"

	"pawnpost/bot/internal/library"
	"pawnpost/chess/charset"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

// The limits on a server's own puzzles.
const (
	// MaxImport is the most that one file gives.
	MaxImport = 50_000
	// MaxImported is the number from which a server can import no more.
	MaxImported = 100_000
	// MaxImportBytes bounds a file once it is unpacked.
	MaxImportBytes = 32 << 20
)

// The refusals of an import.
const (
	ErrImporting game.Refusal = "another import is running"
	ErrShelfFull game.Refusal = "the server has imported all that it may"
)

// BadFile is an error in what was to be imported, as opposed to one of the host's.
type BadFile struct{ error }

// Unwrap returns the cause.
func (b BadFile) Unwrap() error { return b.error }

// ImportPuzzles puts a file's puzzles on a server's shelf. It takes long, so it must not run
// in a channel's queue. Servers import by turns, in transactions too short to hold up a move.
func (h *Host) ImportPuzzles(ctx context.Context, r Request, encoding charset.Encoding, fetch func() (io.Reader, error)) (library.Report, error) {
	leave, err := h.turns.importers.Admit(r.asker())
	if err != nil {
		return library.Report{}, ErrImporting
	}
	defer leave()
	turn, err := h.turns.imports.Borrow(ctx, r.asker(), 1)
	if err != nil {
		return library.Report{}, err
	}
	defer turn.Return()
	if s, err := h.Server(ctx, r.Guild); err != nil {
		return library.Report{}, err
	} else if s.Imported >= MaxImported {
		return library.Report{}, ErrShelfFull
	}
	file, err := fetch()
	if err != nil {
		return library.Report{}, err
	}
	puzzles, err := puzzlefile.NewReader(file, puzzlefile.Options{MaxBytes: MaxImportBytes, Encoding: encoding})
	if err != nil {
		return library.Report{}, BadFile{err}
	}
	defer puzzles.Close()
	failures := 0
	report, err := library.Import(ctx, h.store, func() (puzzlefile.Entry, error) {
		entry, err := puzzles.Next()
		if err == nil {
			return entry, nil
		}
		if failures++; failures > MaxImport {
			err = errors.New("too much of the file is unusable, so the rest was not read")
		}
		return entry, BadFile{err}
	}, library.Options{Shelf: storage.Shelf{Guild: r.Guild}, Batch: library.GentleBatch, Count: MaxImport})
	report.Assumed = puzzles.Assumed()
	return report, err
}

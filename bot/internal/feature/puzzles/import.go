package puzzles

import (
	"context"
	"errors"
	"fmt"
	"io"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/bot/internal/host"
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
func (f *feature) ImportPuzzles(ctx context.Context, r host.Request, encoding charset.Encoding, fetch func() (io.Reader, error)) (library.Report, error) {
	leave, err := f.importers.Admit(r.Asker())
	if err != nil {
		return library.Report{}, ErrImporting
	}
	defer leave()
	turn, err := f.imports.Borrow(ctx, r.Asker(), 1)
	if err != nil {
		return library.Report{}, err
	}
	defer turn.Return()
	if s, err := f.Store.Server(ctx, r.Guild); err != nil {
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
	report, err := library.Import(ctx, f.Store, func() (puzzlefile.Entry, error) {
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

// FileTooLarge refuses an attachment over a limit.
func FileTooLarge(limit discord.Bytes) discord.Message {
	return chat.Say("That file is over %d MB. Pack it with gzip or zstd, or ask whoever runs the bot to use `pawnpost puzzles import`.", limit>>20)
}

// Imported reports on an import. fault is what was wrong with the file as a whole, if anything.
func Imported(r library.Report, fault error) discord.Message {
	const maxProblem = 150
	text := []string{"No puzzles were imported."}
	if r.Imported > 0 {
		text[0] = fmt.Sprintf("Imported %s for this server. `/puzzle next` and the daily puzzle now draw on them.", chat.Count(r.Imported, "puzzle"))
	}
	if r.Known > 0 {
		text = append(text, fmt.Sprintf("Skipped %d that I have already.", r.Known))
	}
	if r.Bad > 0 {
		text = append(text, fmt.Sprintf("Skipped %d that I can't use:", r.Bad))
	}
	for _, problem := range r.Problems {
		text = append(text, "• "+chat.Escape(discord.Clip(problem.Error(), maxProblem)))
	}
	if more := r.Bad - len(r.Problems); more > 0 {
		text = append(text, fmt.Sprintf("• and %d more", more))
	}
	if r.Full {
		text = append(text, fmt.Sprintf("I stopped at %d, the most from one file. Put the rest in another.", MaxImport))
	}
	if fault != nil {
		text = append(text, "⚠️ "+chat.Escape(chat.Capitalised(discord.Clip(fault.Error(), maxProblem)))+".")
	}
	return discord.Message{Text: chat.Lines(text...)}
}

package puzzles

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/bot/internal/words"
	"pawnpost/chess/charset"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

// The limits on a server's own puzzles.
const (
	maxFile     discord.Bytes = 10 << 20
	maxUnpacked               = 32 << 20
	// maxPerFile is the most that one file gives, and the most of it that may be unusable.
	maxPerFile = 50_000
	// maxPerServer is the number from which a server can import no more.
	maxPerServer = 100_000
	// maxCause is how much is shown of each thing that is wrong with a file.
	maxCause = 150
)

const (
	errImporting game.Refusal = "another import is running"
	errShelfFull game.Refusal = "the server has imported all that it may"
)

// imported is what came of a file.
type imported struct {
	library.Report
	// fault is what was wrong with the file as a whole, if anything.
	fault error
	// assumed says that the file was taken for Windows-1252.
	assumed bool
}

// importPuzzles takes no bench: imports take turns of their own.
func (f *feature) importPuzzles(context.Context, *chat.Call) (chat.Answer, error) {
	return f.AsJob(func(ctx context.Context, c *chat.Call) error {
		encoding, err := c.Encoding()
		if err != nil {
			return err
		}
		result, err := f.importInTurn(ctx, c, encoding)
		if err != nil {
			return err
		}
		c.Late.WayOut = new(f.VoiceIn(c.Guild).Calling(c.User.ID, "puzzles.import.ended"))
		return c.Reply(ctx, result.message(c.Voice))
	})
}

// importInTurn puts the attachment's puzzles on the server's shelf. Servers import by turns,
// in transactions too short to hold up a move.
func (f *feature) importInTurn(ctx context.Context, c *chat.Call, encoding charset.Encoding) (result imported, err error) {
	leave, err := f.importers.Admit(c.Request.Asker())
	if err != nil {
		return result, errImporting
	}
	defer leave()
	turn, err := f.imports.Borrow(ctx, c.Request.Asker(), 1)
	if err != nil {
		return result, err
	}
	defer turn.Return()
	if s, err := f.Store.Server(ctx, c.Guild); err != nil || s.Imported >= maxPerServer {
		return result, cmp.Or[error](err, errShelfFull)
	}
	file, _ := c.File("file")
	data, err := f.Discord.Download(ctx, file, maxFile)
	if errors.Is(err, discord.ErrTooLarge) {
		return result, c.Refuse("puzzles.import.too-large", "Most", strconv.Itoa(int(maxFile>>20)))
	} else if err != nil {
		return result, err
	}
	puzzles, fault := puzzlefile.NewReader(bytes.NewReader(data), puzzlefile.Options{MaxBytes: maxUnpacked, Encoding: encoding})
	if result.fault = fault; fault == nil {
		defer puzzles.Close()
		own := library.Shelf{Store: f.Store, Shelf: storage.Shelf{Guild: c.Guild}}
		result.Report, err = library.Import(ctx, own, result.untilFault(puzzles), library.Options{Batch: library.GentleBatch, Count: maxPerFile})
		result.assumed = puzzles.Assumed()
	}
	return result, err
}

// untilFault ends a file's puzzles where the rest cannot be used, and notes why. Any error of the import is then the host's.
func (r *imported) untilFault(puzzles *puzzlefile.Reader) func() (puzzlefile.Entry, error) {
	unusable := 0
	return func() (puzzlefile.Entry, error) {
		entry, err := puzzles.Next()
		if _, onePuzzle := errors.AsType[*puzzlefile.Error](err); onePuzzle {
			if unusable++; unusable > maxPerFile {
				r.fault, err = words.Fault("puzzles.import.too-unusable"), io.EOF
			}
		} else if err != nil && !errors.Is(err, io.EOF) {
			r.fault, err = err, io.EOF
		}
		return entry, err
	}
}

func (r *imported) message(v chat.Voice) discord.Message {
	text := []string{v.T("puzzles.import.none")}
	if r.Imported > 0 {
		text[0] = v.N("puzzles.import.done", r.Imported)
	}
	if r.Known > 0 {
		text = append(text, v.N("puzzles.import.known", r.Known))
	}
	if r.Bad > 0 {
		text = append(text, v.N("puzzles.import.bad", r.Bad))
	}
	for _, problem := range r.Problems {
		text = append(text, "• "+v.Cause(problem, maxCause))
	}
	if more := r.Bad - len(r.Problems); more > 0 {
		text = append(text, "• "+v.N("puzzles.import.more", more))
	}
	if r.Full {
		text = append(text, v.N("puzzles.import.full", maxPerFile))
	}
	if r.fault != nil {
		text = append(text, v.T("puzzles.import.fault", "Cause", v.Capitalised(v.Cause(r.fault, maxCause))))
	}
	return v.WithAssumedEncoding(discord.Message{Text: chat.Lines(text...)}, r.assumed)
}

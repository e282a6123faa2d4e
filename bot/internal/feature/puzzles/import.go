package puzzles

import (
	"cmp"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles/library"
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
)

const (
	errImporting game.Refusal = "another import is running"
	errShelfFull game.Refusal = "the server has imported all that it may"
)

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
		return c.Reply(ctx, importReport(c.Voice, result))
	})
}

// importInTurn puts the attachment's puzzles on the server's shelf. Servers import by turns,
// in transactions too short to hold up a move.
func (f *feature) importInTurn(ctx context.Context, c *chat.Call, encoding charset.Encoding) (result FileReport, err error) {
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
	data, err := Download(ctx, f.Shard, c, maxFile, "puzzles.import.too-large")
	if err != nil {
		return result, err
	}
	own := library.Shelf{Store: f.Store, Shelf: storage.Shelf{Guild: c.Guild}}
	return ReadFile(ctx, data, puzzlefile.Options{MaxBytes: maxUnpacked, Encoding: encoding}, own,
		library.Options{Batch: storage.StorePackSize, Count: maxPerFile}, maxPerFile)
}

func importReport(v chat.Voice, r FileReport) discord.Message {
	done, known, full := v.T("puzzles.import.none"), "", ""
	if r.Imported > 0 {
		done = v.N("puzzles.import.done", r.Imported)
	}
	if r.Known > 0 {
		known = v.N("puzzles.import.known", r.Known)
	}
	if r.Full {
		full = v.N("puzzles.import.full", maxPerFile)
	}
	return v.WithAssumedEncoding(discord.Message{Text: chat.Lines(done, known, r.Faults(v), full)}, r.Assumed)
}

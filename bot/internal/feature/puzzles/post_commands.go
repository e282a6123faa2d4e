package puzzles

import (
	"bytes"
	"context"
	"errors"
	"io"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const maxPuzzleFile discord.Bytes = 10 << 20

func (f *feature) dailyPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	p, err := f.Daily(ctx, c.Guild)
	if err != nil {
		return nil, err
	}
	if p.Crowded() {
		s, err := f.OpenPuzzle(ctx, c.Request, p.Puzzle.ID, false)
		return f.showSolving(c, s, err)
	}
	m, err := PuzzlePost(p, 0, chat.Looks{Voice: chat.TODO, Pieces: f.Pieces})
	return func(ctx context.Context, c *chat.Call) error {
		message, err := c.Announce(ctx, m)
		if err != nil {
			return err
		}
		if err := f.PuzzleShown(ctx, p.PuzzlePost, storage.Place{Channel: c.Channel, Message: message}); err != nil {
			return err
		}
		return f.openShown(ctx, c, p.Puzzle.ID)
	}, err
}

// openShown has /puzzle solve answer a puzzle that the member now sees, unless they are halfway through another.
func (f *feature) openShown(ctx context.Context, c *chat.Call, id puzzle.ID) error {
	if s, err := f.solvingOf(ctx, c.Request, ""); err == nil && !s.Offered && s.Attempt.HalfDone() && s.Puzzle.ID != id {
		return c.Reply(ctx, StillHalfway())
	}
	_, err := f.OpenPuzzle(ctx, c.Request, id, false)
	return err
}

func (f *feature) postPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if err := c.CanHost(); err != nil {
		return nil, err
	}
	start, err := f.StartPosition(c)
	if err != nil {
		return nil, err
	}
	author, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	moves, err := puzzle.ReadLine(start, c.Text("solution"), author.Settings.Notation)
	if bad, is := errors.AsType[*puzzle.LineError](err); is {
		return chat.Reply(BadSolution(start, bad, author.Settings))
	}
	if len(moves)%2 == 0 || len(moves) > puzzle.MaxPlies {
		return chat.Reply(UnfitSolution(start, len(moves)))
	}
	p, err := f.PostPuzzle(ctx, c.Request, c.User.Name, puzzle.Puzzle{Before: start, Solution: moves})
	return chat.Reply(PuzzlePosted(p, author.Settings), err)
}

// importPuzzles takes no bench: imports take turns of their own.
func (f *feature) importPuzzles(context.Context, *chat.Call) (chat.Answer, error) {
	return f.AsJob(func(ctx context.Context, c *chat.Call) error {
		encoding, err := c.Encoding()
		if err != nil {
			return err
		}
		report, err := f.ImportPuzzles(ctx, c.Request, encoding, func() (io.Reader, error) {
			file, _ := c.File("file")
			data, err := f.Discord.Download(ctx, file, maxPuzzleFile)
			if errors.Is(err, discord.ErrTooLarge) {
				err = chat.Said(FileTooLarge(maxPuzzleFile))
			}
			return bytes.NewReader(data), err
		})
		if _, inFile := errors.AsType[BadFile](err); err != nil && !inFile {
			return err
		}
		c.Late.WayOut = new(ImportEnded(c.User.ID))
		return c.Reply(ctx, chat.TODO.WithAssumedEncoding(Imported(report, err), report.Assumed))
	})
}

// ImportEnded tells an admin, in public, of an import whose report could not be sent by DM.
func ImportEnded(member ids.Member) discord.Message {
	return chat.Calling(member, "%s, your import has ended, but I can't send you its report by DM. Send the same file again to see what I have; nothing is added twice.")
}

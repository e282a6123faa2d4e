package bot

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxPuzzleFile discord.Bytes = 10 << 20
	// A post that has waited for longer than host.NonceLife is looked for in so many pages of its channel.
	searchedPages = 5
)

func (b *shardBot) dailyPuzzle(ctx context.Context, c *call) (answer, error) {
	p, err := b.host.Daily(ctx, c.Guild)
	if err != nil {
		return nil, err
	}
	if p.Crowded() {
		s, err := b.host.OpenPuzzle(ctx, c.request, p.Puzzle.ID, false)
		return b.showSolving(c, s, err)
	}
	m, err := view.PuzzlePost(p, 0, view.Looks{Pieces: b.pieces})
	return func(ctx context.Context, c *call) error {
		message, err := c.Announce(ctx, m)
		if err != nil {
			return err
		}
		if err := b.host.PuzzleShown(ctx, p.PuzzlePost, storage.Place{Channel: c.Channel, Message: message}); err != nil {
			return err
		}
		return b.openShown(ctx, c, p.Puzzle.ID)
	}, err
}

// openShown has /puzzle solve answer a puzzle that the member now sees, unless they are halfway through another.
func (b *shardBot) openShown(ctx context.Context, c *call, id puzzle.ID) error {
	if s, err := b.host.Solving(ctx, c.request, ""); err == nil && !s.Offered && s.Attempt.HalfDone() && s.Puzzle.ID != id {
		return c.Reply(ctx, view.StillHalfway())
	}
	_, err := b.host.OpenPuzzle(ctx, c.request, id, false)
	return err
}

func (b *shardBot) postPuzzle(ctx context.Context, c *call) (answer, error) {
	if err := canHost(c); err != nil {
		return nil, err
	}
	start, err := b.startPosition(c)
	if err != nil {
		return nil, err
	}
	author, err := b.host.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	moves, err := puzzle.ReadLine(start, c.Text("solution"), author.Settings.Notation)
	if bad, is := errors.AsType[*puzzle.LineError](err); is {
		return reply(view.BadSolution(start, bad, author.Settings))
	}
	if len(moves)%2 == 0 || len(moves) > puzzle.MaxPlies {
		return reply(view.UnfitSolution(start, len(moves)))
	}
	p, err := b.host.PostPuzzle(ctx, c.request, c.User.Name, puzzle.Puzzle{Before: start, Solution: moves})
	return reply(view.PuzzlePosted(p, author.Settings), err)
}

// importPuzzles takes no bench: imports take turns of their own.
func (b *shardBot) importPuzzles(context.Context, *call) (answer, error) {
	return b.asJob(func(ctx context.Context, c *call) error {
		encoding, err := c.encoding()
		if err != nil {
			return err
		}
		report, err := b.host.ImportPuzzles(ctx, c.request, encoding, func() (io.Reader, error) {
			file, _ := c.File("file")
			data, err := b.discord.Download(ctx, file, maxPuzzleFile)
			if errors.Is(err, discord.ErrTooLarge) {
				err = said(view.FileTooLarge(maxPuzzleFile))
			}
			return bytes.NewReader(data), err
		})
		if _, inFile := errors.AsType[host.BadFile](err); err != nil && !inFile {
			return err
		}
		c.late.wayOut = new(view.ImportEnded(c.User.ID))
		return c.Reply(ctx, view.WithAssumedEncoding(view.Imported(report, err), report.Assumed))
	})
}

// tellPuzzle posts a puzzle, or edits the messages that show it.
func (c courier) tellPuzzle(ctx context.Context, n storage.Notice) (ids.Message, error) {
	p, err := c.host.Posting(ctx, n.Guild, n.Puzzle)
	if err != nil {
		return 0, err
	}
	var role ids.Role
	if p.Day != 0 && n.Kind == storage.PostPuzzle {
		role = p.Server.Daily.Role
	}
	m, err := view.PuzzlePost(p, role, view.Looks{Pieces: c.pieces})
	if err != nil {
		return 0, &host.Undeliverable{Trouble: storage.PostRejected, Cause: err}
	}
	if n.Kind == storage.PostPuzzle {
		if c.layouts.Of(n.Guild).IsForum(ids.Channel(n.Queue)) {
			return 0, &host.Undeliverable{Trouble: storage.PostRejected, Cause: errors.New("a forum takes no messages; /admin daily says how to mend that")}
		}
		if sent, err := c.findPuzzlePost(ctx, n); sent != 0 || err != nil && !isUndeliverable(err) {
			return sent, err
		}
		return c.send(ctx, ids.Channel(n.Queue), m, nonceOf(n, 0))
	}
	for _, place := range p.Places {
		if _, err := c.post(ctx, n, place.Channel, place.Message, m); err != nil && !isUndeliverable(err) {
			return 0, err
		}
	}
	return 0, nil
}

// findPuzzlePost returns the message that an earlier run sent for a notice, if it is so
// long ago that Discord may have forgotten the nonce.
func (c courier) findPuzzlePost(ctx context.Context, n storage.Notice) (ids.Message, error) {
	if c.host.Now(n.Guild).At.Sub(n.Created) < host.NonceLife {
		return 0, nil
	}
	after := ids.Message(ids.EventAt(n.Created.Add(-host.NonceLife)))
	for range searchedPages {
		page, more, err := c.discord.History(ctx, ids.Channel(n.Queue), after)
		for _, posted := range page {
			if after = posted.ID; posted.Author.ID == c.session.Load().Bot && slices.Contains(posted.Controls, view.PostControl(n.Puzzle).ID()) {
				return posted.ID, nil
			}
		}
		if err != nil || !more {
			return 0, classified(err)
		}
	}
	return 0, nil
}

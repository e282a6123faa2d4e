package puzzles

import (
	"context"
	"errors"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/typed"
	"pawnpost/storage"
)

// maxQuoted is how much of a move that cannot be read is shown.
const maxQuoted = 40

// postPuzzle sets a member's puzzle in the channel. Nobody has checked that its
// moves are the best, so it is unrated and never picked.
func (f *feature) postPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if err := c.CanHost(); err != nil {
		return nil, err
	}
	start, err := f.StartPosition(c)
	if err != nil {
		return nil, err
	}
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	moves, err := puzzle.ReadLine(start, c.Text("solution"), l.Notation)
	switch bad, is := errors.AsType[*puzzle.LineError](err); {
	case is:
		return chat.Reply(badLine(l, start, bad))
	case len(moves) > puzzle.MaxPlies:
		return chat.Reply(discord.Message{Text: c.N("puzzles.own.too-long", puzzle.MaxPlies/2)})
	case len(moves)%2 == 0:
		return c.Tell("puzzles.own.wrong-end", "Side", c.Color(start.Turn()))
	}
	p := miner.Classify(puzzle.Puzzle{ID: puzzle.ID(strconv.FormatUint(uint64(c.Request.Event), 36)), Before: start, Solution: moves})
	if err := p.Validate(); err != nil {
		return nil, err
	}
	err = f.Host.Transact(ctx, c.Request.Event, func(tx *host.Tx) error {
		post := storage.PuzzlePost{Guild: c.Guild, Puzzle: p.ID, Created: tx.Now, Author: chat.PlayerOf(c.User)}
		tx.Puzzles = []storage.Puzzle{{Puzzle: p, Shelf: storage.Shelf{Guild: c.Guild}, Unlisted: true}}
		savePost(tx, post, false)
		tellOf(tx, post, storage.PostPuzzle, host.ChannelQueue(c.Request.Channel))
		return nil
	})
	text := chat.Lines(c.T("puzzles.own.posted", "Line", solution(l, p)), chat.Small(c.T("puzzles.own.any-mate")))
	return chat.Reply(discord.Message{Text: text}, err)
}

// badLine says where a member's solution goes wrong.
func badLine(l chat.Looks, start chess.Position, bad *puzzle.LineError) discord.Message {
	where := i18n.ID("puzzles.own.first-move.")
	if len(bad.Before) > 0 {
		where = "puzzles.own.later-move."
	}
	say := func(fault i18n.ID, slots ...string) discord.Message {
		move := chat.Escape(discord.Clip(bad.Text, maxQuoted))
		return l.Say(where+fault, append(slots, "Side", l.Color(bad.Position.Turn()), "Move", move, "Line", l.Numbered(start, bad.Before...))...)
	}
	r := bad.Reading
	switch after, _ := bad.Position.Play(r.Move); {
	case bad.Position.Outcome().Ending == chess.Checkmate:
		return say("after-mate")
	case r.Verdict == typed.Play && after.InCheck():
		return say("no-mate", "Other", l.Color(after.Turn()), "Reply", l.Notation.SAN(after, chat.OrderedMoves(after)[0]))
	case r.Verdict == typed.Play:
		return say("no-check")
	case r.Verdict == typed.Ask:
		return say("unclear", "Moves", l.Spellings(bad.Position, r.Choices))
	default:
		return say("illegal", "Reason", l.Reason(r))
	}
}

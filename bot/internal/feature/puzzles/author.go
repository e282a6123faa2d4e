package puzzles

import (
	"context"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/storage"
)

// The verbs of a puzzle's author. Detail begins with the puzzle's ID.
const (
	// showResults has a page as its Serial.
	showResults chat.Verb = "presults"
	checkPost   chat.Verb = "pcheck"
	// acceptMove has a solution and a ply of it as its Serial, and the move after a slash.
	acceptMove chat.Verb = "paccept"
	// removePost has a Serial of 1 once the author is sure.
	removePost chat.Verb = "premove"
)

const errNotAuthor game.Refusal = "the puzzle is another member's"

func authorControl(verb chat.Verb, id puzzle.ID) chat.Control {
	return chat.Control{Verb: verb, Detail: string(id)}
}

func resultsButton(v chat.Voice, id puzzle.ID) discord.Button {
	return v.Button("puzzles.button.results", discord.Plain, authorControl(showResults, id))
}

func removeButton(v chat.Voice, id puzzle.ID) discord.Button {
	return v.Button("puzzles.button.remove", discord.Plain, authorControl(removePost, id))
}

// ownPosting returns the puzzle that a control names, if whoever pressed it is its author.
func (f *feature) ownPosting(ctx context.Context, c *chat.Call) (posting, error) {
	if !puzzleOf(c).Valid() {
		return posting{}, chat.ErrUnknown
	}
	p, err := f.postingOf(ctx, f.Reader, c.Guild, puzzleOf(c))
	switch {
	case err != nil:
		return p, err
	case p.gone():
		return p, errPuzzleGone
	case !slices.Contains(p.Authorship.Members, c.User.ID):
		return p, errNotAuthor
	}
	return p, nil
}

func acceptControl(id puzzle.ID, d miner.Doubt) chat.Control {
	return chat.Control{Verb: acceptMove, Serial: uint32(d.Variation*puzzle.MaxPlies + d.Plies), Detail: string(id) + "/" + d.Move.String()}
}

// accept makes one more move right. The puzzle ends with it.
func (f *feature) accept(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	var said string
	err = f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		p, err := f.ownPosting(ctx, c)
		if err != nil {
			return err
		}
		at := puzzle.Attempt{Variation: int(c.Control.Serial / puzzle.MaxPlies), Played: int(c.Control.Serial % puzzle.MaxPlies)}
		position, _ := p.Puzzle.At(at)
		m, err := position.ParseUCI(given(c))
		if err != nil || position.Turn() != p.Puzzle.Solver() {
			return chat.ErrUnknown
		}
		line := append(p.Puzzle.Moves(at), m)
		said = l.Numbered(p.Puzzle.Position(), line...)
		if p.Puzzle.Try(at, m).Wrong == chess.NoMove {
			return nil
		} else if len(p.Puzzle.Variations) >= puzzle.MaxVariations {
			return c.Refuse("puzzles.own.no-more-solutions")
		}
		p.Authorship.Value.Accepted = append(p.Authorship.Value.Accepted, formatLine(p.Puzzle, line))
		return p.Authorship.Save(tx)
	})
	return chat.Reply(c.Say("puzzles.own.accepted", "Line", said), err)
}

// remove takes a puzzle back, and hands its author the command to mend. It asks first if anyone has tried it.
func (f *feature) remove(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	var p posting
	err := f.Host.Transact(ctx, c.Request.Event, func(tx *host.Tx) (err error) {
		if p, err = f.ownPosting(ctx, c); err != nil {
			return err
		}
		tried, err := f.Store.Records(ctx, triesQuery(c.Guild, p.Puzzle.ID))
		if err != nil {
			return err
		}
		if sure := (chat.Control{Verb: removePost, Serial: 1, Detail: string(p.Puzzle.ID)}); len(tried) > 0 && c.Control != sure {
			return chat.Said{Text: c.T("puzzles.own.remove-sure"), Rows: chat.Rows(c.Button("puzzles.button.remove-anyway", discord.Danger, sure))}
		}
		tx.DropPuzzles = []storage.Puzzle{{Puzzle: p.Puzzle, Shelf: storage.Shelf{Guild: c.Guild}, Unlisted: true}}
		post, ended := p.PuzzlePost, p.Authorship
		post.Closed, post.First, ended.Value.Accepted = true, game.Player{}, nil
		savePost(tx, post, true)
		return ended.disown(tx)
	})
	if err != nil {
		return nil, err
	}
	m := c.Say("puzzles.own.removed")
	m.Embeds = []discord.Embed{{Text: "`" + strings.ReplaceAll(p.Authorship.Value.Command, "`", "'") + "`", Color: chat.Accent}}
	return chat.FollowOn(m)
}

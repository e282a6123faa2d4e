package puzzles

import (
	"context"
	"errors"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// ratingSpread is how far from its target a puzzle's rating may be at first choice.
const ratingSpread = 75

// anyPuzzle asks for a puzzle as `/puzzle next` alone does, whatever theme came last.
var anyPuzzle = chat.Control{Verb: nextPuzzle, Serial: 1}

// Practise returns the control that asks for a puzzle of a theme.
func Practise(theme puzzle.Theme) chat.Control {
	return chat.Control{Verb: nextPuzzle, Detail: string(theme)}
}

func (f *feature) nextPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	// An ID may be pasted with its marks, or as the end of a link.
	if id := strings.Trim(c.Text("id"), "`#/ "); id != "" {
		s, err := f.editSolving(ctx, c.Request, puzzle.ID(id[strings.LastIndex(id, "/")+1:]), afresh)
		return f.view(c, s).show(err)
	}
	text, difficulty := strings.TrimSpace(c.Text("theme")), puzzle.Difficulty(c.Text("difficulty"))
	switch {
	case text == "" && difficulty == "":
		return f.resumeOrPick(ctx, c, "", "")
	case text == "":
		return f.pickPuzzle(ctx, c, "", difficulty)
	}
	theme, stocked, err := f.ReadTheme(ctx, c.Printer, shelf(c.Request), text)
	switch {
	case err != nil:
		return nil, err
	case stocked || theme == puzzle.MyGames:
		return f.pickPuzzle(ctx, c, theme, difficulty)
	case slices.Contains(puzzle.Themes(), theme):
		return orAnyPuzzle(c, "puzzles.none-of-theme", "Theme", themeName(c.Printer, theme))
	default:
		return orAnyPuzzle(c, "puzzles.unknown-theme")
	}
}

func orAnyPuzzle(c *chat.Call, why i18n.ID, slots ...string) (chat.Answer, error) {
	return chat.Reply(discord.Message{Text: c.T(why, slots...), Rows: chat.Rows(c.Button("puzzles.button.any", discord.Primary, anyPuzzle))})
}

// anotherPuzzle goes on with what the member last asked for, unless the button names a theme.
func (f *feature) anotherPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Control.Game != 0 {
		return nil, chat.ErrUnknown
	}
	m, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	switch {
	case c.Control == anyPuzzle:
		return f.resumeOrPick(ctx, c, "", "")
	case c.Control.Detail == "":
		return f.resumeOrPick(ctx, c, m.Puzzles.Theme, m.Puzzles.Difficulty)
	case c.Control.Detail == string(puzzle.MyGames):
		c.OnPrivate = false // The review that the button is under stays.
	}
	return f.pickPuzzle(ctx, c, puzzle.ParseTheme(c.Control.Detail), m.Puzzles.Difficulty)
}

// resumeOrPick first brings back a puzzle that is half done, whether it is open or set aside.
func (f *feature) resumeOrPick(ctx context.Context, c *chat.Call, theme puzzle.Theme, difficulty puzzle.Difficulty) (chat.Answer, error) {
	m, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	for _, id := range [...]puzzle.ID{m.Puzzles.Current, m.Puzzles.SetAside} {
		if id == "" {
			continue
		}
		if s, err := f.solvingOf(ctx, c.Request, id); err != nil && !isLost(err) {
			return nil, err
		} else if err == nil && s.Attempt.HalfDone() {
			s, err = f.open(ctx, c.Request, id)
			return f.view(c, s).noting(true, "puzzles.resumed").show(err)
		}
	}
	return f.pickPuzzle(ctx, c, theme, difficulty)
}

// choose returns a failed puzzle that is due, or one near the member's rating that they have not seen, or
// storage.ErrNotFound. The two kinds take turns. Those from their own games come back until they are solved.
func (f *feature) choose(ctx context.Context, r host.Request, theme puzzle.Theme, difficulty puzzle.Difficulty) (_ storage.Puzzle, back bool, _ error) {
	m, memberErr := f.Store.Member(ctx, r.Guild, r.Member)
	failed, err := failuresOf(ctx, f.Store, r)
	if err := errors.Join(memberErr, err); err != nil {
		return storage.Puzzle{}, false, err
	}
	due, dueErr := f.dueFailure(ctx, r, failed.Value, theme)
	if justHadOne := m.Puzzles.Current != "" && m.Puzzles.Current == failed.Value.Latest; !justHadOne && !errors.Is(dueErr, storage.ErrNotFound) {
		return due, true, dueErr
	}
	target := m.Puzzles.Target(difficulty)
	p, err := f.library.Pick(ctx, storage.PuzzleQuery{
		Shelf: shelf(r), Guild: r.Guild, Member: r.Member, Theme: theme, Least: target - ratingSpread, Most: target + ratingSpread,
	})
	switch {
	case !errors.Is(err, storage.ErrNotFound):
		return p, false, err
	case theme == puzzle.MyGames:
		p, err = f.unsolvedMiss(ctx, r, m.Puzzles.Current)
		return p, false, err
	default:
		return due, true, dueErr
	}
}

func (f *feature) pickPuzzle(ctx context.Context, c *chat.Call, theme puzzle.Theme, difficulty puzzle.Difficulty) (chat.Answer, error) {
	p, back, err := f.choose(ctx, c.Request, theme, difficulty)
	switch none := errors.Is(err, storage.ErrNotFound); {
	case none && theme == "":
		return c.Tell("puzzles.seen-all")
	case none && theme == puzzle.MyGames:
		return orAnyPuzzle(c, "puzzles.seen-own")
	case none:
		return orAnyPuzzle(c, "puzzles.seen-theme", "Theme", themeName(c.Printer, theme))
	case err != nil:
		return nil, err
	}
	s, err := f.editSolving(ctx, c.Request, p.ID, func(tx *host.Tx, s *solving) error {
		s.Member.Puzzles.Theme, s.Member.Puzzles.Difficulty = theme, difficulty
		if back {
			return bringBack(tx, s)
		}
		return afresh(tx, s)
	})
	return f.view(c, s).show(err)
}

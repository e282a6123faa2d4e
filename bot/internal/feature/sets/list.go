package sets

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

const (
	setsPerPage    = 8
	puzzlesPerPage = 8
	// shownTitle and shownLine are how much of a title and a solution a list has.
	shownTitle, shownLine = 40, 120
)

func (f *feature) list(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Text("set") != "" {
		return f.managing(f.contents)(ctx, c)
	}
	return f.Slowly(f.listSets)(ctx, c)
}

// listSets shows the sets that a member manages, and a menu of those that they have started.
func (f *feature) listSets(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	managed, err := f.setsManaged(ctx, c)
	if err != nil {
		return nil, err
	}
	shown, page := chat.Paged(managed, setsPerPage, int(c.Control.Serial))
	lines := []string{c.T("sets.list.none")}
	if len(shown) > 0 {
		lines[0] = c.T("sets.list.heading")
	}
	for _, s := range shown {
		name, state := chat.Bold(s.title()), c.T("sets.list.unassigned")
		if s.author().ID != c.User.ID {
			name = c.T("sets.list.by", "Set", s.title(), "Author", c.Name(s.author()))
		}
		if len(s.Value.Assignments) > 0 {
			state = c.N("sets.solvers", s.Value.Solvers)
		}
		lines = append(lines, "• "+chat.Joined(" · ", name, c.N("sets.size", len(s.Value.Items)), state))
	}
	m := discord.Message{Text: chat.Lines(append(lines, chat.Small(c.PageFooter(page)))...), Rows: c.Pager(chat.Control{Verb: listVerb}, page)}
	started, err := f.startedBy(ctx, c)
	if len(started) > 0 {
		m.Rows = append(m.Rows, chat.Menu(chat.Control{Verb: resumeVerb}, c.T("sets.list.resume"), started))
	}
	return chat.FollowOn(m, err)
}

// startedBy offers the newest of the sets that a member has started.
func (f *feature) startedBy(ctx context.Context, c *chat.Call) (choices []discord.Choice, _ error) {
	records, err := f.Store.Records(ctx, storage.RecordQuery{Guild: c.Guild, Kind: workKind, Member: c.User.ID})
	for _, stored := range slices.Backward(records) {
		w, decodeErr := host.Decode[workBody](stored, nil)
		s, err := f.load(ctx, c.Guild, part(string(stored.Key), 0))
		if errors.Is(err, errGone) || len(choices) == discord.MaxChoices {
			continue
		} else if err = errors.Join(err, decodeErr); err != nil {
			return nil, err
		}
		choices = append(choices, discord.Choice{Label: s.label(c.Voice), Value: string(s.Key), Detail: standing{s, w}.progress(c.Voice)})
	}
	return choices, err
}

// contentsButton opens the page that has a place in the set.
func contentsButton(v chat.Voice, s set, index int) discord.Button {
	return v.Button("sets.button.contents", discord.Plain, s.control(contentsVerb, index/puzzlesPerPage))
}

// contents lists a set's puzzles with their solutions, by which an author can check how a file was read.
func (f *feature) contents(ctx context.Context, c *chat.Call, s set) (chat.Answer, error) {
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	items, page := chat.Paged(s.Value.Items, puzzlesPerPage, int(c.Control.Serial))
	shown, err := f.puzzlesOf(ctx, s, items...)
	lines := []string{chat.Bold(s.title()) + " · " + c.N("sets.size", len(s.Value.Items))}
	for i, p := range shown {
		lines = append(lines, entry(l, page.Index*puzzlesPerPage+i, p))
	}
	m := discord.Message{Text: chat.Lines(append(lines, chat.Small(c.PageFooter(page)))...), Rows: c.Pager(s.control(contentsVerb, 0), page)}
	if part(c.Control.Detail, 0) == c.Control.Detail {
		return chat.Reply(m, err) // The report that the button is under stays.
	}
	return chat.FollowOn(m, err)
}

// entry is a puzzle's line in a list.
func entry(l chat.Looks, index int, p puzzle.Puzzle) string {
	return "`" + strconv.Itoa(index+1) + "` " + chat.Joined(" · ", chat.Escape(discord.Clip(p.Title, shownTitle)),
		l.T("sets.entry", "Side", l.Color(p.Solver()), "Line", solution(l, p)))
}

func solution(l chat.Looks, p puzzle.Puzzle) string {
	return discord.Clip(l.Numbered(p.Position(), p.Solution...), shownLine)
}

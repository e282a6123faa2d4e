package sets

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
)

// listedTries is how many of a puzzle's wrong moves a message has, and namedPerTry how many of those who played each.
const listedTries, namedPerTry = 5, 4

// miss is a wrong move, with all who played it.
type miss struct {
	in      chess.Position
	move    chess.Move
	players []game.Player
}

// missedBy counts the members who played a wrong move in a puzzle.
func (r results) missedBy(index int) (count int) {
	for _, st := range r.solvers {
		count += min(len(st.try(index).Wrong), 1)
	}
	return count
}

// misses returns a puzzle's wrong moves, the commonest first.
func (r results) misses(index int, p puzzle.Puzzle) (all []miss) {
	for _, st := range r.solvers {
		for _, wrong := range st.try(index).Wrong {
			in, move := wrong.in(p)
			i := slices.IndexFunc(all, func(m miss) bool { return m.move == move && m.in == in })
			if i < 0 {
				i, all = len(all), append(all, miss{in: in, move: move})
			}
			all[i].players = append(all[i].players, st.player())
		}
	}
	slices.SortStableFunc(all, func(a, b miss) int { return len(b.players) - len(a.players) })
	return all
}

// wrongTries has a page for each puzzle in which anyone went wrong, beginning with the one that most did.
func (f *feature) wrongTries(ctx context.Context, c *chat.Call, r results) (chat.Answer, error) {
	var missed []int
	counts := make([]int, len(r.Value.Items))
	for i := range counts {
		if counts[i] = r.missedBy(i); counts[i] > 0 {
			missed = append(missed, i)
		}
	}
	back := c.Button("button.back", discord.Plain, r.control(gridVerb, 0))
	if len(missed) == 0 {
		return chat.FollowOn(discord.Message{Text: c.T("sets.tries.none"), Rows: chat.Rows(back)})
	}
	slices.SortStableFunc(missed, func(a, b int) int { return counts[b] - counts[a] })
	shown, page := chat.Paged(missed, 1, int(c.Control.Serial))
	index := shown[0]
	l, looksErr := f.LooksOf(ctx, c)
	found, err := f.puzzlesOf(ctx, r.set, r.Value.Items[index])
	if err = errors.Join(err, looksErr); err != nil {
		return nil, err
	}
	misses := r.misses(index, found[0])
	lines := []string{entry(l, index, found[0]), c.N("sets.tries.missed-by", counts[index])}
	for _, m := range misses[:min(len(misses), listedTries)] {
		lines = append(lines, c.T("sets.tries.move", "Move", l.Numbered(m.in, m.move), "Members", names(c.Voice, m.players)))
	}
	if more := len(misses) - listedTries; more > 0 {
		lines = append(lines, c.N("sets.tries.more", more))
	}
	buttons := []discord.Button{back}
	for _, row := range c.Pager(r.control(triesVerb, 0), page) {
		buttons = append(buttons, row.Buttons...)
	}
	m := discord.Message{Text: chat.Lines(append(lines, chat.Small(c.PageFooter(page)))...), Rows: chat.Rows(buttons...)}
	return chat.FollowOn(l.Picture(m, puzzles.Board{Puzzle: found[0]}.Diagram()))
}

func names(v chat.Voice, players []game.Player) string {
	var named []string
	for _, p := range players[:min(len(players), namedPerTry)] {
		named = append(named, v.Name(p))
	}
	if more := len(players) - namedPerTry; more > 0 {
		named = append(named, v.N("sets.tries.others", more))
	}
	return v.And(named)
}

package puzzles

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
)

const (
	namesPerPage = 20
	listedWrong  = 5
)

// outcomes are in the order in which the results list them.
var outcomes = [...]struct {
	outcome
	line i18n.ID
}{
	{firstTry, "puzzles.results.first"}, {laterTry, "puzzles.results.later"}, {wasShown, "puzzles.results.shown"}, {stillTrying, "puzzles.results.trying"},
}

// results shows an author who has tried their puzzle. It is one short message, however many have.
func (f *feature) results(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	p, err := f.ownPosting(ctx, c)
	if err != nil {
		return nil, err
	}
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	all, err := f.triesAt(ctx, c.Guild, p.Puzzle.ID)
	var ranked []host.Record[tries]
	counts := map[outcome]int{}
	for _, o := range outcomes {
		for _, t := range all {
			if t.Value.Outcome == o.outcome {
				ranked = append(ranked, t)
				counts[o.outcome]++
			}
		}
	}
	shown, page := chat.Paged(ranked, namesPerPage, int(c.Control.Serial))
	text := []string{l.T("puzzles.results.none")}
	if len(all) > 0 {
		text[0] = l.N("puzzles.results.tried", len(all))
	}
	for _, o := range outcomes {
		var names []string
		for _, t := range shown {
			if t.Value.Outcome == o.outcome {
				names = append(names, l.Name(game.Player{ID: t.Members[0], Name: t.Value.Name}))
			}
		}
		if counts[o.outcome] > 0 {
			text = append(text, strings.TrimSpace(l.N(o.line, counts[o.outcome], "Names", strings.Join(names, ", "))))
		}
	}
	text = append(text, p.commonestWrong(l, all), chat.Small(l.PageFooter(page)))
	id := p.Puzzle.ID
	m := discord.Message{
		Embeds: []discord.Embed{{Text: chat.Lines(titleOf(p.Puzzle), chat.Lines(text...)), Color: chat.Accent}},
		Rows: append(chat.Rows(l.Button("puzzles.button.check", discord.Plain, authorControl(checkPost, id)), removeButton(l.Voice, id)),
			l.Pager(authorControl(showResults, id+"/"), page)...),
	}
	// Only a page takes the place of its message.
	c.OnPrivate = c.OnPrivate && given(c) != ""
	return chat.FollowOn(m, err)
}

// commonestWrong counts each solver once for a move, and leaves out those that have since been accepted.
func (p posting) commonestWrong(l chat.Looks, all []host.Record[tries]) string {
	const lastPlies = 3
	counts := map[string]int{}
	for _, t := range all {
		for _, line := range t.Value.Wrong {
			if !slices.Contains(p.Authorship.Value.Accepted, line) {
				counts[line]++
			}
		}
	}
	if len(counts) == 0 {
		return ""
	}
	lines := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	text := []string{l.T("puzzles.results.wrong")}
	for _, line := range lines[:min(len(lines), listedWrong)] {
		moves := parseLine(p.Puzzle, line)
		text = append(text, l.N("puzzles.results.wrong-try", counts[line], "Line", movesFrom(l, p.Puzzle, moves, max(len(moves)-lastPlies, 0))))
	}
	return chat.Lines(text...)
}

package sets

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/render"
)

// One picture has no more than can be read on a phone. The rest is on other pages.
const (
	gridRows, gridColumns = 12, 10
	gridName              = 11
	maxAltText            = 1024
)

// The signs differ in shape, and the picture has no colours to tell apart.
var signs = [outcomes]string{firstTry: "●", later: "◐", failed: "✕", notTried: "·"}

const lateSign = "*"

func (o outcome) name(v chat.Voice) string {
	return v.T([outcomes]i18n.ID{firstTry: "sets.outcome.first", later: "sets.outcome.later", failed: "sets.outcome.failed", notTried: "sets.outcome.untried"}[o])
}

// grid shows a page of members by a page of puzzles.
func (f *feature) grid(_ context.Context, c *chat.Call, r results) (chat.Answer, error) {
	switch {
	case len(r.Value.Assignments) == 0:
		return chat.FollowOn(c.Say("sets.results.unassigned", "Set", r.title()))
	case len(r.solvers) == 0 || len(r.Value.Items) == 0:
		return chat.FollowOn(discord.Message{Text: chat.Lines(r.heading(c.Voice), c.T("sets.results.none")), Rows: r.assignmentMenu(c.Voice)})
	}
	asked, _ := strconv.Atoi(part(cmp.Or(c.Picked(), c.Control.Detail), 2))
	rows, page := chat.Paged(r.solvers, gridRows, int(c.Control.Serial))
	columns, across := chat.Paged(r.Value.Items, gridColumns, max(asked, 0))
	g := gridPage{c.Voice, rows, page.Index * gridRows, across.Index * gridColumns, len(columns)}
	picture, err := g.table().PNG()
	m := discord.Message{
		Text:  chat.Lines(r.heading(c.Voice), g.totals(), chat.Small(chat.Joined(" · ", g.key(), c.PageFooter(page)))),
		Files: []discord.File{{Name: "results.png", AltText: g.altText(), Data: picture}},
	}
	buttons := []discord.Button{
		c.Button("sets.button.wrong-tries", discord.Plain, r.control(triesVerb, 0)), c.Button("sets.button.csv", discord.Plain, r.control(csvVerb, 0)),
	}
	for _, row := range c.Pager(r.control(gridVerb, 0, strconv.Itoa(across.Index)), page) {
		buttons = append(buttons, row.Buttons...)
	}
	m.Rows = slices.Concat(chat.Rows(buttons...), r.columnMenu(c.Voice, page, across), r.assignmentMenu(c.Voice))
	return chat.FollowOn(m, err)
}

func (r results) columnMenu(v chat.Voice, page, across chat.Page) []discord.Row {
	if across.Of < 2 {
		return nil
	}
	choices := make([]discord.Choice, across.Of)
	for i := range choices {
		label := puzzleRange(v, i*gridColumns, min(gridColumns, len(r.Value.Items)-i*gridColumns))
		choices[i] = discord.Choice{Label: label, Value: r.control(gridVerb, 0, strconv.Itoa(i)).Detail, Selected: i == across.Index}
	}
	return []discord.Row{chat.Menu(r.set.control(gridVerb, page.Index, "puzzles"), v.T("sets.results.which-puzzles"), choices)}
}

// gridPage is some members, from the place top, by count puzzles from the place left.
type gridPage struct {
	chat.Voice
	rows             []standing
	top, left, count int
}

func (g gridPage) table() render.Table {
	t := render.Table{Head: []string{""}, Wording: g.Pictures()}
	for i := range g.count {
		t.Head = append(t.Head, strconv.Itoa(g.left+i+1))
	}
	for row, st := range g.rows {
		name := discord.Clip(g.LegibleName(st.player(), st.work.Value.Username, g.top+row+1), gridName)
		cells := []string{strings.Replace(name, " …", "…", 1)}
		for i := g.left; i < g.left+g.count; i++ {
			sign := signs[st.try(i).outcome()]
			if st.late(i) {
				sign += lateSign
			}
			cells = append(cells, sign)
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

// altText gives each member's puzzles by outcome.
func (g gridPage) altText() string {
	lines := []string{g.T("sets.alt.opening", "Puzzles", puzzleRange(g.Voice, g.left, g.count))}
	for _, st := range g.rows {
		var parts []string
		list := func(label string, has func(index int) bool) {
			if numbers := g.numbers(has); numbers != "" {
				parts = append(parts, label+" "+numbers)
			}
		}
		for o := range outcomes {
			list(o.name(g.Voice), func(i int) bool { return st.try(i).outcome() == o })
		}
		list(g.T("sets.outcome.late"), st.late)
		lines = append(lines, g.T("sets.alt.row", "Member", g.PlainName(st.player()), "Outcomes", strings.Join(parts, "; ")))
	}
	return discord.Clip(strings.Join(lines, " "), maxAltText)
}

// numbers lists some of the page's puzzles, with runs as "1–4".
func (g gridPage) numbers(has func(index int) bool) string {
	var runs []string
	for i, end := g.left, g.left+g.count; i < end; i++ {
		if !has(i) {
			continue
		}
		run := strconv.Itoa(i + 1)
		for first := run; i+1 < end && has(i+1); i++ {
			run = first + "–" + strconv.Itoa(i+2)
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ", ")
}

// totals has the whole name of each row, with their score in all of the set.
func (g gridPage) totals() string {
	var lines []string
	for _, st := range g.rows {
		t, total := st.tally(), len(st.set.Value.Items)
		parts := []string{g.T("sets.results.solved", "Member", g.Name(st.player()), "Solved", strconv.Itoa(t.solved()), "Total", strconv.Itoa(total))}
		if t.finished < total {
			parts = append(parts, g.N("sets.results.left", total-t.finished))
		}
		if t.late > 0 {
			parts = append(parts, g.N("sets.results.late", t.late))
		}
		lines = append(lines, strings.Join(parts, " · "))
	}
	return chat.Lines(lines...)
}

func (g gridPage) key() string {
	var parts []string
	for o := range outcomes {
		parts = append(parts, signs[o]+" "+o.name(g.Voice))
	}
	return strings.Join(append(parts, chat.Escape(lateSign)+" "+g.T("sets.outcome.late")), ", ")
}

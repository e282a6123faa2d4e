package sets

import (
	"context"
	"slices"
	"strconv"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/chess/puzzle"
)

// view is a member's private view of their work: one puzzle, or the overview if index is -1.
type view struct {
	standing
	puzzles.Board
	index int
	now   time.Time
}

func (f *feature) viewOf(ctx context.Context, c *chat.Call, st standing, index int) (v view, err error) {
	v = view{standing: st, index: index, now: c.ID.Time()}
	if v.Looks, err = f.LooksOf(ctx, c); err != nil || index < 0 {
		return v, err
	}
	found, err := f.puzzlesOf(ctx, st.set, st.set.Value.Items[index])
	if err == nil {
		v.Puzzle, v.Attempt = found[0], st.try(index).attempt()
	}
	return v, err
}

func (v view) key() itemKey { return v.set.Value.Items[v.index].Key }

func (v view) control(verb chat.Verb, step chat.Step) chat.Control {
	return v.set.control(verb, v.Attempt.Played, v.key().String(), string(step))
}

// show answers with the view, unless there was an error on the way to it.
func (v view) show(err error) (chat.Answer, error) {
	switch {
	case err != nil:
		return nil, err
	case v.index < 0:
		return chat.FollowOn(v.overview())
	case v.Attempt.Over():
		return v.FollowOnWith(v.finished(), v.Diagram())
	}
	v.Control = func(step chat.Step) chat.Control { return v.control(moveVerb, step) }
	hint, skip := v.Button("button.hint", discord.Plain, v.control(hintVerb, "")), v.Button("sets.button.skip", discord.Plain, v.control(nextVerb, ""))
	hint.Disabled, skip.Disabled = v.Attempt.Hint != puzzle.NoHint, v.unfinishedAfter(v.index) == v.index
	return v.FollowOnWith(v.Ask(chat.Joined(" · ", v.place(), v.deadline(), v.T("sets.watched", "Author", v.Name(v.set.author()))),
		v.Button("button.solve", discord.Primary, v.control(formVerb, "")), hint, skip,
		v.Button("sets.button.give-up", discord.Plain, v.control(giveUpVerb, ""))))
}

func (v view) place() string {
	return v.T("sets.place", "Set", v.set.title(), "Number", strconv.Itoa(v.index+1), "Total", strconv.Itoa(len(v.set.Value.Items)))
}

func (v view) deadline() string {
	switch due := v.due(); {
	case due.IsZero():
		return ""
	case due.Before(v.now):
		return v.T("sets.was-due", "Countdown", chat.Countdown(due))
	default:
		return v.T("sets.is-due", "Countdown", chat.Countdown(due))
	}
}

func (v view) finished() discord.Message {
	var late, end string
	if v.late(v.index) {
		late = v.T("sets.marked-late")
	}
	buttons := []discord.Button{
		v.Button("sets.button.next", discord.Primary, v.control(nextVerb, "")),
		v.Button("button.analyse", discord.Plain, v.control(exploreVerb, "")),
		v.Button("sets.button.overview", discord.Plain, v.set.control(overviewVerb, 0)),
	}
	if v.unfinishedAfter(v.index) < 0 {
		end, buttons = v.score(), buttons[1:]
	}
	return discord.Message{Text: chat.Small(chat.Joined(" · ", v.place(), late)), Embeds: puzzles.Card(v.Verdict(), end), Rows: chat.Rows(buttons...)}
}

func (v view) score() string {
	t := v.tally()
	return v.T("sets.score", "Solved", strconv.Itoa(t.solved()), "Total", strconv.Itoa(t.finished), "First", strconv.Itoa(t.of[firstTry]))
}

// overview says how far the member is, with menus that open any of the puzzles.
func (v view) overview() discord.Message {
	items := v.set.Value.Items
	choices := make([]discord.Choice, len(items))
	for i, item := range items {
		o := v.try(i).outcome()
		choices[i] = discord.Choice{Label: signs[o] + " " + v.T("sets.puzzle", "Number", strconv.Itoa(i+1)), Value: item.Key.String(), Detail: o.name(v.Voice)}
	}
	var m discord.Message
	first := 0
	for some := range slices.Chunk(choices, discord.MaxChoices) {
		placeholder := v.T("sets.open-puzzle")
		if len(some) < len(choices) {
			placeholder = puzzleRange(v.Voice, first, len(some))
		}
		m.Rows, first = append(m.Rows, chat.Menu(v.set.control(openVerb, first), placeholder, some)), first+len(some)
	}
	state := v.score()
	if len(items) == 0 {
		state = v.T("sets.emptied")
	} else if v.unfinishedAfter(-1) >= 0 {
		state = chat.Joined(" · ", v.progress(v.Voice), v.deadline())
		m.Rows = append(m.Rows, chat.Rows(v.Button("sets.button.continue", discord.Primary, v.set.control(nextVerb, 0)))...)
	}
	m.Text = chat.Lines(v.Note, "📚 "+chat.Bold(v.set.title()), state)
	return m
}

// puzzleRange names count puzzles from a place.
func puzzleRange(v chat.Voice, first, count int) string {
	if count == 1 {
		return v.T("sets.puzzle", "Number", strconv.Itoa(first+1))
	}
	return v.T("sets.puzzles", "First", strconv.Itoa(first+1), "Last", strconv.Itoa(first+count))
}

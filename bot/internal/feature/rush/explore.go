package rush

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
)

// explorePuzzle carries a finished puzzle's ID, or is a menu of such IDs with its number as Serial.
const explorePuzzle chat.Verb = "rushview"

const errNotOnView game.Refusal = "that puzzle cannot be viewed"

func exploreButton(v chat.Voice, t try) discord.Button {
	return v.Button("rush.button.last", discord.Plain, chat.Control{Verb: explorePuzzle, Detail: string(t.Puzzle)})
}

// exploreMenus offers every puzzle of a course that is over.
func exploreMenus(v chat.Voice, done []try) (rows []discord.Row) {
	var choices []discord.Choice
	for i, t := range done {
		label := v.T("rush.choice."+i18n.ID(t.Outcome), "Number", strconv.Itoa(i+1), "Rating", strconv.Itoa(t.Rating))
		choices = append(choices, discord.Choice{Label: label, Value: string(t.Puzzle)})
	}
	for menu := range slices.Chunk(choices, discord.MaxChoices) {
		placeholder, before := v.T("rush.menu.all"), len(rows)*discord.MaxChoices
		if len(menu) < len(choices) {
			placeholder = v.T("rush.menu.some", "First", strconv.Itoa(before+1), "Last", strconv.Itoa(before+len(menu)))
		}
		rows = append(rows, chat.Menu(chat.Control{Verb: explorePuzzle, Serial: uint32(len(rows))}, placeholder, menu))
	}
	return rows
}

// explore opens a puzzle's solution in the viewer. It goes by the member's attempt and not by a
// course, so it outlives its run, and a forged ID shows nothing that could still be rated.
func (f *feature) explore(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	p, err := f.find(ctx, c.Guild, puzzle.ID(cmp.Or(c.Picked(), c.Control.Detail)))
	if err != nil || p.ID == "" {
		return nil, cmp.Or(err, error(errNotOnView))
	}
	a, err := f.Store.Attempt(ctx, c.Guild, c.User.ID, p.ID)
	if err != nil || !isPractice(a) {
		return nil, cmp.Or(err, error(errNotOnView))
	}
	return puzzles.Explore(ctx, f.Shard, c, p, puzzle.Attempt{}.GivenUp())
}

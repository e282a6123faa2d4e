package puzzles

import (
	"context"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/puzzle"
)

const standoutThemes = 3

func (f *feature) stats(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	member, err := f.Store.Member(ctx, c.Guild, who.ID)
	if err != nil {
		return nil, err
	}
	s, buttons := member.Puzzles, []discord.Button{c.Button("puzzles.button.next-puzzle", discord.Primary, anyPuzzle)}
	if s.Tried == 0 && s.Streak.Best == 0 {
		return chat.Reply(discord.Message{Text: c.T("puzzles.stats.none", "Player", c.Name(who)), Rows: chat.Rows(buttons...)})
	}
	now := f.Now(c.Guild).At
	text := []string{c.T("puzzles.stats.rating", "Player", c.Name(who), "Rating", chat.Points(s.Rating, now))}
	if s.Tried > 0 {
		text = append(text, c.T("puzzles.stats.solved",
			"Solved", strconv.Itoa(s.Solved), "Tried", strconv.Itoa(s.Tried), "Run", strconv.Itoa(s.Run), "Best", strconv.Itoa(s.BestRun)))
	}
	streak, err := f.dailyStreak(ctx, member)
	if s.Streak.Best > 0 {
		text = append(text, c.N("puzzles.stats.streak", streak, "Best", strconv.Itoa(s.Streak.Best)))
	}
	strong, weak := s.Standouts(standoutThemes)
	if len(strong) > 0 {
		text = append(text, c.T("puzzles.stats.strong", "Themes", tallies(c.Printer, strong)))
	}
	if len(weak) > 0 {
		text = append(text, c.T("puzzles.stats.weak", "Themes", tallies(c.Printer, weak)))
		label := c.T("puzzles.button.practise", "Theme", themeName(c.Printer, weak[0].Theme))
		buttons = append(buttons, chat.Button(label, discord.Plain, Practise(weak[0].Theme)))
	}
	if s.Rating.Provisional(now) {
		text = append(text, chat.Small(c.T("puzzles.stats.provisional")))
	}
	return chat.Reply(discord.Message{Text: chat.Lines(text...), Rows: chat.Rows(buttons...)}, err)
}

func tallies(p i18n.Printer, themes []puzzle.ThemeTally) string {
	var parts []string
	for _, t := range themes {
		parts = append(parts, p.T("puzzles.stats.tally", "Theme", themeName(p, t.Theme), "Solved", strconv.Itoa(t.Solved), "Tried", strconv.Itoa(t.Tried)))
	}
	return strings.Join(parts, ", ")
}

package rush

import (
	"context"
	"errors"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/puzzle"
	"pawnpost/storage/ids"
)

// screen is a member's private view of their open puzzle, as one call leaves it.
type screen struct {
	chat.Looks
	verbs verbs
	// of is the run or the race.
	of        ids.Event
	board     puzzles.Board
	footer    string
	wantsForm bool
	// answered says that the call ended a turn, or is a second tap on the button that did.
	answered bool
}

// turnTo shows another puzzle. If the last was withdrawn, it says so.
func (s *screen) turnTo(p puzzle.Puzzle, withdrawn bool) {
	if s.board = (puzzles.Board{Puzzle: p}); withdrawn {
		s.board.Note = s.T("rush.withdrawn")
	}
}

// ask answers with the open puzzle, or with its text box. How the answer went and the score are two lines
// below the picture, where a phone shows them with the buttons. Each further line would hide more of the board.
func (s *screen) ask(c *chat.Call, co course, score string, maySkip bool, more ...discord.Button) (chat.Answer, error) {
	b := s.board
	b.Looks, b.Attempt = s.Looks, co.Open.attempt()
	b.Control = func(step chat.Step) chat.Control { return control(s.verbs.step, s.of, co.Turn, step) }
	skip := s.Button("rush.button.skip", discord.Plain, control(s.verbs.skip, s.of, co.Turn, ""))
	skip.Disabled = !maySkip
	own := append([]discord.Button{s.Button("button.solve", discord.Primary, control(s.verbs.form, s.of, co.Turn, "")), skip}, more...)
	if b.Step.Unread == "" && !b.Step.Diverged {
		b.Step = puzzle.Step{} // The board's own praise would take a third line.
	}
	m, diagram := b.Ask(s.footer, own...)
	news := chat.Joined(" · ", s.news(co), s.T("rush.to-move", "Side", s.Color(b.Puzzle.Solver())))
	if len(m.Embeds) > 0 {
		news = m.Embeds[0].Text
	}
	m.Embeds = puzzles.Card(news, score)
	show, err := s.FollowOnWith(m, diagram)
	if !s.wantsForm {
		return show, err
	}
	return func(ctx context.Context, c *chat.Call) error {
		// A press that had to be deferred can open no text box.
		if err := c.OpenForm(ctx, b.Form(b.Control(""))); !errors.Is(err, discord.ErrRejected) {
			return err
		}
		return show(ctx, c)
	}, err
}

// news says in a word how the call's answer went, if it was one.
func (s *screen) news(co course) string {
	switch {
	case !s.answered:
		return ""
	case co.Open.Played > 0:
		return s.T("rush.news.right")
	default:
		return s.T("rush.news." + i18n.ID(co.last().Outcome))
	}
}

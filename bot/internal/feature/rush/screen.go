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
}

// turnTo shows another puzzle. If the last was withdrawn, it says so.
func (s *screen) turnTo(p puzzle.Puzzle, withdrawn bool) {
	if s.board = (puzzles.Board{Puzzle: p}); withdrawn {
		s.board.Note = s.T("rush.withdrawn")
	}
}

// ask answers with the open puzzle, or with its text box. The score is one line below the picture,
// where a phone shows it together with the buttons.
func (s *screen) ask(c *chat.Call, co course, score string, maySkip bool, more ...discord.Button) (chat.Answer, error) {
	b := s.board
	b.Looks, b.Attempt = s.Looks, co.Open.attempt()
	b.Control = func(step chat.Step) chat.Control { return control(s.verbs.step, s.of, co.Turn, step) }
	skip := s.Button("rush.button.skip", discord.Plain, control(s.verbs.skip, s.of, co.Turn, ""))
	skip.Disabled = !maySkip
	own := append([]discord.Button{s.Button("button.solve", discord.Primary, control(s.verbs.form, s.of, co.Turn, "")), skip}, more...)
	m, diagram := b.Ask(s.footer, own...)
	m.Embeds = append(m.Embeds, puzzles.Card(chat.Joined(" · ", s.news(c, co), score))...)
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

// news says in a word how the call's answer went, or else whose move it is.
func (s *screen) news(c *chat.Call, co course) string {
	_, step := named(c)
	switch answers := step.IsMove() || len(c.Values) > 0 || c.Control.Verb == s.verbs.skip; {
	case !answers:
	case s.board.Note != "" || s.board.Step.Unread != "":
		return s.T("rush.news.unplayed")
	case co.Open.Played > 0:
		return s.T("rush.news.right")
	case len(co.Done) > 0:
		return s.T("rush.news." + i18n.ID(co.last().Outcome))
	}
	return s.T("rush.news.plain", "Side", s.Color(s.board.Puzzle.Solver()))
}

package learn

import (
	"cmp"
	"context"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/chess"
	"pawnpost/chess/game"
)

func suggestTopics(_ context.Context, c *chat.Call) ([]discord.Choice, error) {
	return TopicChoices(c.Text("topic")), nil
}

func (f *feature) rules(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	found := lesson.Search(cmp.Or(c.Text("topic"), c.Control.Detail, c.Picked()))
	if len(found) == 0 {
		return chat.Reply(NoSuchTopic())
	}
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	return chat.FollowOn(Page(looks, found[0]))
}

func (f *feature) exercise(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	topic, coordinates, _ := strings.Cut(c.Control.Detail, ":")
	page, _ := lesson.Find(lesson.Topic(topic))
	if page.Exercise == nil {
		return chat.Reply(NoSuchTopic())
	}
	line, err := page.Exercise.Line()
	looks, looksErr := f.LooksOf(ctx, c)
	if err = cmp.Or(err, looksErr); err != nil {
		return nil, err
	}
	switch e := (Exercise{Looks: looks, Page: page, Line: line}); c.Control.Verb {
	case ExerciseHint:
		return chat.FollowOn(e.Hint())
	case ExerciseForm:
		return chat.ShowForm(e.Form())
	case ExerciseText:
		return chat.FollowOn(e.Reading(chat.ReadCommanded(line.Position(), c.Picked(), looks.Notation)))
	case ExerciseMove:
		m, err := line.Position().ParseUCI(cmp.Or(coordinates, c.Picked()))
		if err != nil {
			return nil, game.ErrIllegalMove
		}
		return chat.FollowOn(e.Verdict(m))
	default:
		from, _ := chess.ParseSquare(c.Picked())
		return chat.FollowOn(e.Task(from))
	}
}

func (f *feature) tour(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	t, valid := lesson.ParseTour(c.Control.Detail)
	if !valid {
		return nil, chat.ErrUnknown
	}
	looks, err := f.LooksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	switch c.Control.Verb {
	case TourHint:
		return chat.FollowOn(TourAdvice(looks, t))
	case TourForm:
		return chat.ShowForm(TourBox(t))
	case TourText:
		to := t.Read(c.Picked(), looks.Notation)
		if t, valid = t.Jump(to); !valid {
			return chat.FollowOn(TourRefusal(looks, t, to))
		}
	}
	return chat.FollowOn(Tour(looks, t))
}

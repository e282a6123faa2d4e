package bot

import (
	"cmp"
	"context"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/lesson"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
)

func (b *shardBot) learnRoutes(r *routes) {
	r.add(command{
		name: "rules", description: "Learn the rules of chess, with pictures and exercises", run: b.rules,
		options: []option{textOption("topic", "Such as knight, castling or stalemate", 100).suggesting(suggestTopics)},
	})
	r.byVerb[view.OpenPage] = b.rules
	for _, verb := range [...]view.Verb{view.OpenExercise, view.ExerciseHint, view.ExerciseForm, view.ExerciseText, view.ExerciseMove} {
		r.byVerb[verb] = b.exercise
	}
	for _, verb := range [...]view.Verb{view.ShowTour, view.TourHint, view.TourForm, view.TourText} {
		r.byVerb[verb] = b.tour
	}
	b.explainRoutes(r)
}

func suggestTopics(_ context.Context, c *call) ([]discord.Choice, error) {
	return view.TopicChoices(c.Text("topic")), nil
}

func (b *shardBot) rules(ctx context.Context, c *call) (answer, error) {
	found := lesson.Search(cmp.Or(c.Text("topic"), c.control.Detail, c.picked()))
	if len(found) == 0 {
		return reply(view.NoSuchTopic())
	}
	looks, err := b.looksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	return followOn(view.Page(looks, found[0]))
}

func (b *shardBot) exercise(ctx context.Context, c *call) (answer, error) {
	topic, coordinates, _ := strings.Cut(c.control.Detail, ":")
	page, _ := lesson.Find(lesson.Topic(topic))
	if page.Exercise == nil {
		return reply(view.NoSuchTopic())
	}
	line, err := page.Exercise.Line()
	looks, looksErr := b.looksOf(ctx, c)
	if err = cmp.Or(err, looksErr); err != nil {
		return nil, err
	}
	switch e := (view.Exercise{Looks: looks, Page: page, Line: line}); c.control.Verb {
	case view.ExerciseHint:
		return followOn(e.Hint())
	case view.ExerciseForm:
		return showForm(e.Form())
	case view.ExerciseText:
		return followOn(e.Reading(readCommanded(line.Position(), c.picked(), looks.Notation)))
	case view.ExerciseMove:
		m, err := line.Position().ParseUCI(cmp.Or(coordinates, c.picked()))
		if err != nil {
			return nil, game.ErrIllegalMove
		}
		return followOn(e.Verdict(m))
	default:
		from, _ := chess.ParseSquare(c.picked())
		return followOn(e.Task(from))
	}
}

func (b *shardBot) tour(ctx context.Context, c *call) (answer, error) {
	t, valid := lesson.ParseTour(c.control.Detail)
	if !valid {
		return reply(view.Unknown())
	}
	looks, err := b.looksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	switch c.control.Verb {
	case view.TourHint:
		return followOn(view.TourAdvice(looks, t))
	case view.TourForm:
		return showForm(view.TourBox(t))
	case view.TourText:
		to := t.Read(c.picked(), looks.Notation)
		if t, valid = t.Jump(to); !valid {
			return followOn(view.TourRefusal(looks, t, to))
		}
	}
	return followOn(view.Tour(looks, t))
}

func showForm(f discord.Form) (answer, error) {
	return func(ctx context.Context, c *call) error { return c.OpenForm(ctx, f) }, nil
}

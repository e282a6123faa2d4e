package learn

import (
	"cmp"
	"context"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/render"
)

// The verbs of an exercise. Each carries its topic.
const (
	openExercise chat.Verb = "try" // also the menu of pieces
	exerciseHint chat.Verb = "try-hint"
	exerciseForm chat.Verb = "try-form"
	exerciseText chat.Verb = "try-text" // the form coming back
	exerciseMove chat.Verb = "try-move" // a menu of coordinates, or a button that has them after the topic and a colon
)

// maxMoveText is the length of a text box for a move.
const maxMoveText = 100

// exercise is a page's exercise as one member is to see it.
type exercise struct {
	chat.Looks
	topic    lesson.Topic
	position chess.Position
	diagram  render.Diagram
}

func (f *feature) exercise(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	topic, coordinates, _ := strings.Cut(c.Control.Detail, ":")
	set, has := lesson.Exercises[lesson.Topic(topic)]
	if !has {
		return noSuchTopic(c.Voice)
	}
	line, err := set.Line()
	l, looksErr := f.LooksOf(ctx, c)
	if err = cmp.Or(err, looksErr); err != nil {
		return nil, err
	}
	p := line.Position()
	switch e := (exercise{l, lesson.Topic(topic), p, render.Of(p, line.LastMove())}); c.Control.Verb {
	case exerciseHint:
		return e.pose("💡 "+notated(l, e.topic.ID(lesson.Hint)), chess.NoSquare, e.diagram)
	case exerciseForm:
		return chat.ShowForm(discord.Form{
			ID: onTopic(exerciseText, e.topic).ID(), Title: c.T(e.topic.ID(lesson.Title)), MaxLength: maxMoveText,
			Label: c.T("learn.exercise.form-label"), Placeholder: c.T("learn.exercise.form-placeholder"),
		})
	case exerciseText:
		return e.answer(chat.ReadCommanded(p, c.Picked(), l.Notation))
	case exerciseMove:
		m, err := p.ParseUCI(cmp.Or(coordinates, c.Picked()))
		if err != nil {
			return nil, game.ErrIllegalMove
		}
		return e.judge(m)
	default:
		from, _ := chess.ParseSquare(c.Picked())
		return e.pose(chat.Small(c.T("learn.exercise.how")), from, e.diagram.WithMoves(p, chat.MovesFrom(p, from)))
	}
}

// answer judges the move in a text, asks which was meant, or shows why there is none.
func (e exercise) answer(r typed.Reading) (chat.Answer, error) {
	switch r.Verdict {
	case typed.Play:
		return e.judge(r.Move)
	case typed.Ask:
		choices := e.MoveButtons(e.position, r.Choices, func(m chess.Move) chat.Control {
			return chat.Control{Verb: exerciseMove, Detail: string(e.topic) + ":" + m.String()}
		})
		cancel := e.Button("button.cancel", discord.Plain, onTopic(openExercise, e.topic))
		return e.show(e.Reason(r), chat.Rows(append(choices, cancel)...), e.diagram)
	default:
		diagram, legend := illustrate(e.Voice, e.position, r.Reason)
		remark := words.Reason(e.Printer, r.Reason) + " " + e.T("learn.exercise.another-go")
		return e.pose(chat.Lines(remark, chat.Small(legend)), chess.NoSquare, diagram)
	}
}

// judge shows the board after a legal move, and whether that was the one.
func (e exercise) judge(m chess.Move) (chat.Answer, error) {
	after, err := e.position.Play(m)
	if err != nil {
		return nil, err
	}
	diagram, san := render.Of(after, m), e.Notation.SAN(e.position, m)
	diagram.Bottom = e.position.Turn()
	solved, comment := e.topic.Judge(e.position, m)
	verdict := e.T("learn.exercise.wrong", "Move", san)
	buttons := e.withHelp(e.Button("learn.exercise.try-again", discord.Primary, onTopic(openExercise, e.topic)))
	if solved {
		verdict = e.T("learn.exercise.right", "Move", san)
		buttons = chat.Rows(pageTurn(e.Voice, "learn.next-page", e.topic.Index()+1), backToPage(e.Voice, e.topic))
	}
	return e.show(verdict+" "+notated(e.Looks, comment), buttons, diagram)
}

// pose asks for the move. from is the piece picked in its menu, or NoSquare.
func (e exercise) pose(remark string, from chess.Square, diagram render.Diagram) (chat.Answer, error) {
	menus := e.MoveMenus(e.position, chat.OrderedMoves(e.position), from, onTopic(openExercise, e.topic), func(row int) chat.Control {
		return chat.Control{Verb: exerciseMove, Serial: uint32(row), Detail: string(e.topic)}
	})
	solve := e.Button("button.solve", discord.Primary, onTopic(exerciseForm, e.topic))
	return e.show(remark, append(menus, e.withHelp(solve)...), diagram)
}

func (e exercise) show(remark string, rows []discord.Row, diagram render.Diagram) (chat.Answer, error) {
	heading := e.T("learn.exercise.heading", "Task", notated(e.Looks, e.topic.ID(lesson.Task)))
	return chat.FollowOn(e.Picture(discord.Message{Text: chat.Lines(heading, remark), Rows: rows}, diagram))
}

// withHelp follows a button with those for the hint and the page.
func (e exercise) withHelp(first discord.Button) []discord.Row {
	return chat.Rows(first, e.Button("button.hint", discord.Plain, onTopic(exerciseHint, e.topic)), backToPage(e.Voice, e.topic))
}

func backToPage(v chat.Voice, topic lesson.Topic) discord.Button {
	return v.Button("learn.back-to-page", discord.Plain, onTopic(openPage, topic))
}

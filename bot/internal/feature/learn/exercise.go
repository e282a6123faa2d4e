package learn

import (
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
)

// maxMoveText is the length of a text box for a move.
const maxMoveText = 100

// Exercise is a page's exercise as one member is to see it.
type Exercise struct {
	Looks chat.Looks
	// Page has an exercise, and Line is its position.
	Page lesson.Page
	Line chess.Line
}

// Task poses the exercise. from is the piece picked in its menu, or NoSquare.
func (e Exercise) Task(from chess.Square) (discord.Message, error) {
	p := e.Line.Position()
	return e.pose("", from, e.diagram().WithMoves(p, chat.MovesFrom(p, from)))
}

// Hint poses the exercise with its hint.
func (e Exercise) Hint() (discord.Message, error) {
	return e.pose("💡 "+e.Page.Exercise.Hint, chess.NoSquare, e.diagram())
}

// Form is the text box for an answer.
func (e Exercise) Form() discord.Form {
	return discord.Form{ID: e.control(ExerciseText).ID(), Title: e.Page.Title, Label: "Your move", Placeholder: "In any spelling, such as e2e4 or pawn to e4", MaxLength: maxMoveText}
}

// Reading answers a text: it judges its move, asks which was meant, or shows why there is none.
func (e Exercise) Reading(r typed.Reading) (discord.Message, error) {
	p := e.Line.Position()
	switch r.Verdict {
	case typed.Play:
		return e.Verdict(r.Move)
	case typed.Ask:
		choices := e.Looks.MoveButtons(p, r.Choices, func(m chess.Move) chat.Control {
			return chat.Control{Verb: ExerciseMove, Detail: fmt.Sprintf("%s:%s", e.Page.Topic, m)}
		})
		return e.Looks.Picture(discord.Message{
			Text: chat.Lines(e.heading(), chat.Joined(" ", r.Reason.String(), r.Question.String())),
			Rows: chat.Rows(append(choices, chat.TODO.Button("button.cancel", discord.Plain, e.control(OpenExercise)))...),
		}, e.diagram())
	default:
		diagram, legend := illustrate(p, r.Reason)
		return e.pose(chat.Lines(r.Reason.String()+" Have another go!", chat.Small(legend)), chess.NoSquare, diagram)
	}
}

// Verdict shows the board after a legal move, and whether that was the one.
func (e Exercise) Verdict(m chess.Move) (discord.Message, error) {
	p := e.Line.Position()
	after, err := p.Play(m)
	if err != nil {
		return discord.Message{}, err
	}
	diagram, san := render.Of(after, m), e.Looks.Notation.SAN(p, m)
	diagram.Bottom = p.Turn()
	solved, comment := e.Page.Exercise.Judge(p, m)
	verdict := fmt.Sprintf("You played **%s**. Not quite! %s", san, chat.InNotation(e.Looks.Notation, comment))
	buttons := []discord.Button{chat.Button("Try again", discord.Primary, e.control(OpenExercise)), e.hintButton(), e.backButton()}
	if solved {
		index, _ := lesson.Index(e.Page.Topic)
		verdict = fmt.Sprintf("✅ Yes, **%s**. %s", san, chat.InNotation(e.Looks.Notation, comment))
		buttons = []discord.Button{pageTurn("Next page", index+1), e.backButton()}
	}
	return e.Looks.Picture(discord.Message{Text: chat.Lines(e.heading(), verdict), Rows: chat.Rows(buttons...)}, diagram)
}

func (e Exercise) pose(remark string, from chess.Square, diagram render.Diagram) (discord.Message, error) {
	p := e.Line.Position()
	menus := e.Looks.MoveMenus(p, chat.OrderedMoves(p), from, e.control(OpenExercise), func(row int) chat.Control {
		return chat.Control{Verb: ExerciseMove, Serial: uint32(row), Detail: string(e.Page.Topic)}
	})
	if remark == "" {
		remark = chat.Small("You are White. Pick a piece and a square, or press Solve to type the move.")
	}
	return e.Looks.Picture(discord.Message{
		Text: chat.Lines(e.heading(), remark),
		Rows: append(menus, chat.Rows(chat.TODO.Button("button.solve", discord.Primary, e.control(ExerciseForm)), e.hintButton(), e.backButton())...),
	}, diagram)
}

func (e Exercise) heading() string {
	return "**Try it:** " + chat.InNotation(e.Looks.Notation, e.Page.Exercise.Task)
}

func (e Exercise) diagram() render.Diagram { return render.Of(e.Line.Position(), e.Line.LastMove()) }

func (e Exercise) control(verb chat.Verb) chat.Control { return onTopic(verb, e.Page.Topic) }

func (e Exercise) hintButton() discord.Button {
	return chat.TODO.Button("button.hint", discord.Plain, e.control(ExerciseHint))
}

func (e Exercise) backButton() discord.Button { return backToPage(e.Page.Topic) }

func backToPage(topic lesson.Topic) discord.Button {
	return chat.Button("Back to the page", discord.Plain, onTopic(OpenPage, topic))
}

package puzzles

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
	"pawnpost/render"
)

// The verbs of puzzles. Serial is the plies played, and Detail the puzzle's ID. After
// a slash, it has a move or the number of a menu.
const (
	// AskSolution opens the text box, and AnswerPuzzle is that box sent.
	AskSolution  chat.Verb = "solve"
	AnswerPuzzle chat.Verb = "answer"
	OpenPuzzle   chat.Verb = "puzzle"
	PuzzlePiece  chat.Verb = "ppiece"
	PuzzleMove   chat.Verb = "pmove"
	AskHint      chat.Verb = "hint"
	GiveUp       chat.Verb = "giveup"
	NextPuzzle   chat.Verb = "next"
)

const (
	// MaxAnswer is the longest line that can be typed.
	MaxAnswer = 600
	// maxPuzzleChoices leaves a row of a message for the usual buttons.
	maxPuzzleChoices = 20
)

// AnyPuzzle asks for a puzzle as `/puzzle next` alone does, whatever theme came last.
var AnyPuzzle = chat.Control{Verb: NextPuzzle, Serial: 1}

// Puzzle returns what a puzzle's control carries.
func Puzzle(c chat.Control) (id puzzle.ID, rest string) {
	text, rest, _ := strings.Cut(c.Detail, "/")
	return puzzle.ID(text), rest
}

// solvingView is a member's private view of a puzzle.
type solvingView struct {
	solving
	Looks chat.Looks
	Now   time.Time
	// From is the piece picked in the move menu, or NoSquare.
	From chess.Square
	// Stale says that an answer was for an earlier board, and Resumed that a new puzzle was asked for.
	Stale, Resumed bool
	// Early says that an answer came before this board was shown.
	Early bool
}

// withPuzzle attaches a puzzle's board from the solver's side, as a member likes to see it.
func withPuzzle(m discord.Message, p puzzle.Puzzle, a puzzle.Attempt, l chat.Looks) (discord.Message, error) {
	diagram := render.Of(p.At(a))
	diagram.Bottom = p.Solver()
	return l.Picture(m, diagram)
}

// Solve shows a puzzle as far as the member has got, and what came of their last step.
func Solve(s solvingView) (discord.Message, error) {
	words := s.unsolved
	if s.Attempt.Over() {
		words = s.finished
	}
	return withPuzzle(words(), s.Puzzle.Puzzle, s.Attempt.Attempt, s.Looks)
}

// SolutionForm is the text box for an answer.
func SolutionForm(s solving) discord.Form {
	return discord.Form{
		ID: solvingView{solving: s}.control(AnswerPuzzle, "").ID(), Title: s.Puzzle.Solver().String() + " to move",
		Label: "Your move, or the whole line", Placeholder: "As you would in a game: Nf3, g1f3, knight to f3", MaxLength: MaxAnswer,
	}
}

func (s solvingView) control(verb chat.Verb, rest string) chat.Control {
	return chat.Control{Verb: verb, Serial: uint32(s.Attempt.Played), Detail: chat.Joined("/", string(s.Puzzle.ID), rest)}
}

func (s solvingView) position() chess.Position {
	position, _ := s.Puzzle.At(s.Attempt.Attempt)
	return position
}

// withoutSigns drops the signs of check and mate, by which a list of moves would tell the answer.
func withoutSigns(label string) string { return strings.NewReplacer("+", "", "#", "").Replace(label) }

func (s solvingView) label(m chess.Move) string {
	return withoutSigns(chat.Looks{Voice: chat.TODO, Settings: s.Member.Settings}.MoveLabel(s.position(), m))
}

// back writes the move that is so many plies from the end of those on the board.
func (s solvingView) back(plies int) string {
	moves, position := s.Puzzle.Moves(s.Attempt.Attempt), s.Puzzle.Position()
	for _, m := range moves[:len(moves)-plies] {
		position, _ = position.Play(m)
	}
	return s.Member.Settings.Notation.SAN(position, moves[len(moves)-plies])
}

func (s solvingView) line() string {
	return chat.Looks{Voice: chat.TODO, Settings: s.Member.Settings}.Numbered(s.Puzzle.Position(), s.Puzzle.Moves(s.Attempt.Attempt)...)
}

func (s solvingView) unsolved() discord.Message {
	hint := chat.TODO.Button("button.hint", discord.Plain, s.control(AskHint, ""))
	if s.Attempt.Hint != puzzle.NoHint {
		hint.Label, hint.Disabled = "Show the move", s.Attempt.Hint == puzzle.MoveHint
	}
	problem, choices := s.problem()
	var soFar string
	if s.Attempt.Played > 2 {
		soFar = "So far: " + s.line()
	}
	m := discord.Message{
		Text: chat.Lines(s.progress(), problem, s.hint(), chat.Small(chat.Joined(" · ", about(s.Puzzle.Puzzle, s.Post), s.unrated(), soFar))),
		Rows: chat.Rows(chat.TODO.Button("button.solve", discord.Primary, s.control(AskSolution, "")), hint, chat.Button("Give up", discord.Plain, s.control(GiveUp, ""))),
	}
	if len(choices) > 0 {
		m.Rows = append(chat.Rows(choices...), m.Rows...)
		return m
	}
	m.Rows = append(m.Rows, s.menus()...)
	return m
}

func (s solvingView) menus() []discord.Row {
	position := s.position()
	menus := s.Looks.MoveMenus(position, chat.OrderedMoves(position), s.From, s.control(PuzzlePiece, ""), func(row int) chat.Control {
		return s.control(PuzzleMove, strconv.Itoa(row))
	})
	menus[0].Menu.Placeholder = "Or pick a piece"
	for _, row := range menus[1:] {
		row.Menu.Placeholder = withoutSigns(row.Menu.Placeholder)
		for i, choice := range row.Menu.Choices {
			row.Menu.Choices[i].Label = withoutSigns(choice.Label)
		}
	}
	return menus
}

// progress says where the solver stands.
func (s solvingView) progress() string {
	solver := s.Puzzle.Solver()
	switch {
	case s.Step.Right > 0:
		right := fmt.Sprintf("✅ **%s** is right! %s replies **%s**.", s.back(2), solver.Other(), s.back(1))
		if s.Step.Wrong != chess.NoMove || s.Step.Unread != "" || s.Step.Diverged {
			return right
		}
		return right + " What now?"
	case s.Step.Wrong != chess.NoMove:
		return ""
	case s.Attempt.Played > 0:
		return fmt.Sprintf("🧩 **%s to move.** You found **%s**, and %s replied **%s**. What now?", solver, s.back(2), solver.Other(), s.back(1))
	default:
		return "🧩 " + task(s.Puzzle.Puzzle, s.Member.Settings)
	}
}

// problem says what was wrong with an answer, with buttons if it needs a choice.
func (s solvingView) problem() (string, []discord.Button) {
	notation := s.Member.Settings.Notation
	switch {
	case s.Stale:
		return "That answer was for an earlier board, so I left it. This is where you are.", nil
	case s.Early:
		return "You had no puzzle open, so I haven't played your move. If it was meant for this board, send it again.", nil
	case s.Resumed:
		return "You were halfway through this one. Finish it or give up, and the next will follow.", nil
	case s.Step.Diverged:
		return "The rest of your line doesn't fit that reply, so I stopped here. What now?", nil
	case s.Step.Wrong != chess.NoMove:
		wrong := fmt.Sprintf("❌ **%s** isn't the move. Have another go as %s.", notation.SAN(s.position(), s.Step.Wrong), s.Puzzle.Solver())
		if s.Scored {
			wrong = chat.Lines(wrong, s.newRating())
		}
		return wrong, nil
	case s.Step.Unread == "":
		return "", nil
	}
	r := puzzle.Read(s.position(), s.Step.Unread, notation)
	if r.Verdict != typed.Ask {
		return chat.Joined(" ", "⚠️", r.Reason.String(), "That doesn't count as a try."), nil
	}
	var buttons []discord.Button
	for _, m := range r.Choices[:min(len(r.Choices), maxPuzzleChoices)] {
		buttons = append(buttons, chat.Button(s.label(m), discord.Success, s.control(PuzzleMove, m.String())))
	}
	return chat.Joined(" ", "❓", r.Reason.String(), r.Question.String()), buttons
}

func (s solvingView) hint() string {
	wanted := s.Puzzle.Wanted(s.Attempt.Attempt)
	switch s.Attempt.Hint {
	case puzzle.PieceHint:
		return fmt.Sprintf("💡 Move your %s on %s.", s.position().Board().At(wanted.From()).Role, wanted.From())
	case puzzle.MoveHint:
		return fmt.Sprintf("💡 Play **%s**: %s.", s.Member.Settings.Notation.SAN(s.position(), wanted), typed.Describe(s.position(), wanted))
	default:
		return ""
	}
}

// PuzzleMoveChoices offers the legal moves that fit what has been typed, for autocomplete.
func PuzzleMoveChoices(solving solving, partial string) (choices []discord.Choice) {
	s := solvingView{solving: solving}
	for _, m := range typed.Complete(s.position(), withoutSigns(partial), typed.Options{Explicit: true, Notation: s.Member.Settings.Notation}) {
		choices = append(choices, discord.Choice{Label: s.label(m), Value: m.String()})
	}
	return choices
}

package puzzles

import (
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

// maxChoices leaves a row of a message for the usual buttons.
const maxChoices = 20

// view is a member's private view of a puzzle.
type view struct {
	solving
	chat.Looks
	now time.Time
	// from is the piece picked in the move menu, or NoSquare.
	from chess.Square
	// note says why the board is not what the member expected, if it is not.
	note i18n.ID
}

func (f *feature) view(c *chat.Call, s solving) view {
	return view{solving: s, Looks: f.Looks(c.Voice, s.Member.Settings), now: f.Now(c.Guild).At, from: chess.NoSquare}
}

func (v view) noting(applies bool, note i18n.ID) view {
	if applies {
		v.note = note
	}
	return v
}

// show answers with the puzzle as far as the member has got, unless there was an error on the way to it.
func (v view) show(err error) (chat.Answer, error) {
	if err != nil {
		return nil, err
	}
	message := v.unsolved
	if v.Attempt.Over() {
		message = v.finished
	}
	return chat.FollowOn(withBoard(v.Looks, message(), v.Puzzle.Puzzle, v.Attempt.Attempt))
}

// withBoard attaches a puzzle's board from the solver's side.
func withBoard(l chat.Looks, m discord.Message, p puzzle.Puzzle, a puzzle.Attempt) (discord.Message, error) {
	diagram := render.Of(p.At(a))
	diagram.Bottom = p.Solver()
	return l.Picture(m, diagram)
}

// task sets a puzzle. It is the same for a mate in one as for a long line.
func task(l chat.Looks, p puzzle.Puzzle) string {
	if p.Setup == chess.NoMove {
		return l.T("puzzles.task", "Side", l.Color(p.Solver()))
	}
	return l.T("puzzles.task-after", "Side", l.Color(p.Solver()), "Other", l.Color(p.Before.Turn()), "Move", l.Notation.SAN(p.Before, p.Setup))
}

// about names and rates a puzzle. A member's has no rating, which would only tell how long
// it is. An open daily one has no ID, by which its solution could be looked up.
func about(v chat.Voice, p puzzle.Puzzle, post storage.PuzzlePost) string {
	named := v.T("puzzles.about.id", "ID", string(p.ID))
	if post.Day != 0 && !post.Closed {
		named = v.T("puzzles.about.today")
	}
	switch {
	case post.Version != 0 && post.Day == 0:
		return named
	case p.Estimated:
		return named + " · " + v.T("puzzles.about.estimate", "Rating", strconv.Itoa((p.Rating+25)/50*50))
	default:
		return named + " · " + v.T("puzzles.about.rating", "Rating", strconv.Itoa(p.Rating))
	}
}

func (v view) position() chess.Position {
	position, _ := v.Puzzle.At(v.Attempt.Attempt)
	return position
}

// withoutSigns drops the signs of check and mate, by which a list of moves would tell the answer.
var withoutSigns = strings.NewReplacer("+", "", "#", "").Replace

func (v view) label(m chess.Move) string { return withoutSigns(v.MoveLabel(v.position(), m)) }

// back writes the move that is so many plies from the end of those on the board.
func (v view) back(plies int) string {
	moves, position := v.Puzzle.Moves(v.Attempt.Attempt), v.Puzzle.Position()
	for _, m := range moves[:len(moves)-plies] {
		position, _ = position.Play(m)
	}
	return v.Notation.SAN(position, moves[len(moves)-plies])
}

func (v view) line() string {
	return v.Numbered(v.Puzzle.Position(), v.Puzzle.Moves(v.Attempt.Attempt)...)
}

func (v view) unsolved() discord.Message {
	hint := v.Button("button.hint", discord.Plain, v.control(askHint, ""))
	if v.Attempt.Hint != puzzle.NoHint {
		hint.Label, hint.Disabled = v.T("puzzles.button.show-move"), v.Attempt.Hint == puzzle.MoveHint
	}
	problem, choices := v.problem()
	footer := chat.Joined(" · ", about(v.Voice, v.Puzzle.Puzzle, v.Post), v.unrated())
	if v.Attempt.Played > 2 {
		footer += " · " + v.T("puzzles.so-far", "Line", v.line())
	}
	rows := append(chat.Rows(choices...), chat.Rows(
		v.Button("button.solve", discord.Primary, v.control(askSolution, "")), hint,
		v.Button("puzzles.button.give-up", discord.Plain, v.control(giveUp, "")))...)
	if len(choices) == 0 {
		rows = append(rows, v.menus()...)
	}
	return discord.Message{Text: chat.Lines(v.progress(), problem, v.hint(), chat.Small(footer)), Rows: rows}
}

func (v view) menus() []discord.Row {
	position := v.position()
	menus := v.MoveMenus(position, chat.OrderedMoves(position), v.from, v.control(pickPiece, ""), func(row int) chat.Control {
		return v.control(pickMove, strconv.Itoa(row))
	})
	menus[0].Menu.Placeholder = v.T("puzzles.pick-piece")
	for _, row := range menus[1:] {
		row.Menu.Placeholder = withoutSigns(row.Menu.Placeholder)
		for i, choice := range row.Menu.Choices {
			row.Menu.Choices[i].Label = withoutSigns(choice.Label)
		}
	}
	return menus
}

// progress says where the solver stands.
func (v view) progress() string {
	solver, other := v.Color(v.Puzzle.Solver()), v.Color(v.Puzzle.Solver().Other())
	switch {
	case v.Step.Right > 0:
		right := v.T("puzzles.right", "Move", v.back(2), "Other", other, "Reply", v.back(1))
		if v.Step.Wrong != chess.NoMove || v.Step.Unread != "" || v.Step.Diverged {
			return right
		}
		return right + " " + v.T("puzzles.what-now")
	case v.Step.Wrong != chess.NoMove:
		return ""
	case v.Attempt.Played > 0:
		return v.T("puzzles.halfway", "Side", solver, "Move", v.back(2), "Other", other, "Reply", v.back(1))
	default:
		return "🧩 " + task(v.Looks, v.Puzzle.Puzzle)
	}
}

// problem says what was wrong with an answer, with buttons if it needs a choice.
func (v view) problem() (_ string, choices []discord.Button) {
	switch {
	case v.note != "":
		return v.T(v.note), nil
	case v.Step.Diverged:
		return v.T("puzzles.diverged"), nil
	case v.Step.Wrong != chess.NoMove:
		wrong := v.T("puzzles.wrong", "Move", v.Notation.SAN(v.position(), v.Step.Wrong), "Side", v.Color(v.Puzzle.Solver()))
		return chat.Lines(wrong, v.newRating()), nil
	case v.Step.Unread == "":
		return "", nil
	}
	r := puzzle.Read(v.position(), v.Step.Unread, v.Notation)
	if r.Verdict != typed.Ask {
		return chat.Joined(" ", "⚠️", v.Reason(r), v.T("puzzles.no-try")), nil
	}
	for _, m := range r.Choices[:min(len(r.Choices), maxChoices)] {
		choices = append(choices, chat.Button(v.label(m), discord.Success, v.control(pickMove, m.String())))
	}
	return chat.Joined(" ", "❓", v.Reason(r)), choices
}

func (v view) hint() string {
	position, wanted := v.position(), v.Puzzle.Wanted(v.Attempt.Attempt)
	switch v.Attempt.Hint {
	case puzzle.PieceHint:
		role := position.Board().At(wanted.From()).Role
		return v.T("puzzles.hint.piece", "Piece", words.Role(v.Printer, role), "PieceKind", words.Kind(role), "Square", wanted.From().String())
	case puzzle.MoveHint:
		return v.T("puzzles.hint.move", "Move", v.Notation.SAN(position, wanted), "Description", v.Describe(position, wanted))
	default:
		return ""
	}
}

// unrated says why the attempt leaves the rating alone, if it does.
func (v view) unrated() string {
	switch {
	case v.Attempt.Gain != 0 || v.Scored:
		return ""
	case v.Puzzle.Unlisted:
		return v.T("puzzles.unrated.unlisted")
	case v.Attempt.Again:
		return v.T("puzzles.unrated.again")
	case v.Post.Closed:
		return v.T("puzzles.unrated.closed")
	case v.Attempt.Hinted:
		return v.T("puzzles.unrated.hinted")
	default:
		return ""
	}
}

// newRating is empty unless the last step moved the rating.
func (v view) newRating() string {
	if !v.Scored {
		return ""
	}
	return v.T("puzzles.new-rating", "Rating", chat.Points(v.Member.Puzzles.Rating, v.now), "Gain", chat.Gain(v.Attempt.Gain))
}

func (v view) finished() discord.Message {
	verdict, score := i18n.ID("puzzles.solved"), v.newRating()
	switch {
	case v.Attempt.GaveUp:
		verdict = "puzzles.given-up"
	case v.Step.Right == 0:
		verdict = "puzzles.solved-before"
	case v.position().Outcome().Ending == chess.Checkmate:
		verdict = "puzzles.mated"
	}
	if run := v.Member.Puzzles.Run; v.Scored && run > 2 {
		score += " · " + v.N("puzzles.run", run)
	}
	var themes []string
	for _, theme := range v.Puzzle.Themes {
		if theme.IsMotif() && theme != "mate" {
			themes = append(themes, themeName(v.Printer, theme))
		}
	}
	footer := chat.Joined(" · ", about(v.Voice, v.Puzzle.Puzzle, v.Post), strings.Join(themes, ", "), v.unrated())
	return discord.Message{
		Text: chat.Lines(v.T(verdict, "Line", v.line()), score, v.place(), chat.Small(footer)),
		Rows: chat.Rows(v.Button("puzzles.button.next", discord.Primary, chat.Control{Verb: nextPuzzle})),
	}
}

// place tells a solver of a posted puzzle where they came, or why they do not count.
func (v view) place() string {
	helped := v.Attempt.Solved() && v.Attempt.Shown && !v.Attempt.Counted && v.postIsOpen()
	switch {
	case helped && v.Post.Day != 0:
		return v.T("puzzles.place.helped-daily")
	case helped:
		return v.T("puzzles.place.helped")
	case !v.Counted:
		return ""
	}
	place := v.T("puzzles.place.number", "Number", strconv.Itoa(v.Post.Solvers))
	if v.Post.First.ID == v.Member.ID {
		place = v.T("puzzles.place.first")
	}
	if v.Post.Day != 0 {
		place += " " + v.N("puzzles.place.streak", v.Member.Puzzles.Streak.Length)
	}
	return place
}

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
	// picked is how far they are with picking a move.
	picked chat.Step
	// note says why the board is not what the member expected, if it is not.
	note i18n.ID
}

func (f *feature) view(c *chat.Call, s solving) view {
	return view{solving: s, Looks: f.Looks(c.Voice, s.Member.Settings), now: f.Now(c.Guild).At}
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
	if v.Attempt.Over() {
		return v.FollowOnWith(v.finished(), diagramOf(v.Puzzle.Puzzle, v.Attempt.Attempt))
	}
	return v.FollowOnWith(v.unsolved())
}

// diagramOf shows a puzzle from the solver's side.
func diagramOf(p puzzle.Puzzle, a puzzle.Attempt) render.Diagram {
	diagram := render.Of(p.At(a))
	diagram.Bottom = p.Solver()
	return diagram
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

func (v view) unsolved() (discord.Message, render.Diagram) {
	hint := v.Button("button.hint", discord.Plain, v.control(askHint, ""))
	if v.Attempt.Hint != puzzle.NoHint {
		hint.Label, hint.Disabled = v.T("puzzles.button.show-move"), v.Attempt.Hint == puzzle.MoveHint
	}
	problem, choices := v.problem()
	footer := chat.Joined(" · ", about(v.Voice, v.Puzzle.Puzzle, v.Post), v.unrated())
	if v.Attempt.Played > 2 {
		footer += " · " + v.T("puzzles.so-far", "Line", v.line())
	}
	picker := chat.Picker{
		Looks: v.Looks, Position: v.position(), Diagram: diagramOf(v.Puzzle.Puzzle, v.Attempt.Attempt), NoSigns: true, Control: v.stepControl,
		Own: []discord.Button{
			v.Button("button.solve", discord.Primary, v.control(askSolution, "")), hint,
			v.Button("puzzles.button.give-up", discord.Plain, v.control(giveUp, "")),
		},
	}
	at := picker.At(v.picked)
	if len(choices) > 0 {
		at.Rows = append(chat.Rows(choices...), chat.Rows(picker.Own...)...)
	}
	if at.From == chess.NoSquare {
		at.Prompt = "" // The task asks for a move already.
	}
	return discord.Message{Text: chat.Lines(v.progress(), problem, v.hint(), at.Prompt, chat.Small(footer)), Rows: at.Rows}, at.Diagram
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
	case v.Puzzle.Has(puzzle.MyGames) && len(v.Puzzle.Alternatives) > 0:
		return "🧩 " + task(v.Looks, v.Puzzle.Puzzle) + " " + v.T("puzzles.several-answers")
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

package puzzles

import (
	"context"
	"errors"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

// showSolving answers with the member's private board, after any change to how it is seen.
func (f *feature) showSolving(c *chat.Call, s solving, err error, adjust ...func(*solvingView)) (chat.Answer, error) {
	if err != nil {
		return nil, err
	}
	seen := solvingView{solving: s, Looks: chat.Looks{Voice: chat.TODO, Settings: s.Member.Settings, Pieces: f.Pieces}, Now: f.Now(c.Guild).At, From: chess.NoSquare}
	for _, change := range adjust {
		change(&seen)
	}
	return chat.FollowOn(Solve(seen))
}

func (f *feature) nextPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	// An ID may be pasted with its marks, or as the end of a link.
	if id := strings.Trim(c.Text("id"), "`#/ "); id != "" {
		s, err := f.OpenPuzzle(ctx, c.Request, puzzle.ID(id[strings.LastIndex(id, "/")+1:]), true)
		return f.showSolving(c, s, err)
	}
	text, difficulty := strings.TrimSpace(c.Text("theme")), puzzle.Difficulty(c.Text("difficulty"))
	switch {
	case text == "" && difficulty == "":
		return f.resumeOrPick(ctx, c, "", "")
	case text == "":
		return f.pickPuzzle(ctx, c, "", difficulty)
	}
	// An imported puzzle may have any word as a theme, so the text is first taken as it is.
	theme := ParseTheme(text)
	stocked, err := f.HasTheme(ctx, c.Request, theme)
	if meant, found := ThemeMeant(text); found && !stocked && err == nil {
		theme = meant
		stocked, err = f.HasTheme(ctx, c.Request, theme)
	}
	if err != nil || !stocked && theme != puzzle.MyGames {
		return chat.Reply(NoSuchTheme(theme), err)
	}
	return f.pickPuzzle(ctx, c, theme, difficulty)
}

// resumeOrPick first brings back a puzzle that is half done.
func (f *feature) resumeOrPick(ctx context.Context, c *chat.Call, theme puzzle.Theme, difficulty puzzle.Difficulty) (chat.Answer, error) {
	s, found, err := f.HalfDone(ctx, c.Request)
	if err != nil {
		return nil, err
	}
	if !found {
		return f.pickPuzzle(ctx, c, theme, difficulty)
	}
	s, err = f.OpenPuzzle(ctx, c.Request, s.Puzzle.ID, false)
	return f.showSolving(c, s, err, func(s *solvingView) { s.Resumed = true })
}

// anotherPuzzle goes on with what the member last asked for, unless the button names a theme.
func (f *feature) anotherPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if c.Control.Game != 0 {
		return nil, chat.ErrUnknown
	}
	m, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	switch {
	case c.Control == AnyPuzzle:
		return f.resumeOrPick(ctx, c, "", "")
	case c.Control.Detail == "":
		return f.resumeOrPick(ctx, c, m.Puzzles.Theme, m.Puzzles.Difficulty)
	case c.Control.Detail == string(puzzle.MyGames):
		c.OnPrivate = false // The review that the button is under stays.
	}
	return f.pickPuzzle(ctx, c, puzzle.ParseTheme(c.Control.Detail), m.Puzzles.Difficulty)
}

func (f *feature) pickPuzzle(ctx context.Context, c *chat.Call, theme puzzle.Theme, difficulty puzzle.Difficulty) (chat.Answer, error) {
	s, err := f.NextPuzzle(ctx, c.Request, theme, difficulty)
	if errors.Is(err, ErrNoPuzzlesLeft) {
		return chat.Reply(NoPuzzleLeft(theme))
	}
	return f.showSolving(c, s, err)
}

func (f *feature) openPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, _ := Puzzle(c.Control)
	s, err := f.OpenPuzzle(ctx, c.Request, id, false)
	return f.showSolving(c, s, err)
}

// askSolution opens the text box, unless the board above the button is not where the member stands.
func (f *feature) askSolution(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, _ := Puzzle(c.Control)
	s, err := f.solvingOf(ctx, c.Request, id)
	if err != nil || s.Attempt.Over() || !fits(c, s) {
		return f.openPuzzle(ctx, c)
	}
	return func(ctx context.Context, c *chat.Call) error {
		err := c.OpenForm(ctx, SolutionForm(s))
		if !errors.Is(err, discord.ErrRejected) {
			return err
		}
		show, err := f.openPuzzle(ctx, c)
		if err != nil {
			return err
		}
		return show(ctx, c)
	}, nil
}

// fits reports whether the call's control was made for the position that the member has reached.
func fits(c *chat.Call, s solving) bool { return int(c.Control.Serial) == s.Attempt.Played }

func (f *feature) puzzlePiece(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, _ := Puzzle(c.Control)
	s, err := f.solvingOf(ctx, c.Request, id)
	return f.showSolving(c, s, err, func(seen *solvingView) {
		if from, err := chess.ParseSquare(c.Picked()); err == nil && fits(c, s) {
			seen.From = from
		}
	})
}

func (f *feature) solveCommand(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	text, _ := chat.TODO.WithoutLabel(c.Text("move"))
	if text == "" {
		s, err := f.OpenPuzzle(ctx, c.Request, "", false)
		return f.showSolving(c, s, err)
	}
	s, err := f.Solve(ctx, c.Request, c.User.Name, "", func(s solving) puzzle.Step { return answerOf(s, text) })
	return f.showSolving(c, s, err, func(s *solvingView) { s.Early = s.Offered })
}

// answerControl takes the text box, the move menu, or a button that settles a question.
func (f *feature) answerControl(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	id, text := Puzzle(c.Control)
	if len(c.Values) > 0 {
		text = c.Picked()
	}
	var stale bool
	s, err := f.Solve(ctx, c.Request, c.User.Name, id, func(s solving) puzzle.Step {
		if stale = !fits(c, s); stale {
			return puzzle.Step{Attempt: s.Attempt.Attempt}
		}
		return answerOf(s, text)
	})
	return f.showSolving(c, s, err, func(s *solvingView) { s.Stale = stale })
}

func answerOf(s solving, text string) puzzle.Step {
	return s.Puzzle.Answer(s.Attempt.Attempt, text, s.Member.Settings.Notation)
}

func (f *feature) puzzleAction(act func(puzzle.Attempt) puzzle.Attempt) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		id, _ := Puzzle(c.Control)
		s, err := f.Solve(ctx, c.Request, c.User.Name, id, func(s solving) puzzle.Step {
			return puzzle.Step{Attempt: act(s.Attempt.Attempt)}
		})
		return f.showSolving(c, s, err)
	}
}

func (f *feature) suggestPuzzleMoves(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	s, err := f.solvingOf(ctx, c.Request, "")
	if err != nil {
		return nil, err
	}
	return PuzzleMoveChoices(s, c.Text("move")), nil
}

func suggestThemes(_ context.Context, c *chat.Call) ([]discord.Choice, error) {
	return ThemeChoices(c.Text("theme")), nil
}

func (f *feature) puzzleStats(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	m, err := f.Store.Member(ctx, c.Guild, who.ID)
	if err != nil {
		return nil, err
	}
	streak, err := f.DailyStreak(ctx, m)
	return chat.Reply(PuzzleStats(who, m.Puzzles, streak, f.Now(c.Guild).At), err)
}

// InPuzzleChannels counts the daily puzzle's channel among them.
func (f *feature) InPuzzleChannels(run chat.Handler) chat.Handler {
	return f.Guarded(run, func(c *chat.Call) error {
		if daily := c.Server.Daily.Channel; daily != 0 && c.IsIn(daily) {
			return nil
		}
		return c.Within(c.Server.Club.PuzzleChannels, "puzzles.elsewhere")
	})
}

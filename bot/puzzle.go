package bot

import (
	"context"
	"errors"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

func (b *shardBot) puzzleRoutes(r *routes) {
	r.add(command{name: "puzzle", description: "Solve, post and import puzzles", subcommands: []command{
		{name: "next", description: "Get a new puzzle at your level, in private", run: b.inPuzzleChannels(b.nextPuzzle), options: []option{
			textOption("theme", "Such as mate in 2, fork, endgame or my-games", 40).suggesting(suggestThemes),
			choiceOption("difficulty", "Compared with your puzzle rating",
				string(puzzle.Easiest), string(puzzle.Easier), string(puzzle.Normal), string(puzzle.Harder), string(puzzle.Hardest)),
			textOption("id", "One puzzle, by the ID under its board", 100),
		}},
		{name: "solve", description: "Answer the puzzle that you have open, or see it again", run: b.solveCommand, options: []option{
			textOption("move", "Your move, or the whole line", view.MaxAnswer).suggesting(b.suggestPuzzleMoves),
		}},
		{name: "daily", description: "Show today's puzzle here", run: b.inPuzzleChannels(b.dailyPuzzle), public: true},
		{name: "post", description: "Set the channel a puzzle of your own", run: b.unlessBarred(b.inPuzzleChannels(b.postPuzzle)), options: []option{
			textOption("fen", "The position, with the solver to move", maxFENOption).required(),
			textOption("solution", "Both sides' moves, such as Qxh7+ Kxh7 Rh3#. Nobody else sees it", view.MaxAnswer).required(),
		}},
		{name: "import", description: "Add puzzles to this server. Needs Manage Server", run: adminsOnly(b.importPuzzles), options: []option{
			kindOption(discord.FileOption, "file", "Lichess CSV, PGN with FEN tags, or EPD").required(),
			encodingOption(),
		}},
		{name: "stats", description: "See a puzzle rating, streaks, and strong and weak themes", run: b.puzzleStats, options: []option{
			memberOption("member", "Whose, if not yours"),
		}},
	}})
	r.byVerb[view.NextPuzzle] = b.anotherPuzzle
	r.byVerb[view.AskSolution] = b.askSolution
	r.byVerb[view.OpenPuzzle] = b.openPuzzle
	r.byVerb[view.PuzzlePiece] = b.puzzlePiece
	r.byVerb[view.AnswerPuzzle] = b.answerControl
	r.byVerb[view.PuzzleMove] = b.answerControl
	r.byVerb[view.AskHint] = b.puzzleAction(puzzle.Attempt.WithHint)
	r.byVerb[view.GiveUp] = b.puzzleAction(puzzle.Attempt.GivenUp)
}

// showSolving answers with the member's private board, after any change to how it is seen.
func (b *shardBot) showSolving(c *call, s host.Solving, err error, adjust ...func(*view.Solving)) (answer, error) {
	if err != nil {
		return nil, err
	}
	seen := view.Solving{Solving: s, Looks: view.Looks{Settings: s.Member.Settings, Pieces: b.pieces}, Now: b.host.Now(c.Guild).At, From: chess.NoSquare}
	for _, change := range adjust {
		change(&seen)
	}
	return followOn(view.Solve(seen))
}

func (b *shardBot) nextPuzzle(ctx context.Context, c *call) (answer, error) {
	// An ID may be pasted with its marks, or as the end of a link.
	if id := strings.Trim(c.Text("id"), "`#/ "); id != "" {
		s, err := b.host.OpenPuzzle(ctx, c.request, puzzle.ID(id[strings.LastIndex(id, "/")+1:]), true)
		return b.showSolving(c, s, err)
	}
	text, difficulty := strings.TrimSpace(c.Text("theme")), puzzle.Difficulty(c.Text("difficulty"))
	switch {
	case text == "" && difficulty == "":
		return b.resumeOrPick(ctx, c, "", "")
	case text == "":
		return b.pickPuzzle(ctx, c, "", difficulty)
	}
	// An imported puzzle may have any word as a theme, so the text is first taken as it is.
	theme := view.ParseTheme(text)
	stocked, err := b.host.HasTheme(ctx, c.request, theme)
	if meant, found := view.ThemeMeant(text); found && !stocked && err == nil {
		theme = meant
		stocked, err = b.host.HasTheme(ctx, c.request, theme)
	}
	if err != nil || !stocked && theme != puzzle.MyGames {
		return reply(view.NoSuchTheme(theme), err)
	}
	return b.pickPuzzle(ctx, c, theme, difficulty)
}

// resumeOrPick first brings back a puzzle that is half done.
func (b *shardBot) resumeOrPick(ctx context.Context, c *call, theme puzzle.Theme, difficulty puzzle.Difficulty) (answer, error) {
	s, found, err := b.host.HalfDone(ctx, c.request)
	if err != nil {
		return nil, err
	}
	if !found {
		return b.pickPuzzle(ctx, c, theme, difficulty)
	}
	s, err = b.host.OpenPuzzle(ctx, c.request, s.Puzzle.ID, false)
	return b.showSolving(c, s, err, func(s *view.Solving) { s.Resumed = true })
}

// anotherPuzzle goes on with what the member last asked for, unless the button names a theme.
func (b *shardBot) anotherPuzzle(ctx context.Context, c *call) (answer, error) {
	if c.control.Game != 0 {
		return reply(view.Unknown())
	}
	m, err := b.host.Member(ctx, c.Guild, c.User.ID)
	if err != nil {
		return nil, err
	}
	switch {
	case c.control == view.AnyPuzzle:
		return b.resumeOrPick(ctx, c, "", "")
	case c.control.Detail == "":
		return b.resumeOrPick(ctx, c, m.Puzzles.Theme, m.Puzzles.Difficulty)
	case c.control.Detail == string(puzzle.MyGames):
		c.OnPrivate = false // The review that the button is under stays.
	}
	return b.pickPuzzle(ctx, c, puzzle.ParseTheme(c.control.Detail), m.Puzzles.Difficulty)
}

func (b *shardBot) pickPuzzle(ctx context.Context, c *call, theme puzzle.Theme, difficulty puzzle.Difficulty) (answer, error) {
	s, err := b.host.NextPuzzle(ctx, c.request, theme, difficulty)
	if errors.Is(err, host.ErrNoPuzzlesLeft) {
		return reply(view.NoPuzzleLeft(theme))
	}
	return b.showSolving(c, s, err)
}

func (b *shardBot) openPuzzle(ctx context.Context, c *call) (answer, error) {
	id, _ := c.control.Puzzle()
	s, err := b.host.OpenPuzzle(ctx, c.request, id, false)
	return b.showSolving(c, s, err)
}

// askSolution opens the text box, unless the board above the button is not where the member stands.
func (b *shardBot) askSolution(ctx context.Context, c *call) (answer, error) {
	id, _ := c.control.Puzzle()
	s, err := b.host.Solving(ctx, c.request, id)
	if err != nil || s.Attempt.Over() || !c.fits(s) {
		return b.openPuzzle(ctx, c)
	}
	return func(ctx context.Context, c *call) error {
		err := c.OpenForm(ctx, view.SolutionForm(s))
		if !errors.Is(err, discord.ErrRejected) {
			return err
		}
		show, err := b.openPuzzle(ctx, c)
		if err != nil {
			return err
		}
		return show(ctx, c)
	}, nil
}

// fits reports whether the call's control was made for the position that the member has reached.
func (c *call) fits(s host.Solving) bool { return int(c.control.Serial) == s.Attempt.Played }

func (b *shardBot) puzzlePiece(ctx context.Context, c *call) (answer, error) {
	id, _ := c.control.Puzzle()
	s, err := b.host.Solving(ctx, c.request, id)
	return b.showSolving(c, s, err, func(seen *view.Solving) {
		if from, err := chess.ParseSquare(c.picked()); err == nil && c.fits(s) {
			seen.From = from
		}
	})
}

func (b *shardBot) solveCommand(ctx context.Context, c *call) (answer, error) {
	text, _ := view.WithoutLabel(c.Text("move"))
	if text == "" {
		s, err := b.host.OpenPuzzle(ctx, c.request, "", false)
		return b.showSolving(c, s, err)
	}
	s, err := b.host.Solve(ctx, c.request, c.User.Name, "", func(s host.Solving) puzzle.Step { return answerOf(s, text) })
	return b.showSolving(c, s, err, func(s *view.Solving) { s.Early = s.Offered })
}

// answerControl takes the text box, the move menu, or a button that settles a question.
func (b *shardBot) answerControl(ctx context.Context, c *call) (answer, error) {
	id, text := c.control.Puzzle()
	if len(c.Values) > 0 {
		text = c.picked()
	}
	var stale bool
	s, err := b.host.Solve(ctx, c.request, c.User.Name, id, func(s host.Solving) puzzle.Step {
		if stale = !c.fits(s); stale {
			return puzzle.Step{Attempt: s.Attempt.Attempt}
		}
		return answerOf(s, text)
	})
	return b.showSolving(c, s, err, func(s *view.Solving) { s.Stale = stale })
}

func answerOf(s host.Solving, text string) puzzle.Step {
	return s.Puzzle.Answer(s.Attempt.Attempt, text, s.Member.Settings.Notation)
}

func (b *shardBot) puzzleAction(act func(puzzle.Attempt) puzzle.Attempt) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		id, _ := c.control.Puzzle()
		s, err := b.host.Solve(ctx, c.request, c.User.Name, id, func(s host.Solving) puzzle.Step {
			return puzzle.Step{Attempt: act(s.Attempt.Attempt)}
		})
		return b.showSolving(c, s, err)
	}
}

func (b *shardBot) suggestPuzzleMoves(ctx context.Context, c *call) ([]discord.Choice, error) {
	s, err := b.host.Solving(ctx, c.request, "")
	if err != nil {
		return nil, err
	}
	return view.PuzzleMoveChoices(s, c.Text("move")), nil
}

func suggestThemes(_ context.Context, c *call) ([]discord.Choice, error) {
	return view.ThemeChoices(c.Text("theme")), nil
}

func (b *shardBot) puzzleStats(ctx context.Context, c *call) (answer, error) {
	who := c.subject()
	m, err := b.host.Member(ctx, c.Guild, who.ID)
	if err != nil {
		return nil, err
	}
	streak, err := b.host.DailyStreak(ctx, m)
	return reply(view.PuzzleStats(who, m.Puzzles, streak, b.host.Now(c.Guild).At), err)
}

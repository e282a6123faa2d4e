package puzzles

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const standoutThemes = 3

// task sets a puzzle. It is the same for a mate in one as for a long line.
func task(p puzzle.Puzzle, settings storage.Settings) string {
	var setup string
	if p.Setup != chess.NoMove {
		setup = fmt.Sprintf("%s has just played **%s**.", p.Before.Turn(), settings.Notation.SAN(p.Before, p.Setup))
	}
	return chat.Joined(" ", fmt.Sprintf("**%s to move.**", p.Solver()), setup, "Find the best move.")
}

// about names and rates a puzzle. A member's has no rating, which would only tell how long
// it is. An open daily one has no ID, by which its solution could be looked up.
func about(p puzzle.Puzzle, post storage.PuzzlePost) string {
	named := "Puzzle `" + string(p.ID) + "`"
	if post.Day != 0 && !post.Closed {
		named = "Today's puzzle"
	}
	switch {
	case post.Version != 0 && post.Day == 0:
		return named
	case p.Estimated:
		return fmt.Sprintf("%s · rating about %d (estimated)", named, (p.Rating+25)/50*50)
	default:
		return fmt.Sprintf("%s · rating %d", named, p.Rating)
	}
}

func solution(p puzzle.Puzzle, settings storage.Settings) string {
	return chat.Looks{Voice: chat.TODO, Settings: settings}.Numbered(p.Position(), p.Solution...)
}

// PuzzlePost is a puzzle's public message, which pings a role unless that is zero. It
// holds nothing of the solution until the post is closed.
func PuzzlePost(p Posting, role ids.Role, l chat.Looks) (discord.Message, error) {
	everyone := l.Settings
	var m discord.Message
	title, tally, reveal := "**A puzzle from "+chat.TODO.Name(p.Author)+"**", "Nobody has solved it yet.", "answers are private"
	if p.Day != 0 {
		title, reveal = "**Daily puzzle** · "+p.Day.Date().Format("Monday 2 January"), reveal+" · the solution follows "+chat.Countdown(p.Closes())
	}
	if role != 0 {
		title, m.PingRoles = title+" · "+chat.MentionRole(role), []ids.Role{role}
	}
	switch {
	case p.Solvers == 1 && p.First.ID == 0:
		tally = "✅ Solved by 1 member."
	case p.Solvers == 1:
		tally = "✅ Solved by " + chat.TODO.Name(p.First) + "."
	case p.Solvers > 1:
		tally = fmt.Sprintf("✅ Solved by %d members. 🥇 %s was first.", p.Solvers, chat.TODO.Name(p.First))
	case p.Closed:
		tally = "Nobody solved it."
	}
	if p.Closed {
		tally, reveal = chat.Lines(tally, "Solution: ||"+solution(p.Puzzle, everyone)+"||"), ""
	} else if len(p.Previous.Solution) > 0 {
		tally = chat.Lines(tally, "The last one's solution: ||"+solution(p.Previous, everyone)+"||")
	}
	m.Text = chat.Lines("🧩 "+title, task(p.Puzzle, everyone), tally, chat.Small(chat.Joined(" · ", about(p.Puzzle, p.PuzzlePost), reveal)))
	m.Rows = chat.Rows(chat.TODO.Button("button.solve", discord.Primary, PostControl(p.Puzzle.ID)), chat.Button("Pick a move", discord.Plain, chat.Control{Verb: OpenPuzzle, Detail: string(p.Puzzle.ID)}))
	return withPuzzle(m, p.Puzzle, puzzle.Attempt{}, l)
}

// PostControl is the control by which a message is known as a puzzle's post.
func PostControl(id puzzle.ID) chat.Control {
	return chat.Control{Verb: AskSolution, Detail: string(id)}
}

// PuzzlePosted tells the author, and only them, how their solution was read.
func PuzzlePosted(p puzzle.Puzzle, settings storage.Settings) discord.Message {
	return chat.Say("Your puzzle is posted. Only you can see its solution: **%s**\n%s", solution(p, settings),
		chat.Small("Solvers have to find these moves, though any checkmate counts."))
}

// BadSolution says where a member's line goes wrong.
func BadSolution(start chess.Position, bad *puzzle.LineError, settings storage.Settings) discord.Message {
	s, r := chat.Looks{Voice: chat.TODO, Settings: settings}, bad.Reading
	where := fmt.Sprintf("Nothing was posted. %s's move “%s”", bad.Position.Turn(), chat.Escape(discord.Clip(bad.Text, 40)))
	if len(bad.Before) > 0 {
		where += " after " + s.Numbered(start, bad.Before...)
	}
	switch after, _ := bad.Position.Play(r.Move); {
	case bad.Position.Outcome().Ending == chess.Checkmate:
		return chat.Say("%s comes after checkmate. End the line there.", where)
	case r.Verdict == typed.Play && after.InCheck():
		return chat.Say("%s isn't checkmate: %s can answer **%s**.", where, after.Turn(), settings.Notation.SAN(after, chat.OrderedMoves(after)[0]))
	case r.Verdict == typed.Play:
		return chat.Say("%s isn't checkmate, or even check. Look at the line again.", where)
	case r.Verdict == typed.Ask:
		var spellings []string
		for _, m := range r.Choices {
			spellings = append(spellings, "`"+settings.Notation.SAN(bad.Position, m)+"`")
		}
		return chat.Say("%s isn't clear. Write %s.", where, chat.List(spellings, "or"))
	default:
		return chat.Say("%s doesn't work.\n> %s", where, r.Reason)
	}
}

// UnfitSolution refuses a legal line that does not end with a move of the solver's, or is too long.
func UnfitSolution(start chess.Position, plies int) discord.Message {
	if plies > puzzle.MaxPlies {
		return chat.Say("Nothing was posted. A solution can have up to %d moves by each side.", puzzle.MaxPlies/2)
	}
	return chat.Say("Nothing was posted. The FEN has %s to move, so the solution has to begin and end with a move of %[1]s's, with the replies between.", start.Turn())
}

// NoPuzzleLeft says that a member has seen all that there is, of a theme or at all.
func NoPuzzleLeft(theme puzzle.Theme) discord.Message {
	if theme == "" {
		return chat.Say("You have seen every puzzle that I have! An admin can add more with `/puzzle import`.")
	}
	if theme == puzzle.MyGames {
		return orAnyPuzzle(chat.Say("I have no new puzzle from your games. Press **Review** after a game, and I'll keep any clear win that you missed."))
	}
	return orAnyPuzzle(chat.Say("I have no new puzzle for you with the theme “%s”. Try another from the list, or `/puzzle next` alone.", themeName(theme)))
}

// NoSuchTheme says that no puzzle has a theme, or that it is none at all.
func NoSuchTheme(theme puzzle.Theme) discord.Message {
	if !slices.Contains(puzzle.Themes(), theme) {
		return orAnyPuzzle(chat.Say("I don't know that theme. Pick one from the list that shows as you type, such as `fork` or `mate in 2`."))
	}
	return orAnyPuzzle(chat.Say("I have no puzzles with the theme “%s” yet. Try another, or ask an admin to add some with `/puzzle import`.", themeName(theme)))
}

func orAnyPuzzle(m discord.Message) discord.Message {
	m.Rows = chat.Rows(chat.Button("Any puzzle", discord.Primary, AnyPuzzle))
	return m
}

// StillHalfway says which puzzle `/puzzle solve` answers, after the daily one was shown.
func StillHalfway() discord.Message {
	return chat.Say("You are still halfway through another puzzle, and `/puzzle solve` goes on with that. For today's, use the buttons under it.")
}

// ThemeChoices offers the themes whose names hold what has been typed.
func ThemeChoices(partial string) (choices []discord.Choice) {
	word := strings.ToLower(string(puzzle.ParseTheme(partial)))
	meant, _ := ThemeMeant(partial)
	for _, theme := range puzzle.Themes() {
		if theme == meant || strings.Contains(strings.ToLower(string(theme)), word) {
			choices = append(choices, discord.Choice{Label: chat.Capitalised(themeName(theme)), Value: string(theme)})
		}
	}
	return choices
}

// PuzzleStats sums up a member's puzzles. streak is that of daily puzzles, as it stands today.
func PuzzleStats(who game.Player, s storage.Solver, streak int, now time.Time) discord.Message {
	m := discord.Message{Rows: chat.Rows(chat.Button("Next puzzle", discord.Primary, AnyPuzzle))}
	if s.Tried == 0 && s.Streak.Best == 0 {
		m.Text = chat.TODO.Name(who) + " has no rated puzzles yet. A first try without a hint counts."
		return m
	}
	var solved, daily, provisional string
	if s.Tried > 0 {
		solved = fmt.Sprintf("Solved at the first try: %d of %d · in a row: %d, best %d", s.Solved, s.Tried, s.Run, s.BestRun)
	}
	if s.Streak.Best > 0 {
		daily = fmt.Sprintf("🔥 Daily streak: %s, best %d", chat.Count(streak, "day"), s.Streak.Best)
	}
	if s.Rating.Provisional(now) {
		provisional = "The ? goes once a few more puzzles have settled the rating."
	}
	strong, weak := s.Standouts(standoutThemes)
	m.Text = chat.Lines(fmt.Sprintf("🧩 %s's puzzle rating: **%s**", chat.TODO.Name(who), chat.Points(s.Rating, now)), solved, daily,
		tallies("💪 Strong", strong), tallies("🎯 To practise", weak), chat.Small(provisional))
	if len(weak) > 0 {
		m.Rows[0].Buttons = append(m.Rows[0].Buttons, chat.Button("Practise "+themeName(weak[0].Theme), discord.Plain, chat.Control{Verb: NextPuzzle, Detail: string(weak[0].Theme)}))
	}
	return m
}

func tallies(heading string, themes []puzzle.ThemeTally) string {
	if len(themes) == 0 {
		return ""
	}
	var parts []string
	for _, t := range themes {
		parts = append(parts, fmt.Sprintf("%s (%d of %d)", themeName(t.Theme), t.Solved, t.Tried))
	}
	return heading + ": " + strings.Join(parts, ", ")
}

// themeName turns "backRankMate" into "back rank mate".
func themeName(theme puzzle.Theme) string {
	odd := map[puzzle.Theme]string{
		"attackingF2F7": "attacking f2 or f7", "xRayAttack": "x-ray attack", "superGM": "super GM",
		"underPromotion": "underpromotion", "mateIn5": "mate in 5 or more",
	}
	if name, is := odd[theme]; is {
		return name
	}
	var name strings.Builder
	for i, r := range theme {
		if i > 0 && !unicode.IsLower(r) {
			name.WriteByte(' ')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}

// ParseTheme reads a theme by the name that members see, or by its own.
func ParseTheme(text string) puzzle.Theme {
	for _, theme := range puzzle.Themes() {
		if strings.EqualFold(themeName(theme), text) {
			return theme
		}
	}
	return puzzle.ParseTheme(text)
}

// ThemeMeant returns the one named theme that text can mean, allowing for plurals, numbers
// in words, and the first words of a name alone.
func ThemeMeant(text string) (_ puzzle.Theme, found bool) {
	asked := themeStem(text)
	var begun []puzzle.Theme
	for _, theme := range puzzle.Themes() {
		if stem := themeStem(themeName(theme)); stem == asked {
			return theme, true
		} else if strings.HasPrefix(stem, asked) {
			begun = append(begun, theme)
		}
	}
	if len(begun) != 1 {
		return "", false
	}
	return begun[0], true
}

var themeSynonyms = strings.NewReplacer("checkmate", "mate", " one ", " 1 ", " two ", " 2 ", " three ", " 3 ", " four ", " 4 ", " five ", " 5 ", "ending", "endgame")

// themeStem returns the words of a theme in the singular, each between spaces.
func themeStem(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	return themeSynonyms.Replace(" " + strings.Join(words, " ") + " ")
}

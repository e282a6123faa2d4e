package puzzles

import (
	"fmt"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
)

// unrated says why the attempt leaves the rating alone, if it does.
func (s solvingView) unrated() string {
	switch {
	case s.Attempt.Gain != 0 || s.Scored:
		return ""
	case s.Puzzle.Unlisted:
		return "just for fun"
	case s.Attempt.Again:
		return "practice, as you have tried it before"
	case s.Post.Closed:
		return "practice, as its solution is out"
	case s.Attempt.Hinted:
		return "with a hint, your rating stays as it is"
	default:
		return ""
	}
}

func (s solvingView) newRating() string {
	return fmt.Sprintf("Your puzzle rating: **%s** (%s)", chat.Points(s.Member.Puzzles.Rating, s.Now), strings.Replace(fmt.Sprintf("%+d", s.Attempt.Gain), "-", "−", 1))
}

func (s solvingView) finished() discord.Message {
	var verdict, score string
	switch {
	case s.Attempt.GaveUp:
		verdict = "The solution is **" + s.line() + "**"
	case s.Step.Right == 0:
		verdict = "✅ You have solved this one: **" + s.line() + "**"
	case s.position().Outcome().Ending == chess.Checkmate:
		verdict = "🎉 Checkmate! You solved it: **" + s.line() + "**"
	default:
		verdict = "🎉 You solved it: **" + s.line() + "**"
	}
	if s.Scored {
		if score = s.newRating(); s.Member.Puzzles.Run > 2 {
			score += fmt.Sprintf(" · %d in a row", s.Member.Puzzles.Run)
		}
	}
	var themes []string
	for _, theme := range s.Puzzle.Themes {
		if theme.IsMotif() && theme != "mate" {
			themes = append(themes, themeName(theme))
		}
	}
	return discord.Message{
		Text: chat.Lines(verdict, score, s.place(), chat.Small(chat.Joined(" · ", about(s.Puzzle.Puzzle, s.Post), strings.Join(themes, ", "), s.unrated()))),
		Rows: chat.Rows(chat.Button("Next", discord.Primary, chat.Control{Verb: NextPuzzle})),
	}
}

// place tells a solver of a posted puzzle where they came, or why they do not count.
func (s solvingView) place() string {
	helped := s.Attempt.Solved() && s.Attempt.Shown && !s.Attempt.Counted && s.Post.Version != 0 && !s.Post.Closed
	switch {
	case helped && s.Post.Day != 0:
		return "You were shown a move, so this doesn't count on the post or for your daily streak."
	case helped:
		return "You were shown a move, so this doesn't count on the post."
	case !s.Counted:
		return ""
	}
	place := fmt.Sprintf("You are solver number %d.", s.Post.Solvers)
	if s.Post.First.ID == s.Member.ID {
		place = "🥇 You are the first to solve it!"
	}
	if s.Post.Day != 0 {
		place += " 🔥 Daily streak: " + chat.Count(s.Member.Puzzles.Streak.Length, "day") + "."
	}
	return place
}

package puzzles

import (
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
)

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

package puzzles

import (
	"unicode/utf8"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

const (
	// shownComments is how many comments one board has. The viewer has them all.
	shownComments = 3
	// boardText is what a board's words may take of a message, so that its caller can add some.
	boardText = chat.MaxText - 400
)

// quoted escapes an author's text, and cuts it so that it then has at most so many characters.
func quoted(text string, most int) string {
	for length := most; length > 0; length-- {
		if escaped := chat.Escape(discord.Clip(text, length)); utf8.RuneCountInString(escaped) <= most {
			return escaped
		}
	}
	return ""
}

func titleOf(p puzzle.Puzzle) string {
	if title := chat.Escape(p.Title); title != "" {
		return chat.Bold(title)
	}
	return ""
}

func promptOf(p puzzle.Puzzle) string {
	if prompt := chat.Escape(p.Prompt); prompt != "" {
		return "> " + prompt
	}
	return ""
}

// comments words those that have just been reached, in the room that some other text leaves.
func (b Board) comments(beside ...string) string {
	reached := b.Puzzle.Reached(b.Attempt, b.Step)
	if b.Attempt.GaveUp {
		reached = reached[:min(len(reached), shownComments)]
	}
	reached = reached[max(len(reached)-shownComments, 0):]
	room, played := boardText-utf8.RuneCountInString(chat.Lines(beside...)), len(b.Puzzle.Moves(b.Attempt))
	if b.Step.Wrong != chess.NoMove {
		played++
	}
	var lines []string
	for i, c := range reached {
		label := "💬 " + chat.Bold(movesFrom(b.Looks, b.Puzzle, c.After, min(len(c.After), played)-1)) + " "
		if text := quoted(c.Text, room/(len(reached)-i)-utf8.RuneCountInString(label)-1); text != "" {
			lines, room = append(lines, label+text), room-utf8.RuneCountInString(label+text)-1
		}
	}
	return chat.Lines(lines...)
}

// movesFrom numbers a line of a puzzle from a ply on.
func movesFrom(l chat.Looks, p puzzle.Puzzle, line []chess.Move, ply int) string {
	return l.Numbered(after(p, line[:ply]), line[ply:]...)
}

// after returns where some legal moves lead from the solver's position.
func after(p puzzle.Puzzle, moves []chess.Move) chess.Position {
	position := p.Position()
	for _, m := range moves {
		position, _ = position.Play(m)
	}
	return position
}

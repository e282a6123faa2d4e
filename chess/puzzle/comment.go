package puzzle

import (
	"slices"
	"unicode/utf8"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
)

// The limits of an author's words. Lengths are in characters.
const (
	MaxTitleLength = 100
	// MaxTextLength bounds the prompt, and each comment.
	MaxTextLength = 300
	MaxComments   = 64
)

// Comment is what the author says once some moves have been played.
type Comment struct {
	// After starts from the solver's position, and has at least one move. It may be a try that fails.
	After []chess.Move
	// Text is empty for a line that is only there to be stepped through afterwards.
	Text string
}

// Reached returns the comments that a step has brought to light, in order. For a step that did nothing,
// those are the ones on the last move and its reply. A wrong move, and the last of a puzzle, also bring
// the first comment on what would follow them, if they have none of their own.
func (p Puzzle) Reached(a Attempt, s Step) (reached []Comment) {
	moves := p.Moves(a)
	from := a.Played - 2*max(s.Right, 1)
	switch {
	case a.GaveUp:
		from = a.Played
	case a.Solved():
		from += 2
	case s.Wrong != chess.NoMove:
		from = a.Played - 2*s.Right
	}
	open := a.Over()
	if !open && s.Wrong != chess.NoMove {
		moves, open = append(moves, s.Wrong), true
	}
	for plies := max(from, 0) + 1; plies <= len(moves); plies++ {
		if c, found := p.firstComment(moves[:plies]); found && (len(c.After) == plies || open && plies == len(moves)) {
			reached = append(reached, c)
		}
	}
	return reached
}

// firstComment returns the comment that comes soonest after some moves, or with the last of them.
func (p Puzzle) firstComment(moves []chess.Move) (first Comment, found bool) {
	for _, c := range p.Comments {
		if c.Text != "" && begins(c.After, moves) && (!found || len(c.After) < len(first.After)) {
			first, found = c, true
		}
	}
	return first, found
}

func begins(line, with []chess.Move) bool {
	return len(line) >= len(with) && slices.Equal(line[:len(with)], with)
}

func (p Puzzle) validateWords() error {
	switch {
	case utf8.RuneCountInString(p.Title) > MaxTitleLength:
		return cause.New("puzzle.long-title Most", "the title is longer than %d characters", MaxTitleLength)
	case utf8.RuneCountInString(p.Prompt) > MaxTextLength:
		return cause.New("puzzle.long-prompt Most", "the prompt is longer than %d characters", MaxTextLength)
	case len(p.Comments) > MaxComments:
		return cause.New("puzzle.comments Most", "there are more than %d comments", MaxComments)
	}
	for _, c := range p.Comments {
		if utf8.RuneCountInString(c.Text) > MaxTextLength {
			return cause.New("puzzle.long-comment Most", "a comment is longer than %d characters", MaxTextLength)
		}
		if _, err := (Puzzle{Before: p.Position(), Solution: c.After}).Line(); err != nil || len(c.After) == 0 || len(c.After) > MaxPlies {
			return cause.New("puzzle.stray-comment Most", "a comment must follow 1 to %d legal half-moves", MaxPlies)
		}
	}
	return nil
}

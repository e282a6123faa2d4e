package puzzle

import (
	"slices"

	"pawnpost/chess"
)

// Attempt is how far someone has got with a puzzle. The zero value is its start.
type Attempt struct {
	// Played counts the plies of the solution that are on the board.
	Played int
	// Variation numbers the one that is being followed, from 1. Zero is the solution itself.
	Variation int
	// Last is the move that solved the puzzle, in coordinates. It need not be the solution's.
	Last string
	// Hint is the help given with the move that is wanted now.
	Hint   Hint
	GaveUp bool

	// Missed, Hinted and Shown say that there has been a wrong move, any hint,
	// and a move given away.
	Missed, Hinted, Shown bool
}

// Hint is how much of a move has been told.
type Hint uint8

// The hints, in the order in which they are given.
const (
	NoHint Hint = iota
	PieceHint
	MoveHint
)

// Solved reports whether the last move has been found.
func (a Attempt) Solved() bool { return a.Last != "" }

// Over reports whether there is nothing left to find.
func (a Attempt) Over() bool { return a.Solved() || a.GaveUp }

// HalfDone reports whether a move has been found, and more are left to find.
func (a Attempt) HalfDone() bool { return a.Played > 0 && !a.Over() }

// WithHint returns the attempt after one more hint.
func (a Attempt) WithHint() Attempt {
	if !a.Over() {
		a.Hint = min(a.Hint+1, MoveHint)
		a.Hinted, a.Shown = true, a.Shown || a.Hint == MoveHint
	}
	return a
}

// GivenUp returns the attempt after its solver has asked for the solution.
func (a Attempt) GivenUp() Attempt {
	if !a.Over() {
		a.GaveUp, a.Shown = true, true
	}
	return a
}

// followed returns the solution that an attempt is on.
func (p Puzzle) followed(a Attempt) []chess.Move {
	if a.Variation < 1 || a.Variation > len(p.Variations) {
		return p.Solution
	}
	return p.Variations[a.Variation-1]
}

// turnTo returns the attempt on a solution that goes on with a move, if there is one.
func (p Puzzle) turnTo(a Attempt, m chess.Move) (_ Attempt, found bool) {
	if m == p.Wanted(a) {
		return a, true
	}
	begun := append(p.Moves(a), m)
	for i, line := range p.Solutions() {
		if begins(line, begun) {
			a.Variation = i
			return a, true
		}
	}
	return a, false
}

// Moves returns the moves on the board since the solver's first position. After
// giving up, that is the whole solution.
func (p Puzzle) Moves(a Attempt) []chess.Move {
	line := p.followed(a)
	played := slices.Clip(line[:min(a.Played, len(line)-1)])
	switch {
	case a.GaveUp:
		return slices.Clip(line)
	case a.Solved():
		before, _ := p.At(Attempt{Played: a.Played, Variation: a.Variation})
		last, _ := before.ParseUCI(a.Last)
		return append(played, last)
	default:
		return played
	}
}

// At returns the position that an attempt has reached, and the move that led to it.
func (p Puzzle) At(a Attempt) (position chess.Position, last chess.Move) {
	position, last = p.Position(), p.Setup
	for _, move := range p.Moves(a) {
		if next, err := position.Play(move); err == nil {
			position, last = next, move
		}
	}
	return position, last
}

// Wanted returns the move that the solution goes on with.
func (p Puzzle) Wanted(a Attempt) chess.Move {
	line := p.followed(a)
	return line[min(a.Played, len(line)-1)]
}

// Step is what came of an answer.
type Step struct {
	Attempt
	// Right counts the right moves in it. Each has had its reply.
	Right int
	// Wrong is the legal move that it failed on, if any.
	Wrong chess.Move
	// Unread is text that is no one legal move in the position reached. It is no failure.
	Unread string
	// Diverged says that the rest of a line was left, as it reckoned with another reply.
	Diverged bool
}

// Try judges a move. Any checkmate is right. An illegal move changes nothing.
func (p Puzzle) Try(a Attempt, m chess.Move) Step {
	position, _ := p.At(a)
	after, err := position.Play(m)
	if a.Over() {
		return Step{Attempt: a}
	}
	a, wanted := p.turnTo(a, m)
	switch {
	case err != nil:
		return Step{Attempt: a, Unread: m.String()}
	case after.Outcome().Ending == chess.Checkmate, wanted && a.Played+1 >= len(p.followed(a)),
		!wanted && a.Played == 0 && slices.Contains(p.Alternatives, m):
		a.Last = m.String()
	case wanted:
		a.Played += 2
	default:
		a.Missed = true
		return Step{Attempt: a, Wrong: m}
	}
	a.Hint = NoHint
	return Step{Attempt: a, Right: 1}
}

package puzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// Read says what the text of one move means. Coordinates, which menus and
// autocomplete send, are taken as they are.
func Read(p chess.Position, text string, n typed.Notation) typed.Reading {
	if m, err := p.ParseUCI(text); err == nil {
		return typed.Reading{Verdict: typed.Play, Move: m}
	}
	return typed.Read(p, text, typed.Options{Explicit: true, Notation: n})
}

// split cuts a line into moves, unless it makes sense only as one, like "e4 e5" with a pawn on e4.
func split(p chess.Position, text string, n typed.Notation) []string {
	words := typed.SplitFrom(p, text, n)
	if len(words) == 0 || Read(p, words[0], n).Verdict == typed.Refuse && Read(p, text, n).Verdict != typed.Refuse {
		return []string{text}
	}
	return words
}

// Answer judges typed text: one move, or a line with or without the replies. A move
// counts as wrong only if the solver knew, or named, the reply before it.
func (p Puzzle) Answer(a Attempt, text string, n typed.Notation) Step {
	position, _ := p.At(a)
	step, informed := Step{Attempt: a}, true
	for words := split(position, text, n); len(words) > 0 && !step.Over(); {
		reading := Read(position, words[0], n)
		tried := p.Try(step.Attempt, reading.Move)
		switch {
		case tried.Right == 0 && !informed:
			step.Diverged = true
			return step
		case reading.Verdict != typed.Play:
			step.Unread = cmp.Or(words[0], " ")
			return step
		}
		tried.Right += step.Right
		if step, words = tried, words[1:]; step.Wrong != chess.NoMove || step.Over() || len(words) == 0 {
			break
		}
		before, _ := position.Play(reading.Move)
		var reply chess.Move
		position, reply = p.At(step.Attempt)
		if informed = names(before, words[0], reply, n); informed {
			// With "Rxd8" for both sides, the solver may have meant their own move.
			informed, words = !names(position, words[0], p.Wanted(step.Attempt), n), words[1:]
		}
	}
	return step
}

// names reports whether text can mean a move that is no mate. So in "Rxd8+ Rxd8#" the
// second is not taken for the reply.
func names(p chess.Position, text string, move chess.Move, n typed.Notation) bool {
	reading := Read(p, text, n)
	return slices.Contains(append(reading.Choices, reading.Move), move) && !claimsMate(text)
}

func claimsMate(text string) bool {
	return strings.Contains(text, "#") || strings.Contains(strings.ToLower(text), "mate")
}

// LineError says why typed text is not a solution.
type LineError struct {
	// Before holds the moves that were fine, and Position is where they lead.
	Before   []chess.Move
	Position chess.Position
	// Text is the move at fault, and Reading what it means. If that is a legal
	// move, the fault is that it claims a mate and is none.
	Text    string
	Reading typed.Reading
}

func (e *LineError) Error() string {
	if e.Reading.Verdict == typed.Play {
		return fmt.Sprintf("%q is not checkmate", e.Text)
	}
	return fmt.Sprintf("%q is not one legal move", e.Text)
}

// ReadLine reads the moves of both sides from a position, or returns a *LineError.
// Each must be beyond doubt, and one that claims a mate must give it.
func ReadLine(p chess.Position, text string, n typed.Notation) (moves []chess.Move, err error) {
	for _, word := range split(p, text, n) {
		reading := Read(p, word, n)
		after, err := p.Play(reading.Move)
		if err != nil || claimsMate(word) && after.Outcome().Ending != chess.Checkmate {
			return nil, &LineError{Before: moves, Position: p, Text: word, Reading: reading}
		}
		p, moves = after, append(moves, reading.Move)
	}
	return moves, nil
}

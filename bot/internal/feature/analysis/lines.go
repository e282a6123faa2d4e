package analysis

import (
	"slices"

	"pawnpost/chess"
)

// upTo returns the first plies of a line.
func upTo(line chess.Line, plies int) chess.Line { return line.Undo(line.Len() - plies) }

// shared counts the plies with which two lines from one position begin alike.
func shared(a, b chess.Line) int {
	first, second := a.Moves(), b.Moves()
	n := 0
	for n < min(len(first), len(second)) && first[n] == second[n] {
		n++
	}
	return n
}

// begins reports whether a line begins with another, or is the same.
func begins(line, with chess.Line) bool {
	return with.Len() <= line.Len() && shared(line, with) == with.Len()
}

// extended plays moves at the end of a line, as far as they are legal.
func extended(line chess.Line, moves ...chess.Move) chess.Line {
	for _, m := range moves {
		next, err := line.Play(m)
		if err != nil {
			break
		}
		line = next
	}
	return line
}

// withVariation adds a line to some, in place of any that it continues.
func withVariation(variations []chess.Line, line chess.Line) []chess.Line {
	if slices.ContainsFunc(variations, func(v chess.Line) bool { return begins(v, line) }) {
		return variations
	}
	return append(slices.DeleteFunc(variations, func(v chess.Line) bool { return begins(line, v) }), line)
}

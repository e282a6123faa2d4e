package pasted

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/typed"
)

// BadMove is the move at which a line breaks off.
type BadMove struct {
	// Good has the moves before it.
	Good chess.Line
	// Text is the move as it was written, and Reading what it means after the good ones.
	Text    string
	Reading typed.Reading
}

func (b *BadMove) Error() string {
	return fmt.Sprintf("cannot play %q after %d plies", b.Text, b.Good.Len())
}

// Moves reads a text that is meant as a line from a position, and so has no talk. Each move
// must be beyond doubt. The error is a *BadMove, ErrNothing, ErrTooLong or a *pgn.Error.
func Moves(from chess.Position, text string, n typed.Notation) (Chess, error) {
	if len(text) > MaxText {
		return Chess{}, ErrTooLong
	}
	tokens := tokensOf(emphasis.Replace(tag.ReplaceAllString(withoutMarkup(text), " ")))
	r := runFrom(from, tokens, spelling{notation: n})
	if len(r.rest) == 0 && r.line.Len() > 0 && !r.interrupted {
		return r.chess()
	}
	// Moves may also be in words, or have spaces in them.
	line := chess.NewLine(from)
	for _, written := range typed.SplitFrom(from, textOf(mainLine(tokens)), n) {
		reading := readTyped(line.Position(), written, n)
		switch {
		case reading.Verdict == typed.Play:
			line, _ = line.Play(reading.Move) // It was read as legal.
		case r.broken && line.Len() < r.line.Len():
			return r.chess() // The line is too long for package typed.
		default:
			return AtEnd(pgn.Game{Line: line}), &BadMove{line, written, reading}
		}
	}
	if line.Len() == 0 {
		return Chess{}, ErrNothing
	}
	return AtEnd(pgn.Game{Line: line}), nil
}

// NumberedPly returns after how many plies from a start a text's first move comes, going by its number.
// That is negative if it has no number, or one from before the start.
func NumberedPly(start chess.Position, text string) int {
	tokens := tokensOf(emphasis.Replace(withoutMarkup(text)))
	if len(tokens) == 0 || !tokens[0].dotted() {
		return -1
	}
	n, black := tokens[0].moveNumber()
	ply := 2*(n-start.MoveNumber()) - int(start.Turn())
	if black {
		ply++
	}
	return ply
}

// mainLine leaves out the variations that begin with a move or its number.
func mainLine(tokens []token) (kept []token) {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].kind == opening && (tokens[i+1].kind == move || tokens[i+1].kind == number) {
			i += 1 + closeOf(tokens[i+1:])
		} else {
			kept = append(kept, tokens[i])
		}
	}
	return kept
}

// movesAmid returns the longest line that some tokens have from a position, or else ErrNothing or ErrMidGame.
func movesAmid(start chess.Position, tokens []token, n typed.Notation) (Chess, error) {
	if start.Variant() != chess.Crazyhouse {
		tokens = withMentionsAsTalk(tokens)
	}
	var best run
	found, lack := false, ErrNothing
	for all := len(tokens); len(tokens) > 0; {
		numbered := tokens[0].kind == number && len(tokens) > 1 && tokens[1].kind == move
		if tokens[0].kind != move && !numbered {
			tokens = tokens[1:]
			continue
		}
		if numbered && !canBegin(start, tokens[0]) {
			if tokens[0].dotted() {
				lack = ErrMidGame
			}
			tokens = afterMoves(tokens)
			continue
		}
		r := bestRun(start, tokens, n)
		// One move that has no number is talk, unless there is no other.
		alone := len(tokens) == all && !slices.ContainsFunc(r.rest, func(t token) bool { return t.kind == talk })
		meant := r.line.Len() > 1 || tokens[0].dotted() || alone && (r.line.Len() > 0 || !start.IsStart())
		if meant && (!found || r.line.Len() > best.line.Len()) {
			best, found = r, true
		}
		if tokens = tokens[max(len(tokens)-len(r.rest), 1):]; r.broken {
			tokens = afterMoves(tokens)
		}
	}
	if !found {
		return Chess{}, lack
	}
	return best.chess()
}

// withMentionsAsTalk takes @h4 for a name rather than a drop, unless it has a move number.
func withMentionsAsTalk(tokens []token) (kept []token) {
	for i, t := range tokens {
		if t.kind == move && strings.HasPrefix(t.text, "@") && (i == 0 || !tokens[i-1].dotted()) {
			t.kind = talk
		}
		kept = append(kept, t)
	}
	return kept
}

// canBegin reports whether a line from a position can have a first number. A FEN's own number
// may be a guess, and a puzzle's solution counts from 1, but a number before the FEN's is the past.
func canBegin(start chess.Position, number token) bool {
	n, black := number.moveNumber()
	if start.IsStart() {
		return n == 1 && !black
	}
	return n == 1 || n >= start.MoveNumber()
}

// afterMoves skips to the next talk, or to the next game.
func afterMoves(tokens []token) []token {
	for len(tokens) > 0 && tokens[0].kind != talk {
		if tokens = tokens[1:]; len(tokens) > 0 && tokens[0].text == "1." {
			break
		}
	}
	return tokens
}

// bestRun reads a line in its reader's piece letters, or else in the writer's.
// Those are other than English only if a letter shows it.
func bestRun(start chess.Position, tokens []token, n typed.Notation) run {
	best := runFrom(start, tokens, spelling{n, true})
	try := func(s spelling) {
		if best.broken && s != best.spelling {
			if r := runFrom(start, tokens, s); r.line.Len() > best.line.Len() {
				best = r
			}
		}
	}
	try(spelling{typed.English, true})
	try(spelling{n, false})
	if best.broken && strings.ContainsAny(best.rest[0].text, "DTLSFCAP") {
		for _, other := range typed.Notations() {
			try(spelling{other, true})
		}
	}
	if best.broken && best.exact {
		best.exact = false
		best.goOn()
	}
	return best
}

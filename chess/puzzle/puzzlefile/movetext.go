package puzzlefile

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
)

var (
	// mark is all in movetext that is not moves, and a promotion that only looks like a variation.
	mark = regexp.MustCompile(`\{[^}]*\}?|[18]\(\pL+\)|[()]|[!?]+|\$\d+|\+/?-|-/?\+|[±∓]|\s=\B`)
	// aside is a word or two in parentheses, such as "(e.p.)", which is left to package typed.
	aside    = regexp.MustCompile(`^\([\pL .]*\)`)
	numbered = regexp.MustCompile(`^\s*(\d+) ?([.…]+)`)

	glyphs = map[string]pgn.NAG{
		"!": pgn.Good, "?": pgn.Mistake, "!!": pgn.Brilliant, "??": pgn.Blunder, "!?": pgn.Interesting, "?!": pgn.Dubious,
		"=": 10, "±": 16, "+/-": 16, "∓": 17, "-/+": 17, "+-": 18, "-+": 19,
	}
)

// movetext reads typed moves with comments, glyphs and variations. Unlike package pgn it takes any
// spelling of a move, and passes over nothing that it cannot read.
type movetext struct {
	rest     string
	notation typed.Notation
	// first is the number that the text gives to its first move.
	first int
}

func readMovetext(start chess.Position, text string, n typed.Notation) (pgn.Variation, error) {
	if !strings.ContainsAny(text, "({") {
		moves, err := puzzle.ReadLine(start, text, n)
		line, _ := puzzle.Puzzle{Before: start, Solution: moves}.Line()
		return pgn.Variation{Line: line}, err
	}
	t := movetext{rest: text, notation: n, first: start.MoveNumber()}
	if number := numbered.FindStringSubmatch(mark.ReplaceAllString(text, " ")); number != nil {
		t.first, _ = strconv.Atoi(number[1])
	}
	return t.line(chess.NewLine(start), false)
}

// line reads what follows some moves, to the end of the text or of a variation.
func (t *movetext) line(before chess.Line, nested bool) (pgn.Variation, error) {
	whole, v := before, pgn.Variation{Line: chess.NewLine(before.Position()), Notes: pgn.Notes{{}}}
	for {
		text, sign := t.next(nested)
		if len(typed.Split(text)) > 0 {
			moves, err := puzzle.ReadLine(whole.Position(), text, t.notation)
			if bad, is := errors.AsType[*puzzle.LineError](err); is {
				bad.Before = slices.Concat(whole.Moves(), bad.Before)
				return v, bad
			}
			for _, m := range moves {
				whole, _ = whole.Play(m)
				v.Line, _ = v.Line.Play(m)
				v.Notes = append(v.Notes, pgn.Note{})
			}
		}
		switch note := &v.Notes[v.Line.Len()]; {
		case sign == "" && nested:
			return v, cause.New("movetext.open-variation", "a variation has no closing parenthesis")
		case sign == "", sign == ")":
			return v, nil
		case sign == "(" && v.Line.Len() == 0:
			return v, cause.New("movetext.early-variation", "a variation must follow the move that it takes the place of")
		case sign == "(":
			ply := t.replaced(whole, before.Len())
			other, err := t.line(whole.Undo(whole.Len()-ply), true)
			if err != nil {
				return v, err
			}
			note = &v.Notes[ply-before.Len()+1]
			note.Variations = append(note.Variations, other)
		case sign[0] != '{':
			note.NAGs = append(note.NAGs, glyphOf(sign))
		case !strings.HasSuffix(sign, "}"):
			return v, cause.New("movetext.open-comment", "a comment has no closing brace")
		default:
			note.Comment = prose(note.Comment, sign[1:len(sign)-1])
		}
	}
}

// next takes the moves up to a mark, and that mark. At the end it is empty.
func (t *movetext) next(nested bool) (moves, sign string) {
	for from := 0; ; {
		at := mark.FindStringIndex(t.rest[from:])
		if at == nil {
			moves, t.rest = t.rest, ""
			return moves, ""
		}
		begin, end := from+at[0], from+at[1]
		switch sign = strings.TrimSpace(t.rest[begin:end]); {
		case aside.MatchString(t.rest[begin:]):
			from = begin + len(aside.FindString(t.rest[begin:]))
		case sign[0] == '1', sign[0] == '8', sign == ")" && !nested:
			from = end
		default:
			moves, t.rest = t.rest[:begin], t.rest[end:]
			return moves, sign
		}
	}
}

// replaced returns the ply of a line at which the variation that follows parts from it. That is the
// last, unless the variation's number names an earlier one, from a ply on, at which it can be played.
func (t *movetext) replaced(line chess.Line, from int) int {
	number := numbered.FindStringSubmatch(t.rest)
	if number == nil {
		return line.Len() - 1
	}
	n, _ := strconv.Atoi(number[1])
	ply := 2*(n-t.first) - int(line.Start().Turn())
	if number[2] != "." {
		ply++
	}
	if ply >= from && ply < line.Len() {
		ahead, position := *t, line.Undo(line.Len()-ply).Position()
		text, _ := ahead.next(true)
		moves := typed.SplitFrom(position, text, t.notation)
		if slices.IndexFunc(moves, func(m string) bool { return puzzle.Read(position, m, t.notation).Verdict == typed.Play }) == 0 {
			return ply
		}
	}
	return line.Len() - 1
}

func glyphOf(sign string) pgn.NAG {
	if n, err := strconv.ParseUint(sign[1:], 10, 8); err == nil && sign[0] == '$' {
		return pgn.NAG(n)
	}
	if strings.ContainsAny(sign, "!?") {
		sign = sign[:min(len(sign), 2)]
	}
	return glyphs[sign]
}

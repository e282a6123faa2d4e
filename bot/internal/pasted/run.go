package pasted

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

// maxAside is how many words of talk may stand between two numbered moves of one line.
const maxAside = 80

// run is the moves that follow one another from some place in a text. It writes them out
// as plain movetext, from which package pgn reads the notes.
type run struct {
	spelling
	line     chess.Line
	movetext []string
	// rest is what follows the run, and broken says that it begins with a move that cannot be played.
	rest   []token
	broken bool
	// interrupted says that there was talk between its moves.
	interrupted bool
	// shift is what the text's move numbers add to the position's, once numbered is set.
	shift    int
	numbered bool
}

// runFrom reads moves for as long as they go on.
func runFrom(start chess.Position, tokens []token, s spelling) run {
	r := run{spelling: s, line: chess.NewLine(start), rest: tokens}
	r.goOn()
	return r
}

func (r *run) goOn() {
	for len(r.rest) > 0 && r.step() {
	}
}

// step takes the next token or more, and reports whether the run goes on.
func (r *run) step() bool {
	switch t := r.rest[0]; {
	case t.kind == move, t.kind == talk && r.isMistyped():
		m, legal := r.read(r.line.Position(), t.text)
		if r.broken = !legal; r.broken {
			return false
		}
		r.line = r.play(r.line, m)
	case t.kind == number:
		if !r.takesNumber(t) {
			return r.resume()
		}
	case t.kind == opening:
		r.variation()
		return true
	case t.kind == result:
		r.movetext, r.rest = append(r.movetext, t.text), r.rest[1:]
		return false
	case t.kind == talk, t.kind == closing:
		return r.resume()
	case t.kind != filler:
		r.note(t)
	}
	r.rest = r.rest[1:]
	return true
}

func (r *run) play(line chess.Line, m chess.Move) chess.Line {
	r.movetext = append(r.movetext, line.Position().SAN(m))
	line, _ = line.Play(m) // It was read as legal.
	return line
}

// knownGlyph matches those that package pgn has a NAG for.
var knownGlyph = regexp.MustCompile(`^(?:[!?]+|\$(?:1?\d?\d|2[0-4]\d|25[0-5])|\+/?[-=]|[-=]/?\+|[=±∓⩲⩱∞‼⁇⁉⁈])$`)

func (r *run) note(t token) {
	if t.kind == comment || knownGlyph.MatchString(t.text) {
		r.movetext = append(r.movetext, t.text)
	}
}

var braces = strings.NewReplacer("{", "", "}", "")

func (r *run) remark(words []token) {
	if text := strings.Trim(braces.Replace(textOf(words)), " ,;:"); text != "" {
		r.movetext = append(r.movetext, "{"+text+"}")
	}
}

var nearMove = regexp.MustCompile(`^\pL[\pL\d=-]{0,4}\d[+#]?$`)

// isMistyped reports whether the next word, which is no move, stands where only a move can.
func (r *run) isMistyped() bool {
	word, after := r.rest[0], r.rest[1:]
	if len(after) > 1 && after[0].dotted() && after[1].kind == move && r.numbered && r.line.Position().Turn() == chess.Black {
		if n, _ := after[0].moveNumber(); n == r.due()+1 {
			return true
		}
	}
	return r.line.Len() > 0 && nearMove.MatchString(word.text) && (len(after) == 0 || after[0].kind != talk)
}

// due returns the number that the text would give to the next move.
func (r *run) due() int { return r.line.Position().MoveNumber() + r.shift }

// takesNumber refuses a number that goes back, which begins another line, and one that is part of the talk.
func (r *run) takesNumber(t token) bool {
	n, _ := t.moveNumber()
	if !r.numbered && (t.dotted() || r.line.Len() == 0) && !r.line.Start().IsStart() {
		r.shift = n - r.line.Position().MoveNumber()
	}
	takes := n == r.due() || t.dotted() && n > r.due() && r.line.Len() > 0
	r.numbered = r.numbered || takes
	return takes
}

// resume goes on after some talk, if that is followed by the number of the very next move.
func (r *run) resume() bool {
	ahead := r.rest[:min(len(r.rest), maxAside)]
	for i := 1; i+1 < len(ahead) && r.line.Len() > 0; i++ {
		if !ahead[i].dotted() || ahead[i+1].kind != move {
			continue
		}
		n, black := ahead[i].moveNumber()
		if n == r.due() && black == (r.line.Position().Turn() == chess.Black) && (ahead[i].onNewLine || !endsInLine(ahead[:i])) {
			r.remark(ahead[:i])
			r.rest, r.interrupted = r.rest[i:], true
			return true
		} else if n == 1 && !black {
			break
		}
	}
	return false
}

// endsInLine reports whether some talk ends with numbered moves of its own, to which the next number belongs.
func endsInLine(aside []token) bool {
	for _, t := range slices.Backward(aside) {
		if t.kind != move && t.kind != glyph && t.kind != comment {
			return t.dotted() && aside[len(aside)-1].kind != number
		}
	}
	return false
}

// variation takes all up to the partner of the next parenthesis. From its first word
// that is no legal move, a variation is kept as a comment.
func (r *run) variation() {
	lines := []chess.Line{r.line}
	for {
		t, last := r.rest[0], len(lines)-1
		m, legal := chess.NoMove, false
		if t.kind == move && r.line.Len() > 0 {
			m, legal = r.read(lines[last].Position(), t.text)
		}
		switch {
		case legal:
			lines[last] = r.play(lines[last], m)
		case t.kind == opening:
			lines, r.movetext = append(lines, chess.NewLine(lines[last].Undo(1).Position())), append(r.movetext, "(")
		case t.kind == closing:
			lines, r.movetext = lines[:last], append(r.movetext, ")")
		case t.kind == glyph, t.kind == comment:
			r.note(t)
		case t.kind != number && t.kind != filler:
			end := closeOf(r.rest)
			r.remark(r.rest[:end])
			r.rest = r.rest[end:]
			continue
		}
		if r.rest = r.rest[1:]; len(lines) == 1 {
			return
		}
	}
}

var nesting = map[tokenKind]int{opening: 1, closing: -1}

// closeOf returns the place of the parenthesis that closes the one which some tokens are in.
func closeOf(tokens []token) int {
	depth := 0
	return slices.IndexFunc(tokens, func(t token) bool {
		depth += nesting[t.kind]
		return depth < 0
	})
}

// chess returns the run's moves with their notes, and the refusal of the move that broke it.
func (r run) chess() (Chess, error) {
	start := r.line.Start()
	tags := fmt.Sprintf("[Variant %q] [FEN %q]\n", start.Variant().String(), start.FEN())
	g, err := pgn.NewReader(strings.NewReader(tags + strings.Join(r.movetext, " "))).Next()
	if err != nil {
		return Chess{}, err
	}
	g.Tags = nil
	if r.broken {
		text := r.rest[0].text
		err = &BadMove{Good: r.line, Text: text, Reading: readTyped(r.line.Position(), text, r.notation)}
	}
	return AtEnd(g), err
}

package pgn

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pawnpost/chess"
)

// lineWidth keeps a line and its end within 80 columns.
const lineWidth = 79

// Write writes a game in export format, as UTF-8, followed by a blank line.
//
// The seven standard tags come first, with "?" for what is not known. Result,
// Variant, SetUp and FEN are derived from the game, whatever its Tags say. Of two
// tags with one name the first is written.
//
// Text cannot break out of its tag or comment: control characters become spaces,
// and in comments braces become parentheses. Moves and comments are wrapped to
// 80 columns, but a tag or a single longer word is never split.
//
// Nothing is written if a tag's name is invalid, a note fits no move, or the
// game is over the limits of a [Reader].
func Write(w io.Writer, g Game) error {
	var out writer
	err := out.game(g)
	if err == nil {
		_, err = w.Write(out.text)
	}
	if err != nil {
		return fmt.Errorf("writing PGN: %w", err)
	}
	return nil
}

type writer struct {
	text   []byte
	column int
	plies  int
	// opening waits to be joined to the next word.
	opening string
}

func (w *writer) game(g Game) error {
	if g.Line == (chess.Line{}) {
		return errors.New("the game has no line")
	}
	if err := w.tags(g); err != nil {
		return err
	}
	if err := w.line(g.Line, g.Notes, 0); err != nil {
		return err
	}
	w.word(g.Result.String())
	if w.text = append(w.text, "\n\n"...); len(w.text) > maxGameBytes {
		return errGameSize
	}
	return nil
}

func (w *writer) tags(g Game) error {
	tags := []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}
	for i, tag := range tags {
		if value := g.Tag(tag.Name); value != "" {
			tags[i].Value = value
		}
	}
	tags = append(tags, Tag{"Result", g.Result.String()})
	start := g.Line.Start()
	if start.Variant() != chess.Standard {
		tags = append(tags, Tag{"Variant", start.Variant().Title()})
	}
	// Horde and Racing Kings name their usual start too, as on lichess.org.
	if start.Variant() == chess.Chess960 || start != start.Variant().Start() || start.Board() != chess.Start().Board() {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", start.FEN()})
	}
	for _, tag := range g.Tags {
		if tag.Name == "" || tagNameLength(tag.Name) != len(tag.Name) || strings.Contains(tag.Name, "-") {
			return fmt.Errorf("%q is not a tag name: use a letter, then letters, digits or _", tag.Name)
		}
		derived := slices.Contains([]string{"variant", "setup", "fen"}, strings.ToLower(tag.Name))
		if !derived && findTag(tags, tag.Name) < 0 {
			tags = append(tags, tag)
		}
		if len(tags) > maxTags {
			return errTagCount
		}
	}
	for _, tag := range tags {
		value := strings.Map(blankToSpace, tag.Value)
		if len(tag.Name)+len(value) > maxTagBytes {
			return errTagSize
		}
		w.text = fmt.Appendf(w.text, "[%s \"%s\"]\n", tag.Name, tagEscaper.Replace(value))
	}
	w.text = append(w.text, '\n')
	return nil
}

func blankToSpace(r rune) rune {
	if isBlank(r) {
		return ' '
	}
	return r
}

func (w *writer) line(line chess.Line, notes Notes, depth int) error {
	if err := w.admit(line, notes, depth); err != nil {
		return err
	}
	if err := w.comment(notes.At(0)); err != nil {
		return err
	}
	ply, interrupted := 0, true
	for p, m := range line.Steps() {
		ply++
		if interrupted || p.Turn() == chess.White {
			w.opening += moveNumber(p) + " "
		}
		w.word(p.SAN(m))
		note := notes.At(ply)
		for _, nag := range note.NAGs {
			w.word("$" + strconv.Itoa(int(nag)))
		}
		before := len(w.text)
		if err := w.comment(note); err != nil {
			return err
		}
		for _, variation := range note.Variations {
			if err := w.variation(p, variation, depth+1); err != nil {
				return err
			}
		}
		interrupted = len(w.text) > before
	}
	return nil
}

// admit refuses a line that could not be read back as it is.
func (w *writer) admit(line chess.Line, notes Notes, depth int) error {
	if w.plies += line.Len(); w.plies > maxPlies {
		return errPlies
	}
	if depth > maxDepth {
		return errDepth
	}
	if last := len(notes) - 1; last > line.Len() {
		return fmt.Errorf("a note is for ply %d of a line with %d", last, line.Len())
	}
	if first := notes.At(0); len(first.NAGs) > 0 || len(first.Variations) > 0 || first.HasClock || first.Clock != 0 {
		return errors.New("the note before the first move can hold only a comment")
	}
	return nil
}

func (w *writer) variation(from chess.Position, v Variation, depth int) error {
	if v.Line == (chess.Line{}) || v.Line.Len() == 0 || v.Line.Start() != from {
		return fmt.Errorf("a variation at move %s must start from the position before it, and have a move", moveNumber(from))
	}
	w.opening = "("
	if err := w.line(v.Line, v.Notes, depth); err != nil {
		return err
	}
	if w.column >= lineWidth {
		w.word(")")
	} else {
		w.text, w.column = append(w.text, ')'), w.column+1
	}
	return nil
}

// commentEscaper also keeps text from passing for a clock reading.
var commentEscaper = strings.NewReplacer("{", "(", "}", ")", clockCommand, "[ %clk")

func (w *writer) comment(note Note) error {
	text := commentEscaper.Replace(tidy(strings.ToValidUTF8(note.Comment, "\ufffd")))
	if len(text) > maxCommentBytes {
		return errCommentSize
	}
	words := strings.FieldsFunc(text, isBlank)
	if note.HasClock || note.Clock != 0 {
		words = slices.Insert(words, 0, formatClock(note.Clock))
	}
	if len(words) == 0 {
		return nil
	}
	w.opening += "{ "
	words[len(words)-1] += " }"
	for _, word := range words {
		w.word(word)
	}
	return nil
}

func (w *writer) word(word string) {
	word, w.opening = w.opening+word, ""
	if w.column > 0 && w.column+1+len(word) > lineWidth {
		w.text, w.column = append(w.text, '\n'), 0
	}
	// In the first column, other programs take % for an escape and [ for a tag.
	if w.column > 0 || word[0] == '%' || word[0] == '[' {
		word = " " + word
	}
	w.text, w.column = append(w.text, word...), w.column+len(word)
}

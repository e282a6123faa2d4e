// Package pgn reads and writes chess games in Portable Game Notation.
//
// A [Reader] streams games as programs and people really write them, checks
// every move, and goes on after a bad game. [Write] produces the strict export
// format.
package pgn

import (
	"strings"
	"time"

	"pawnpost/chess"
)

// Game is one recorded game.
type Game struct {
	// Tags are in the order read. See [Write] for those it derives instead.
	Tags []Tag
	// Line is the main line. A null move in it is chess.NoMove.
	Line   chess.Line
	Result chess.Result
	Notes  Notes
}

// Tag is a fact about a game, such as who had White.
type Tag struct{ Name, Value string }

// Tag returns the value of the first tag with a name, in any letter case, or "".
func (g Game) Tag(name string) string {
	if i := findTag(g.Tags, name); i >= 0 {
		return g.Tags[i].Value
	}
	return ""
}

func findTag(tags []Tag, name string) int {
	for i, tag := range tags {
		if len(tag.Name) == len(name) && strings.EqualFold(tag.Name, name) {
			return i
		}
	}
	return -1
}

// Notes annotates a line by ply: 1 is its first move, whoever made it. Note 0
// stands before that move and holds only a comment. Notes may end before the
// line does, so read them with At.
type Notes []Note

// At returns a ply's note, which is empty if there is none.
func (n Notes) At(ply int) Note {
	if ply < 0 || ply >= len(n) {
		return Note{}
	}
	return n[ply]
}

// Note is what follows one move.
type Note struct {
	// Comment is one line of text. Commands other than the clock's, such as
	// [%eval 0.3], stay in it.
	Comment string
	NAGs    []NAG
	// Clock is the mover's time left, kept to the millisecond.
	Clock time.Duration
	// HasClock tells a reading of zero from no reading.
	HasClock bool
	// Variations are what could have been played instead of the move.
	Variations []Variation
}

// Variation is an alternative to a move.
type Variation struct {
	// Line starts from the position before that move.
	Line  chess.Line
	Notes Notes
}

// NAG is a numeric annotation glyph, written $1 and so on.
type NAG uint8

// The glyphs that judge a move.
const (
	Good        NAG = iota + 1 // !
	Mistake                    // ?
	Brilliant                  // !!
	Blunder                    // ??
	Interesting                // !?
	Dubious                    // ?!
)

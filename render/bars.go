package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"

	"pawnpost/chess"
)

// Bars are the strips above and below a board, one for each side. They show who plays, whose move
// it is, the clocks, and the pieces that a side has more of, in the variants where that counts.
// Arrays are indexed by chess.Color.
type Bars struct {
	// Names may be anybody's text. The side's own name stands in for one that is empty or cannot be drawn.
	Names [2]string
	// Clocks is nil for none.
	Clocks *Clocks
	// Turn is the side to move. It is not shown once there is a Result, or if the game was CalledOff without one.
	Turn      chess.Color
	Result    chess.Result
	CalledOff bool
}

// Clocks is each side's time left.
type Clocks [2]time.Duration

// longestName is twice what Discord allows.
const longestName = 64

// ShowsNames reports whether the bars have every letter of both names, room allowing. The font
// lacks some scripts, such as Chinese. Emoji that it lacks are left out, and do not count.
func (b Bars) ShowsNames() bool {
	for _, name := range b.Names {
		if drawn := drawnName(name); name != "" && (drawn == "" || countLetters(drawn) < countLetters(plain(name, longestName))) {
			return false
		}
	}
	return true
}

// drawnName returns what the font has of a name, or nothing if that is less than half of its letters.
func drawnName(name string) string {
	name = strings.Map(withoutSigns, plain(name, longestName))
	if kept, _ := Legible(name); 2*countLetters(kept) >= countLetters(name) {
		return kept
	}
	return ""
}

// withoutSigns drops what a bar itself writes, so that no name passes for the turn or for extra material.
func withoutSigns(r rune) rune {
	if strings.ContainsRune("▶►●○♔♕♖♗♘♙♚♛♜♝♞♟", r) {
		return -1
	}
	return r
}

func countLetters(text string) (count int) {
	for _, r := range text {
		if unicode.In(r, unicode.Letter, unicode.Digit) {
			count++
		}
	}
	return count
}

func (b Bars) decided() bool { return b.Result != chess.Undecided && b.Result <= chess.Draw }

func (b Bars) awaits(side chess.Color) bool { return b.Turn == side && !b.decided() && !b.CalledOff }

// points is a side's half of the score.
func (b Bars) points(side chess.Color) string {
	switch b.Result {
	case chess.Draw:
		return "½"
	case chess.WinFor(side):
		return "1"
	default:
		return "0"
	}
}

func (b Bars) score() string { return b.points(chess.White) + "–" + b.points(chess.Black) }

// clockFace never shows more time than is left.
func clockFace(w Wording, left time.Duration) string {
	seconds := int(max(left, 0) / time.Second)
	switch hours := seconds / 3600; {
	case hours >= 24:
		return say(w, "bars.days Days Hours", "%dd %dh", hours/24, hours%24)
	case hours > 0:
		return fmt.Sprintf("%d:%02d:%02d", hours, seconds/60%60, seconds%60)
	default:
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
}

func (d Diagram) lead(side chess.Color) int {
	if !d.variant.countsMaterial() {
		return 0
	}
	return d.Board.Material(side) - d.Board.Material(side.Other())
}

// surplus writes the pieces that a side has more of than the other, the best first.
func (d Diagram) surplus(side chess.Color) (figurines string) {
	if !d.variant.countsMaterial() {
		return ""
	}
	for role := chess.Queen; role >= chess.Pawn; role-- {
		more := d.Board.Pieces(side, role).Count() - d.Board.Pieces(side.Other(), role).Count()
		// On a dark ground only the solid figurines can be told apart.
		figurines += strings.Repeat(string(chess.Piece{Color: chess.Black, Role: role}.Figurine()), max(more, 0))
	}
	return figurines
}

func (d Diagram) describeBars() (sentences []string) {
	if d.Bars == nil {
		return nil
	}
	b, w := *d.Bars, d.Wording
	if white, black := plain(b.Names[chess.White], longestName), plain(b.Names[chess.Black], longestName); white+black != "" {
		sentences = append(sentences, say(w, "bars.players White Black", "%s has White and %s has Black.", cmp.Or(white, "?"), cmp.Or(black, "?")))
	}
	for _, side := range bothSides {
		if ahead := d.lead(side); ahead > 0 {
			sentences = append(sentences, say(w, "bars.lead Side Lead", "%v is %d ahead in material.", side, ahead))
		}
	}
	if b.Clocks != nil {
		sentences = append(sentences, say(w, "bars.clocks White Black", "Clocks: White %s, Black %s.",
			clockFace(w, b.Clocks[chess.White]), clockFace(w, b.Clocks[chess.Black])))
	}
	for _, side := range bothSides {
		if b.awaits(side) {
			sentences = append(sentences, say(w, "bars.turn Side", "%v to move.", side))
		}
	}
	if b.decided() {
		sentences = append(sentences, say(w, "bars.result Score", "Result: %s.", b.score()))
	}
	return sentences
}

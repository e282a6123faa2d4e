package analysis

import (
	"hash/fnv"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/chess"
	"pawnpost/chess/game"
)

// Subject is what a board is about: one of the server's games, or else something that the member pasted.
type Subject struct {
	Game  game.ID
	Paste PasteID
}

// PasteID tells apart what one member has pasted.
type PasteID uint64

// LineID names the moves of a line. Once that line has grown, it names the beginning of the longer one.
type LineID uint64

// Place is where a board stands. Controls carry it. It names no member, so whoever presses gets their own sheet.
type Place struct {
	Subject
	Line LineID
	// Ply is how many of the line's moves have been played.
	Ply    int
	Bottom chess.Color
	// Mode is the guide's own, and goes along from step to step. It has up to 8 letters or digits.
	Mode string
}

// On returns the place after so many plies of a line.
func (p Place) On(line chess.Line, ply int) Place {
	p.Line, p.Ply = idOf(line), ply
	return p
}

// AtEnd returns the place after all of a line.
func (p Place) AtEnd(line chess.Line) Place { return p.On(line, line.Len()) }

// beginnings returns the ID of each beginning of a line, by its length.
func beginnings(line chess.Line) []LineID {
	const idBits = 48
	hash := fnv.New64a()
	found := []LineID{0}
	for _, m := range line.Moves() {
		hash.Write([]byte{byte(m.From()), byte(m.To()), byte(m.Promotion()), byte(m.CastlingRook())})
		if role := m.Drop(); role != chess.NoRole { // Other moves keep the IDs that old buttons have.
			hash.Write([]byte{byte(role)})
		}
		found = append(found, LineID(hash.Sum64()^hash.Sum64()>>idBits)&(1<<idBits-1))
	}
	return found
}

func idOf(line chess.Line) LineID { return beginnings(line)[line.Len()] }

// action is what a control does at its place. Old messages keep theirs, so the values never change.
type action string

const (
	step      action = "s"
	try       action = "t" // its argument is the picker's step
	askMoves  action = "m"
	typeMoves action = "M"
	askNote   action = "n"
	writeNote action = "N"
	pickLine  action = "l" // a menu of lines
	pickBook  action = "o" // a menu of opening moves
	dropLine  action = "d"
	savePlan  action = "c"
	dropPlan  action = "C"
	share     action = "p"
	// shareAnyway answers the question that share asks about a running game.
	shareAnyway action = "P"
)

// press is all that a control says.
type press struct {
	Place
	action action
	// argument also keeps apart two buttons that lead to one place, as Discord demands.
	argument string
}

const base = 36

func (p press) control(verb chat.Verb) chat.Control {
	return chat.Control{Verb: verb, Game: p.Game, Serial: uint32(p.Ply), Detail: strings.Join([]string{
		strconv.FormatUint(uint64(p.Paste), base), strconv.FormatUint(uint64(p.Line), base),
		strconv.Itoa(int(p.Bottom)), p.Mode, string(p.action), p.argument,
	}, ".")}
}

func parsePress(c chat.Control) (p press, ok bool) {
	const mostMode = 8
	parts := strings.Split(c.Detail, ".")
	if len(parts) != 6 || len(parts[3]) > mostMode {
		return p, false
	}
	paste, pasteErr := strconv.ParseUint(parts[0], base, 64)
	line, lineErr := strconv.ParseUint(parts[1], base, 64)
	bottom, bottomErr := strconv.ParseUint(parts[2], 10, 1)
	p = press{Place{Subject{c.Game, PasteID(paste)}, LineID(line), int(c.Serial), chess.Color(bottom), parts[3]}, action(parts[4]), parts[5]}
	return p, pasteErr == nil && lineErr == nil && bottomErr == nil && (p.Game == 0) != (p.Paste == 0)
}

package chat

import (
	"errors"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
)

const diagramPrefix, diagramSuffix = "board-", ".png"

// In a file's name, these stand for the signs of a FEN. Its own hyphens are never followed by a letter.
var (
	fenToName = strings.NewReplacer("/", ".", " ", "_", "[", "-l", "]", "-r", "~", "-t", "+", "-p")
	nameToFEN = strings.NewReplacer(".", "/", "-l", "[", "-r", "]", "-t", "~", "-p", "+")
)

// DiagramNameOf is DiagramName for a position, and keeps its variant.
func DiagramNameOf(p chess.Position) string {
	if p.Variant().IsOrthodox() {
		return DiagramName(p.FEN())
	}
	return DiagramName(p.Variant().String() + " " + p.FEN())
}

// DiagramName names a posted picture after its FEN, by which ReadPasted knows its position again.
// Discord leaves letters, digits and these signs in a file's name as they are.
func DiagramName(fen string) string {
	return diagramPrefix + fenToName.Replace(fen) + diagramSuffix
}

// postedDiagram reads the position in a picture's name, with the moves that the message says lead to it.
// The error is pasted.ErrNothing if no picture has such a name.
func (l Looks) postedDiagram(m discord.Target) (pasted.Chess, error) {
	for _, file := range m.Files {
		name, isDiagram := strings.CutPrefix(strings.TrimSuffix(file.Name, diagramSuffix), diagramPrefix)
		if !isDiagram {
			continue
		}
		first, _, _ := strings.Cut(name, "_")
		variant, _ := chess.ParseVariant(first)
		fen := nameToFEN.Replace(name)
		alone, err := pasted.FindIn(variant, fen, l.Notation)
		if errors.Is(err, pasted.ErrNothing) {
			continue
		} else if err != nil {
			return alone, l.Refuse("chat.unplayable-diagram", "Cause", l.Cause(errors.Unwrap(err), maxCause))
		}
		whole, err := pasted.FindIn(variant, Lines(fen, ":", Lines(m.Texts...)), l.Notation)
		if err == nil && whole.Shown().Position().Key() == alone.Line.Start().Key() {
			return whole, nil
		}
		return alone, nil
	}
	return pasted.Chess{}, pasted.ErrNothing
}

package chat

import (
	"errors"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/pasted"
)

const diagramPrefix, diagramSuffix = "board-", ".png"

// DiagramName names a posted picture after its FEN, by which ReadPasted knows its position again.
// Discord leaves letters, digits and these signs in a file's name as they are.
func DiagramName(fen string) string {
	return diagramPrefix + strings.NewReplacer("/", ".", " ", "_").Replace(fen) + diagramSuffix
}

// postedDiagram reads the position in a picture's name, with the moves that the message says lead to it.
// The error is pasted.ErrNothing if no picture has such a name.
func (l Looks) postedDiagram(m discord.Target) (pasted.Chess, error) {
	for _, file := range m.Files {
		name, isDiagram := strings.CutPrefix(strings.TrimSuffix(file.Name, diagramSuffix), diagramPrefix)
		if !isDiagram {
			continue
		}
		fen := strings.ReplaceAll(name, ".", "/")
		alone, err := pasted.Find(fen, l.Notation)
		if errors.Is(err, pasted.ErrNothing) {
			continue
		} else if err != nil {
			return alone, l.Refuse("chat.unplayable-diagram", "Cause", l.Cause(errors.Unwrap(err), maxCause))
		}
		whole, err := pasted.Find(Lines(fen, ":", Lines(m.Texts...)), l.Notation)
		if err == nil && whole.Shown().Position().Key() == alone.Line.Start().Key() {
			return whole, nil
		}
		return alone, nil
	}
	return pasted.Chess{}, pasted.ErrNothing
}

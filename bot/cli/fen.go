package cli

import (
	"strings"

	"pawnpost/chess"
)

// fen is a FEN as it was pasted.
type fen string

// tidy removes the quotes or PGN tag around a FEN, and the underscores that stand
// for its spaces in a link.
func (f fen) tidy() string {
	text := strings.TrimPrefix(strings.TrimSpace(string(f)), "[FEN ")
	return strings.ReplaceAll(strings.Trim(text, "\"'`“”‘’] "), "_", " ")
}

// padded fills in the fields after the pieces where they are missing. That suits a
// picture, but would change which moves are legal.
func (f fen) padded() fen {
	fields := strings.Fields(f.tidy())
	if len(fields) > 0 && len(fields) < 4 {
		fields = append(fields, []string{"w", "-", "-"}[len(fields)-1:]...)
	}
	return fen(strings.Join(fields, " "))
}

func (f fen) position(variant chess.Variant) (chess.Position, error) {
	return chess.ParseFEN(f.tidy(), variant)
}

package cli

import (
	"strings"

	"pawnpost/bot/internal/pasted"
	"pawnpost/chess"
)

// fen is a FEN as it was pasted.
type fen string

func (f fen) position(variant chess.Variant) (chess.Position, error) {
	return pasted.Position(string(f), variant)
}

// pictured fills in the fields after the pieces where they are missing. That suits a
// picture, but would change which moves are legal.
func (f fen) pictured() (chess.Position, error) {
	text, err := pasted.FEN(string(f))
	if err != nil {
		return chess.Position{}, err
	}
	fields := strings.Fields(text)
	if len(fields) > 0 && len(fields) < 4 {
		fields = append(fields, []string{"w", "-", "-"}[len(fields)-1:]...)
	}
	// Chess960's castling rights include those of standard chess.
	return chess.ParseFEN(strings.Join(fields, " "), chess.Chess960)
}

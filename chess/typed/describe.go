package typed

import (
	"fmt"

	"pawnpost/chess"
)

// Describe returns a legal move in words, for a label: "knight g1 to f3", "pawn
// on e5 takes d6 en passant", "castle kingside", "drop knight on f3". [Read] reads the words back.
func Describe(p chess.Position, m chess.Move) string {
	if m.IsCastling() {
		return "castle " + wingOf(m).String()
	} else if role := m.Drop(); role != chess.NoRole {
		return fmt.Sprintf("drop %s on %s", role, m.To())
	}
	format := "%s %s to %s"
	if p.Captured(m) != chess.NoRole {
		format = "%s on %s takes %s"
	}
	text := fmt.Sprintf(format, p.Board().At(m.From()).Role, m.From(), m.To())
	switch {
	case p.Explosion(m) != 0 && !m.IsEnPassant() && m.Promotion() == chess.NoRole:
		return text + " and explodes"
	case m.IsEnPassant():
		return text + " en passant"
	case m.Promotion() != chess.NoRole:
		return text + ", promoting to " + m.Promotion().String()
	default:
		return text
	}
}

func wingOf(castling chess.Move) chess.Wing {
	if castling.CastlingRook() > castling.From() {
		return chess.Kingside
	}
	return chess.Queenside
}

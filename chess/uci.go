package chess

import (
	"strconv"
	"strings"

	"pawnpost/chess/internal/cause"
)

// UCI returns a move as engines write it. Castling is the king's own move in
// standard chess, and king takes rook in Chess960.
func (p Position) UCI(m Move) string {
	if m.IsCastling() && p.variant == Standard {
		return coordinates(m.From(), m.To(), NoRole)
	}
	return m.String()
}

func coordinates(from, to Square, promotion Role) string {
	return from.String() + to.String() + strings.ToLower(promotion.Letter())
}

// ParseUCI returns the legal move written in coordinates, such as "g1f3" or
// "e7e8q". King takes rook means castling in both variants. The error wraps
// ErrMalformedMove or ErrIllegalMove.
func (p Position) ParseUCI(text string) (Move, error) {
	from, to, promotion, ok := splitUCI(text)
	if !ok {
		return NoMove, cause.Under(ErrMalformedMove, "move.malformed Text", "malformed move %s", strconv.Quote(text))
	}
	var buffer moveBuffer
	for _, m := range buffer[:p.generate(&buffer, from.bit(), to.bit()|p.castling)] {
		if m.Promotion() == promotion && (m.target() == to || p.variant == Standard && m.To() == to) {
			return m, nil
		}
	}
	return NoMove, illegal(text)
}

func splitUCI(text string) (from, to Square, promotion Role, ok bool) {
	if len(text) == 5 {
		promotion = pieceOfSymbol(rune(text[4])).Role
		if promotion == NoRole {
			return from, to, promotion, false
		}
	} else if len(text) != 4 {
		return from, to, promotion, false
	}
	from, fromOK := squareNamed(text[:2])
	to, toOK := squareNamed(text[2:4])
	return from, to, promotion, fromOK && toOK
}

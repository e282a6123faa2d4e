package chess

import (
	"strconv"
	"strings"

	"pawnpost/chess/internal/cause"
)

// UCI returns a move as engines write it. Castling is the king's own move in
// standard chess, and king takes rook in Chess960 and wherever else they start off their usual squares.
func (p Position) UCI(m Move) string {
	if p.castlesAsUsual(m) {
		return coordinates(m.From(), m.To(), NoRole)
	}
	return m.String()
}

func (p *Position) castlesAsUsual(m Move) bool {
	return m.IsCastling() && p.variant != Chess960 && areUsualForCastling(m.From(), m.target())
}

func coordinates(from, to Square, promotion Role) string {
	return from.String() + to.String() + strings.ToLower(promotion.Letter())
}

// ParseUCI returns the legal move written in coordinates, such as "g1f3", "e7e8q" or
// "N@f3". King takes rook means castling in every variant. The error wraps
// ErrMalformedMove or ErrIllegalMove.
func (p Position) ParseUCI(text string) (Move, error) {
	from, to, promotion, ok := splitUCI(text)
	if !ok {
		if drop, isDrop := dropWritten(text); isDrop {
			return p.legalDrop(drop, text)
		}
		return NoMove, malformed(text)
	}
	var buffer moveBuffer
	for _, m := range buffer[:p.generate(&buffer, from.bit(), to.bit()|p.castling)] {
		if m.Promotion() == promotion && m.Drop() == NoRole && (m.target() == to || p.castlesAsUsual(m) && m.To() == to) {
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

// dropWritten reads "N@f3", and a pawn's "P@e4" or "@e4".
func dropWritten(text string) (_ Move, ok bool) {
	letter, square, _ := strings.Cut(text, "@")
	to, ok := squareNamed(square)
	role := Pawn
	if letter != "" {
		role = pieceOfSymbol(rune(letter[0])).Role
	}
	if !ok || len(letter) > 1 || role == NoRole || role == King {
		return NoMove, false
	}
	return newDrop(role, to), true
}

// legalDrop takes a drop for malformed where the rules have none.
func (p *Position) legalDrop(drop Move, text string) (Move, error) {
	switch {
	case p.variant != Crazyhouse:
		return NoMove, malformed(text)
	case !p.isLegal(drop):
		return NoMove, illegal(text)
	default:
		return drop, nil
	}
}

func malformed(text string) error {
	return cause.Under(ErrMalformedMove, "move.malformed Text", "malformed move %s", strconv.Quote(text))
}

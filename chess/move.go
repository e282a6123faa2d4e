package chess

import "errors"

// Move is a move as the legal-move generator or a notation reader gives it.
// Moves of one position can be compared with ==. Its bits are not a format:
// store moves as UCI.
type Move uint16

// NoMove is the zero Move. In a Line it marks a passed turn.
const NoMove Move = 0

// The low six bits hold the origin and the next six the target, which for
// castling is the rook. The top four hold a promotion's role or one of these.
const (
	targetShift        = 6
	kindShift          = 12
	castlingKind  Move = 8 << kindShift
	enPassantKind Move = 9 << kindShift
	// A drop is dropKind plus its role, and its origin is its target.
	dropKind Move = 9 << kindShift
	kindBits Move = 15 << kindShift
)

// The three ways in which text fails to name a move. Errors wrap one of them.
var (
	ErrMalformedMove = errors.New("malformed move")
	ErrIllegalMove   = errors.New("illegal move")
	ErrAmbiguousMove = errors.New("ambiguous move")
)

func newMove(from, target Square) Move { return Move(from) | Move(target)<<targetShift }

func newDrop(role Role, to Square) Move { return newMove(to, to) | (dropKind + Move(role)<<kindShift) }

func (m Move) target() Square { return Square(m >> targetShift & 63) }

// From returns the square that the piece leaves; the king's when castling. A drop has
// none, and gives the one that it lands on. See [Position.Moved].
func (m Move) From() Square { return Square(m & 63) }

// To returns the square on which the piece lands; the king's when castling.
func (m Move) To() Square {
	if m.IsCastling() {
		king, _ := CastlingSquares(m.From(), m.target())
		return king
	}
	return m.target()
}

// Promotion returns what a pawn becomes, or NoRole.
func (m Move) Promotion() Role {
	if role := Role(m >> kindShift); role <= King {
		return role
	}
	return NoRole
}

// Drop returns what the move puts on the board from a pocket, or NoRole.
func (m Move) Drop() Role {
	if kind := m & kindBits; kind > dropKind && kind < kindBits {
		return Role((kind - dropKind) >> kindShift)
	}
	return NoRole
}

// IsCastling reports whether the move castles.
func (m Move) IsCastling() bool { return m&kindBits == castlingKind }

// IsEnPassant reports whether the move captures en passant.
func (m Move) IsEnPassant() bool { return m&kindBits == enPassantKind }

// CastlingRook returns the square that the rook leaves when castling, and
// NoSquare for any other move.
func (m Move) CastlingRook() Square {
	if !m.IsCastling() {
		return NoSquare
	}
	return m.target()
}

// String returns the move in coordinates, castling as king takes rook and a drop as "P@e4".
// [Position.ParseUCI] reads this form in every variant.
func (m Move) String() string {
	if m == NoMove {
		return "0000"
	} else if role := m.Drop(); role != NoRole {
		return role.Letter() + "@" + m.To().String()
	}
	return coordinates(m.From(), m.target(), m.Promotion())
}

package chess

// Wing is a side of the board to castle on.
type Wing uint8

// The wings. Kingside is toward the h-file, in Chess960 too.
const (
	Kingside Wing = iota
	Queenside
)

// String returns "kingside" or "queenside".
func (w Wing) String() string {
	if w == Kingside {
		return "kingside"
	}
	return "queenside"
}

// CastlingSquares returns where a king and a rook land when they castle.
func CastlingSquares(king, rook Square) (kingTo, rookTo Square) {
	rankStart := king &^ 7
	if rook > king {
		return rankStart + G1, rankStart + F1
	}
	return rankStart + C1, rankStart + D1
}

// CastlingRook returns the rook with which a side still has the right to castle
// on a wing, or NoSquare. The right does not make castling legal now.
func (p Position) CastlingRook(c Color, w Wing) Square {
	return (p.castling & p.board.Side(c) & wingOf(p.board.King(c), w)).First()
}

// wingOf returns the squares on the king's rank to one side of it.
func wingOf(king Square, w Wing) Bitboard {
	below := king.bit() - 1
	if w == Queenside {
		return king.Rank().Bitboard() & below
	}
	return king.Rank().Bitboard() &^ below &^ king.bit()
}

// mayCastle holds for a king that is not in check and a rook with the right.
func (p *Position) mayCastle(king, rook Square) bool {
	kingTo, rookTo := CastlingSquares(king, rook)
	// Lifting the rook too uncovers an attack along the rank in Chess960.
	others := p.board.roles[NoRole] &^ king.bit() &^ rook.bit()
	walk := between[king&63][kingTo&63] | kingTo.bit()
	if others&(walk|between[rook&63][rookTo&63]|rookTo.bit()) != 0 {
		return false
	}
	for ; walk != 0; walk &= walk - 1 {
		if p.board.attackers(walk.First(), p.turn.Other(), others) != 0 {
			return false
		}
	}
	return true
}

// areUsualForCastling reports whether a king and a rook on their home rank stand as in standard chess.
func areUsualForCastling(king, rook Square) bool {
	return king.File() == E1.File() && (fileA | fileH).Has(rook)
}

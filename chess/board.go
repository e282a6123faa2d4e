package chess

// Board is an arrangement of pieces, playable or not. The zero value is empty.
type Board struct {
	// roles[NoRole] holds every piece.
	roles  [King + 1]Bitboard
	colors [2]Bitboard
}

// At returns the piece on a square, with NoRole if it is empty.
func (b Board) At(s Square) Piece {
	if !b.Occupied().Has(s) {
		return Piece{}
	}
	piece := Piece{Role: b.roleAt(s)}
	if b.colors[Black].Has(s) {
		piece.Color = Black
	}
	return piece
}

// With returns the board with the piece on a square, in place of whatever stood
// there. The zero Piece empties the square.
func (b Board) With(s Square, piece Piece) Board {
	if s >= NoSquare {
		return b
	}
	if old := b.At(s); old.Role != NoRole {
		b.toggle(old.Color, old.Role, s.bit())
	}
	if piece.Role != NoRole && piece.Role <= King {
		b.toggle(piece.Color, piece.Role, s.bit())
	}
	return b
}

// Occupied returns the squares of all pieces.
func (b Board) Occupied() Bitboard { return b.roles[NoRole] }

// Side returns the squares of one side's pieces.
func (b Board) Side(c Color) Bitboard { return b.colors[c&1] }

// Pieces returns the squares of one side's pieces of one role.
func (b Board) Pieces(c Color, r Role) Bitboard {
	if r == NoRole || r > King {
		return 0
	}
	return b.colors[c&1] & b.roles[r]
}

// King returns the square of a side's king, or NoSquare if it has none.
func (b Board) King(c Color) Square { return b.Pieces(c, King).First() }

// Material returns the worth of a side's pieces in pawns.
func (b Board) Material(c Color) int {
	total := 0
	for role := Pawn; role < King; role++ {
		total += role.Value() * b.Pieces(c, role).Count()
	}
	return total
}

// Attackers returns the pieces of a side that attack a square, pinned or not.
func (b Board) Attackers(s Square, by Color) Bitboard {
	if s >= NoSquare {
		return 0
	}
	return b.attackers(s, by, b.Occupied())
}

func (b *Board) attackers(s Square, by Color, occupied Bitboard) Bitboard {
	s &= 63
	return b.colors[by&1] & (pawnAttacks[by.Other()&1][s]&b.roles[Pawn] |
		knightAttacks[s]&b.roles[Knight] |
		kingAttacks[s]&b.roles[King] |
		bishopAttacks(s, occupied)&(b.roles[Bishop]|b.roles[Queen]) |
		rookAttacks(s, occupied)&(b.roles[Rook]|b.roles[Queen]))
}

func (b *Board) roleAt(s Square) Role {
	// Each line gathers one bit of the role's number, so that nothing branches.
	r, s := &b.roles, s&63
	return Role((r[Pawn]|r[Bishop]|r[Queen])>>s&1 |
		(r[Knight]|r[Bishop]|r[King])>>s&1<<1 |
		(r[Rook]|r[Queen]|r[King])>>s&1<<2)
}

func (b *Board) toggle(c Color, r Role, squares Bitboard) {
	b.roles[NoRole] ^= squares
	b.roles[r] ^= squares
	b.colors[c&1] ^= squares
}

package chess

// A plain move is any but castling, en passant and promotion. Judging one from
// its target is much quicker than generating moves, and gives the same verdict.

// reachers returns the mover's pieces on origins that have a plain move to a
// square, pins and checks aside.
func (p *Position) reachers(origins Bitboard, to Square) Bitboard {
	b := &p.board
	ours, occupied := b.colors[p.turn&1], b.roles[NoRole]
	if ours&to.bit() != 0 {
		return 0
	}
	pawnTarget, back := to.bit()&^backRanks, -p.turn.forward()
	single := (pawnTarget &^ occupied).stepped(back)
	pawns := single | (single &^ occupied & thirdRank(p.turn)).stepped(back)
	if occupied&pawnTarget != 0 {
		pawns = pawnAttacks[p.turn.Other()&1][to&63]
	}
	return origins&ours&pawns&b.roles[Pawn] | b.officersAttacking(to, origins&ours, occupied)
}

// staysSafe reports whether the mover's king is out of check after a plain move.
func (p *Position) staysSafe(from, to Square) bool {
	b, king := &p.board, p.king()
	if king == from {
		king = to
	}
	theirs, occupied := b.colors[p.turn.Other()&1]&^to.bit(), b.roles[NoRole]&^from.bit()|to.bit()
	return theirs&b.roles[Pawn]&pawnAttacks[p.turn&1][king&63]|b.officersAttacking(king, theirs, occupied) == 0
}

// officersAttacking returns the candidates, pawns apart, that attack a square. It
// does without the sliders' large tables, which a lone query finds out of cache.
func (b *Board) officersAttacking(s Square, candidates, occupied Bitboard) Bitboard {
	s &= 63
	found := candidates & (knightAttacks[s]&b.roles[Knight] | kingAttacks[s]&b.roles[King])
	for sliders := candidates & b.slidersInLineWith(s); sliders != 0; sliders &= sliders - 1 {
		if between[s][sliders.First()&63]&occupied == 0 {
			found |= sliders & -sliders
		}
	}
	return found
}

// slidersInLineWith returns the sliders that would attack a square on an empty board.
func (b *Board) slidersInLineWith(s Square) Bitboard {
	return rookRays[s&63]&(b.roles[Rook]|b.roles[Queen]) | bishopRays[s&63]&(b.roles[Bishop]|b.roles[Queen])
}

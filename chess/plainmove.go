package chess

// A plain move is any but castling, en passant and promotion. Judging one from
// its target is much quicker than generating moves, and gives the same verdict.

// reachers returns the pieces with a plain move to a square, pins and checks aside.
func (p *Position) reachers(to Square) Bitboard {
	b := &p.board
	ours, occupied := b.colors[p.turn&1], b.roles[NoRole]
	if ours&to.bit() != 0 {
		return 0
	}
	pawnTarget, back := to.bit()&^backRanks, -p.turn.forward()
	single := (pawnTarget &^ occupied).stepped(back)
	double := (single &^ occupied & thirdRank(p.turn)).stepped(back)
	attackers, pawns := b.attackers(to, p.turn, occupied), single|double
	if occupied&pawnTarget != 0 {
		pawns = attackers
	}
	return attackers&^b.roles[Pawn] | pawns&b.roles[Pawn]&ours
}

// staysSafe reports whether the mover's king is out of check after a plain move.
func (p *Position) staysSafe(from, to Square) bool {
	king := p.king()
	if king == from {
		king = to
	}
	occupied := p.board.roles[NoRole]&^from.bit() | to.bit()
	return p.board.attackers(king, p.turn.Other(), occupied)&^to.bit() == 0
}

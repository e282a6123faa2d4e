package chess

import "math/bits"

// AppendCaptures appends every legal move that captures or promotes. It is quicker than
// picking them out of all the legal moves.
func (p Position) AppendCaptures(moves []Move) []Move {
	var buffer moveBuffer
	b := &p.board
	moves = append(moves, buffer[:p.generate(&buffer, everywhere, b.colors[p.turn.Other()&1])]...)
	pawns := b.roles[Pawn] & b.colors[p.turn&1]
	if targets := pawns.stepped(p.turn.forward())&backRanks&^b.roles[NoRole] | p.enPassant.Bitboard(); targets != 0 {
		moves = append(moves, buffer[:p.generate(&buffer, pawns, targets)]...)
	}
	return moves
}

// Hash returns a digest of the position's [Key], the same on every machine. Different
// keys rarely share one. It may change between releases, so do not store it.
func (p Position) Hash() uint64 {
	b := &p.board
	hash := stir(uint64(p.turn)<<8|uint64(p.enPassant), p.castling)
	hash = stir(hash, b.colors[White])
	for role := Pawn; role <= King; role++ {
		hash = stir(hash, b.roles[role])
	}
	if !p.variant.IsOrthodox() {
		for side, pocket := range p.pockets {
			held := Bitboard(p.variant)<<8 | Bitboard(p.checks[side])
			for _, count := range pocket.counts {
				held = held<<8 | Bitboard(count)
			}
			hash = stir(hash, held)
		}
		hash = stir(hash, p.promoted)
	}
	return stir(hash, 0)
}

func stir(hash uint64, squares Bitboard) uint64 {
	const goldenRatio, rootOfTwo = 0x9e3779b97f4a7c15, 0x6a09e667f3bcc909
	high, low := bits.Mul64(hash^uint64(squares)^rootOfTwo, goldenRatio)
	return high ^ low
}

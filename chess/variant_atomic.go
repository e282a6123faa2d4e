package chess

import (
	"cmp"

	"pawnpost/chess/internal/cause"
)

var atomic = rules{
	name: "atomic", title: "Atomic",
	canWin: hasMoreThanKing,
	played: func(before Position, m Move, after Position) Position {
		for s := range (before.Explosion(m) & after.board.Occupied()).Squares() {
			piece := after.board.At(s)
			after.board.toggle(piece.Color, piece.Role, s.bit())
			if after.castling &^= s.bit(); piece.Role == King {
				after.castling &^= piece.Color.HomeRank().Bitboard()
			}
		}
		return after
	},
	won: func(p Position) Result {
		if p.king() == NoSquare {
			return WinFor(p.turn.Other())
		}
		return Undecided
	},
	validate: func(p Position) error {
		b, waiting := &p.board, p.turn.Other()
		err := cmp.Or(b.validateKing(waiting), b.validateArmy(White), b.validateArmy(Black), validatePawns(b.roles[Pawn]&backRanks))
		if err != nil || p.king() == NoSquare {
			return err
		}
		// A king that steps away from the other, or a blast, can uncover any number of checks.
		if attackers := b.atomicCheckers(b.King(waiting), p.turn, b.Occupied()); attackers != 0 {
			return cause.New("fen.waiting-in-check Side Other Square", "it is %s's move, but %s is in check from %s", p.turn, waiting, attackers.First())
		}
		return b.validateKing(p.turn)
	},
}

// Explosion returns the squares that a move clears in Atomic, if it captures: its target, and those of all the
// pieces that it destroys but the one that moves. For any other move or variant it is empty. The move need not be legal.
func (p Position) Explosion(m Move) Bitboard {
	if p.variant != Atomic || p.Captured(m) == NoRole {
		return 0
	}
	return p.blast(m) &^ m.From().bit()
}

func (p *Position) blast(m Move) Bitboard {
	to := m.target()
	blast := to.bit() | kingAttacks[to&63]&p.board.roles[NoRole]&^p.board.roles[Pawn]
	if m.IsEnPassant() {
		blast |= (to - p.turn.forward()).bit()
	}
	return blast
}

// atomicCheckers returns those of the occupied squares from which a side could take a king. None can while
// their own king touches it, or is gone.
func (b *Board) atomicCheckers(king Square, by Color, occupied Bitboard) Bitboard {
	if theirs := b.Pieces(by, King) & occupied; king == NoSquare || theirs == 0 || theirs&kingAttacks[king&63] != 0 {
		return 0
	}
	return b.attackers(king, by, occupied) & occupied
}

func (p *Position) atomicMoves(out *moveBuffer, origins, targets Bitboard) (n moveCount) {
	b, king, them := &p.board, p.king(), p.turn.Other()
	if king == NoSquare {
		return 0
	}
	for _, m := range out[:p.uncheckedMoves(out, origins, targets)] {
		from, to, safe := m.From(), m.target(), false
		switch occupied := b.roles[NoRole] &^ from.bit(); {
		case b.roles[NoRole]&to.bit() != 0 || m.IsEnPassant():
			blast := p.blast(m) | from.bit()
			safe = blast&king.bit() == 0 && b.atomicCheckers(king, them, occupied&^blast) == 0
		case from == king:
			safe = b.atomicCheckers(to, them, occupied) == 0
		default:
			safe = b.atomicCheckers(king, them, occupied|to.bit()) == 0
		}
		if safe {
			n = out.put(n, m)
		}
	}
	for rook := p.castling & b.Side(p.turn) & targets; rook != 0 && origins.Has(king); rook &= rook - 1 {
		if p.mayCastleInAtomic(king, rook.First()) {
			n = out.put(n, newMove(king, rook.First())|castlingKind)
		}
	}
	return n
}

// mayCastleInAtomic lets the rook shield the king on its way, which matters only beside the other king.
func (p *Position) mayCastleInAtomic(king, rook Square) bool {
	b, them := &p.board, p.turn.Other()
	kingTo, rookTo := CastlingSquares(king, rook)
	others := b.roles[NoRole] &^ king.bit() &^ rook.bit()
	if others&(Between(king, kingTo)|kingTo.bit()|Between(rook, rookTo)|rookTo.bit()) != 0 {
		return false
	}
	for s := range (Between(king, kingTo) | king.bit()).Squares() {
		if b.atomicCheckers(s, them, others|rook.bit()) != 0 {
			return false
		}
	}
	return b.atomicCheckers(kingTo, them, others|rookTo.bit()) == 0
}

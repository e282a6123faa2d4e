package chess

import (
	"cmp"

	"pawnpost/chess/internal/cause"
)

func (p *Position) validate() error {
	if validate := variants[p.variant].validate; validate != nil {
		return validate(*p)
	}
	return p.validatePieces()
}

// validatePieces refuses arrangements that no game can reach and that the move
// generator, or an engine, may therefore assume away.
func (p *Position) validatePieces() error {
	b := &p.board
	err := cmp.Or(b.validateKing(White), b.validateArmy(White), b.validateKing(Black), b.validateArmy(Black))
	return cmp.Or(err, validatePawns(b.roles[Pawn]&backRanks), p.validateChecks())
}

func validatePawns(stray Bitboard) error {
	if stray != 0 {
		return cause.New("fen.stray-pawn Square", "a pawn stands on %s, and pawns cannot be on the first or last rank", stray.First())
	}
	return nil
}

func (p *Position) validateChecks() error {
	waiting := p.turn.Other()
	if attackers := p.board.Attackers(p.board.King(waiting), p.turn); attackers != 0 {
		return cause.New("fen.waiting-in-check Side Other Square", "it is %s's move, but %s is in check from %s", p.turn, waiting, attackers.First())
	}
	switch checkers := p.checkers(); {
	case checkers.Count() > 2:
		return cause.New("fen.checks Side Count", "%s is in check from %d pieces, and a move can give at most two checks", p.turn, checkers.Count())
	case checkers.several() && lineThrough[checkers.First()][checkers.last()].Has(p.king()):
		return cause.New("fen.impossible-checks Square Other", "no move can give check from both %s and %s", checkers.First(), checkers.last())
	}
	return nil
}

func (b *Board) validateKing(side Color) error {
	switch kings := b.Pieces(side, King).Count(); {
	case kings == 0:
		return cause.New("fen.no-king Side", "%s has no king", side)
	case kings > 1:
		return cause.New("fen.kings Side Count", "%s has %d kings", side, kings)
	}
	return nil
}

func (b *Board) validateArmy(side Color) error {
	pawns := b.Pieces(side, Pawn).Count()
	if pawns > 8 {
		return cause.New("fen.pawns Side Count", "%s has %d pawns, more than 8", side, pawns)
	}
	promoted := max(b.Pieces(side, Queen).Count()-1, 0) + max(b.Pieces(side, King).Count()-1, 0)
	for _, role := range [...]Role{Knight, Bishop, Rook} {
		promoted += max(b.Pieces(side, role).Count()-2, 0)
	}
	if pawns+promoted > 8 {
		return cause.New("fen.promotions Side", "%s has more pieces than promoting its missing pawns could give", side)
	}
	return nil
}

func (p *Position) validateCastling(side Color, rook Square) error {
	king := p.board.King(side)
	wing := Kingside
	if rook < king {
		wing = Queenside
	}
	switch {
	case p.variant == Antichess || p.variant == RacingKings:
		return cause.New("fen.variant-castling", "this variant has no castling")
	case king == NoSquare:
		return cause.New("fen.no-king Side", "%s has no king", side)
	case king.Rank() != side.HomeRank():
		return cause.New("fen.king-moved Side", "%s's king has left its first rank", side)
	case rook == NoSquare || p.promoted.Has(rook):
		return cause.New("fen.no-rook Side", "%s has no rook there to castle with", side)
	case p.variant != Chess960 && p.variant != Atomic && !areUsualForCastling(king, rook):
		return cause.New("fen.only-chess960 King Rook", "a king on %s and a rook on %s can castle only in Chess960", king, rook)
	case p.castling&wingOf(king, wing)&^rook.bit() != 0:
		return cause.New("fen.wing-taken", "another rook already has the right on that wing")
	}
	return nil
}

// validateDoubleStep checks that the last move can have been a pawn's over the
// crossed square.
func (p *Position) validateDoubleStep(crossed Square) error {
	mover := p.turn.Other()
	from, to := crossed-mover.forward(), crossed+mover.forward()
	pawn := Piece{mover, Pawn}
	if crossed.Rank() != [...]Rank{White: 2, Black: 5}[mover] || p.board.At(to) != pawn ||
		p.board.Occupied()&(from.bit()|crossed.bit()) != 0 {
		return cause.New("fen.no-double-step Square Piece", "the en passant square is %s, but no %s has just crossed it", crossed, pawn)
	}
	if p.variant == Antichess || p.variant == Atomic {
		return nil // Their kings may be attacked.
	}
	before := p.board.With(to, Piece{}).With(from, pawn)
	if attackers := before.Attackers(p.king(), mover); attackers != 0 {
		return cause.New("fen.earlier-check Square Side Attacker", "the en passant square is %s, but %s was in check from %s before that pawn moved", crossed, p.turn, attackers.First())
	}
	return nil
}

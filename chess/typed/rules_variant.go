package typed

import "pawnpost/chess"

// threats returns the opponent's pieces that would check the player's king on a square of a board.
func threats(p chess.Position, b chess.Board, king chess.Square) chess.Bitboard {
	them := p.Turn().Other()
	switch theirs := b.King(them); {
	case p.Variant() == chess.Antichess, king == chess.NoSquare:
		return 0
	case p.Variant() == chess.Atomic && (theirs == chess.NoSquare || theirs.Distance(king) == 1):
		return 0
	default:
		return b.Attackers(king, them)
	}
}

// takes reports whether a move along a clear path captures.
func takes(p chess.Position, r Reason) bool {
	return p.Board().Occupied().Has(r.To) || passesPawn(p, r.From, r.To)
}

func explodes(p chess.Position, r Reason) bool { return p.Variant() == chess.Atomic && takes(p, r) }

// exploded clears a square, and all but pawns around it.
func exploded(b chess.Board, centre chess.Square) chess.Board {
	for s := range (chess.Piece{Role: chess.King}).Attacks(centre, 0).Squares() {
		if b.At(s).Role != chess.Pawn {
			b = b.With(s, chess.Piece{})
		}
	}
	return b.With(centre, chess.Piece{})
}

func checkExplosion(p chess.Position, r Reason) Reason {
	switch king := p.Board().King(p.Turn()); {
	case !explodes(p, r):
		return r
	case r.From == king:
		return r.as(KingCannotCapture)
	case r.To.Distance(king) == 1:
		r.Threatened = king
		return r.as(BlowsUpOwnKing)
	default:
		return r
	}
}

func checkForcedCapture(p chess.Position, r Reason) Reason {
	if p.Variant() != chess.Antichess || takes(p, r) {
		return r
	}
	captures := filter(p.LegalMoves(), func(m chess.Move) bool { return p.Captured(m) != chess.NoRole })
	if len(captures) == 0 {
		return r
	}
	sortMoves(p, captures)
	r.Threatened = captures[0].To()
	return r.blame(MustCapture, p.Board(), captures[0].From())
}

func checkGivesNoCheck(p chess.Position, r Reason) Reason {
	if p.Variant() != chess.RacingKings {
		return r
	}
	king := p.Board().King(p.Turn().Other())
	checkers := p.Board().With(r.From, chess.Piece{}).With(r.To, r.Piece).Attackers(king, p.Turn())
	if checkers == 0 {
		return r
	}
	if r.Threatened = king; checkers.Has(r.To) {
		return r.blame(GivesCheck, p.Board(), r.From)
	}
	return r.blame(GivesCheck, p.Board(), checkers.First())
}

// isHorde reports whether a side plays without a king, and with pawns that may step two from the first rank.
func isHorde(v chess.Variant, side chess.Color) bool { return v == chess.Horde && side == chess.White }

func hasCastling(v chess.Variant, side chess.Color) bool {
	return v != chess.Antichess && v != chess.RacingKings && !isHorde(v, side)
}

package typed

import "pawnpost/chess"

// attempt returns the facts of a move, with no rule broken yet.
func attempt(p chess.Position, from, to chess.Square) Reason {
	r := because(NoReason)
	r.Piece, r.From, r.To = p.Board().At(from), from, to
	return r
}

// whyNot returns the first rule that a move of the player's own piece breaks.
func whyNot(p chess.Position, from, to chess.Square, promotion chess.Role) Reason {
	r := attempt(p, from, to)
	switch {
	case from == to:
		return r.as(AlreadyThere)
	case r.Piece.Role == chess.Pawn:
		r = checkPawnPath(p, r)
	default:
		r = checkPath(p.Board(), r)
	}
	for _, check := range [...]func(chess.Position, Reason) Reason{checkExplosion, checkKingSafety, checkEnPassant, checkForcedCapture, checkGivesNoCheck} {
		if r.Kind == NoReason {
			r = check(p, r)
		}
	}
	if r.Kind != NoReason {
		return r
	}
	return checkPromotion(p, r, promotion)
}

func checkEnPassant(p chess.Position, r Reason) Reason {
	if passesPawn(p, r.From, r.To) && p.EnPassant() != r.To {
		return r.blame(EnPassantLapsed, p.Board(), passedPawn(r.From, r.To))
	}
	return r
}

func checkPath(b chess.Board, r Reason) Reason {
	blockers := chess.Between(r.From, r.To) & b.Occupied()
	switch {
	case !r.Piece.Attacks(r.From, 0).Has(r.To):
		return r.as(WrongWay)
	case b.Side(r.Piece.Color).Has(r.To):
		return r.blame(OwnPiece, b, r.To)
	case blockers != 0:
		return r.blame(Blocked, b, nearest(blockers, r.From))
	default:
		return r
	}
}

func checkPawnPath(p chess.Position, r Reason) Reason {
	b := p.Board()
	start := r.From.Advance(p.Turn())
	steps := r.To.Advance(p.Turn()) - start
	blockers := (chess.Between(r.From, r.To) | r.To.Bitboard()) & b.Occupied()
	switch landing := p.EnPassant(); {
	case landing != chess.NoSquare && r.Piece.Attacks(r.From, 0).Has(landing) && r.To == passedPawn(r.From, landing):
		r = r.blame(EnPassantLanding, b, r.To)
		r.To = landing
		return r
	case steps < 0:
		return r.as(PawnBackwards)
	case r.From.File() != r.To.File():
		if r = checkPath(b, r); r.Kind == NoReason && blockers == 0 && !passesPawn(p, r.From, r.To) {
			return r.as(PawnNothingToTake)
		}
		return r
	case steps > 2:
		return r.as(PawnTooFar)
	case steps == 2 && start > 1:
		return r.as(PawnDoubleStep)
	case blockers == 0:
		return r
	}
	blocker := nearest(blockers, r.From)
	switch own := b.Side(p.Turn()).Has(blocker); {
	case blocker != r.To:
		return r.blame(Blocked, b, blocker)
	case own:
		return r.blame(OwnPiece, b, blocker)
	default:
		return r.blame(PawnBlocked, b, blocker)
	}
}

// passedPawn returns the square of the pawn that a capture en passant removes.
func passedPawn(from, to chess.Square) chess.Square { return chess.SquareAt(to.File(), from.Rank()) }

// passesPawn reports whether a move has the shape of a capture en passant.
func passesPawn(p chess.Position, from, to chess.Square) bool {
	b, us := p.Board(), p.Turn()
	return b.At(from).Role == chess.Pawn && from.Advance(us) == 4 && !b.Occupied().Has(to) &&
		b.Pieces(us.Other(), chess.Pawn).Has(passedPawn(from, to))
}

func checkKingSafety(p chess.Position, r Reason) Reason {
	us, them := p.Turn(), p.Turn().Other()
	moved := p.Board().With(r.From, chess.Piece{}).With(r.To, r.Piece)
	after := moved
	if passesPawn(p, r.From, r.To) {
		after = moved.With(passedPawn(r.From, r.To), chess.Piece{})
	}
	exposes := EnPassantExposes
	if explodes(p, r) {
		after, exposes = exploded(after, r.To), BlastExposes
	}
	king := after.King(us)
	attackers, checkers := threats(p, after, king), p.Checkers()
	if attackers == 0 {
		return r
	}
	r.Threatened = king
	switch {
	case attackers.Has(after.King(them)):
		return r.blame(KingsTouch, after, after.King(them))
	case r.Piece.Role == chess.King:
		return r.blame(IntoCheck, after, nearest(attackers, king))
	case checkers.Count() > 1 && attackers&checkers != 0:
		second := (checkers &^ checkers.First().Bitboard()).First()
		r.Accomplice = Placed{p.Board().At(second), second}
		return r.blame(DoubleCheck, p.Board(), checkers.First())
	case attackers&checkers != 0:
		return r.blame(InCheck, after, checkers.First())
	case !moved.Attackers(king, them).Has(attackers.First()):
		return r.blame(exposes, after, attackers.First())
	default:
		return r.blame(Pinned, after, attackers.First())
	}
}

func checkPromotion(p chess.Position, r Reason, promotion chess.Role) Reason {
	r.Named = promotion
	switch {
	case promotion == chess.NoRole:
		return r
	case r.Piece.Role != chess.Pawn:
		return r.as(OnlyPawnsPromote)
	case r.To.Rank() != r.Piece.Color.Other().HomeRank():
		return r.as(EarlyPromotion)
	case promotion == chess.King && p.Variant() != chess.Antichess || promotion == chess.Pawn:
		return r.as(BadPromotion)
	default:
		return r
	}
}

// whyNotCastle returns the first condition of castling that fails.
func whyNotCastle(p chess.Position, wing chess.Wing) Reason {
	if !hasCastling(p.Variant(), p.Turn()) {
		return because(NoCastling)
	}
	b := p.Board()
	king, rook := b.King(p.Turn()), p.CastlingRook(p.Turn(), wing)
	r := attempt(p, king, chess.NoSquare)
	r.Wing = wing
	if rook == chess.NoSquare {
		return r.as(CastlingRightLost)
	}
	kingTo, rookTo := chess.CastlingSquares(king, rook)
	r.To = kingTo
	// Lifting the rook too uncovers an attack along the rank in Chess960.
	lifted := b.With(king, chess.Piece{}).With(rook, chess.Piece{})
	walk := chess.Between(king, kingTo) | kingTo.Bitboard()
	if blockers := (walk | chess.Between(rook, rookTo) | rookTo.Bitboard()) & lifted.Occupied(); blockers != 0 {
		return r.blame(CastlingBlocked, b, nearest(blockers, king))
	}
	if p.InCheck() {
		r.Threatened = king
		return r.blame(CastlingInCheck, b, p.Checkers().First())
	}
	for walk != 0 {
		square := nearest(walk, king)
		walk &^= square.Bitboard()
		crossed := lifted
		if p.Variant() == chess.Atomic { // Beside the other king, it matters that the rook is a shield.
			if crossed = lifted.With(rook, b.At(rook)); square == kingTo {
				crossed = lifted.With(rookTo, b.At(rook))
			}
		}
		if attackers := threats(p, crossed, square); attackers != 0 {
			r.To, r.Threatened = square, square
			if square == kingTo {
				return r.blame(CastlingIntoCheck, b, attackers.First())
			}
			return r.blame(CastlingThroughCheck, b, attackers.First())
		}
	}
	return r
}

// nearest returns the square of a non-empty set that is closest to another.
func nearest(squares chess.Bitboard, to chess.Square) chess.Square {
	best := squares.First()
	for s := range squares.Squares() {
		if s.Distance(to) < best.Distance(to) {
			best = s
		}
	}
	return best
}

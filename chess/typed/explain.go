package typed

import (
	"cmp"
	"slices"

	"pawnpost/chess"
)

// explain returns the most helpful reason why none of the intents is legal: that
// of the piece that comes closest to making the move.
func explain(p chess.Position, intents []intent) Reason {
	if coordinates := filter(intents, intent.isCoordinates); len(coordinates) > 0 {
		intents = coordinates
	} else if old := filter(intents, isPlainlyDescriptive); len(old) > 0 {
		intents = old
	} else if named := namedPieces(p, intents); len(named) > 0 {
		intents = named
	} else if own := filter(intents, isOwn); len(own) > 0 {
		intents = own
	}
	best, bestScore := because(Unreadable), []int(nil)
	for _, in := range intents {
		for _, r := range in.failures(p) {
			if score := helpfulness(in, r); slices.Compare(score, bestScore) > 0 {
				best, bestScore = r, score
			}
		}
	}
	return best
}

// namedPieces returns the intents that take a capital for one of the member's piece letters.
// "B1C3" and "B2b4" are two squares, unless they are good algebraic for a piece that is there.
func namedPieces(p chess.Position, intents []intent) []intent {
	twoSquares := slices.ContainsFunc(intents, intent.isTwoSquares)
	return filter(intents, func(in intent) bool {
		return in.named && isOwn(in) && (!twoSquares || !in.recased && in.movers(p) != 0)
	})
}

// helpfulness ranks a reason; earlier numbers count for more.
func helpfulness(in intent, r Reason) []int {
	nearness := 0
	if r.From != chess.NoSquare && r.To != chess.NoSquare {
		nearness = 8 - r.From.Distance(r.To)
		if r.Piece.Role == chess.Bishop && r.From.IsLight() == r.To.IsLight() {
			nearness += 8
		}
	}
	progress := r.Kind.progress()
	return []int{max(progress, offCourse), count(!in.unusual), count(!in.recased), progress, nearness}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// How far a move gets before it fails.
const (
	missing = iota
	backwards
	offCourse
	idle
	obstructed
	occupied
	unsafe
	misspelt
)

func (k ReasonKind) progress() int {
	switch k {
	case PawnBackwards, CastlingRightLost, NoCastling:
		return backwards
	case WrongWay, PawnTooFar, PawnDoubleStep:
		return offCourse
	case PawnNothingToTake:
		return idle
	case Blocked, PawnBlocked, CastlingBlocked:
		return obstructed
	case OwnPiece, AlreadyThere, EnPassantLapsed, DropOnPiece, PawnDropRank:
		return occupied
	case Pinned, InCheck, DoubleCheck, IntoCheck, KingsTouch, EnPassantExposes,
		CastlingInCheck, CastlingThroughCheck, CastlingIntoCheck,
		MustCapture, BlowsUpOwnKing, KingCannotCapture, BlastExposes, GivesCheck, DropInCheck:
		return unsafe
	case PawnNotNamed, EnPassantLanding, BadPromotion, EarlyPromotion, OnlyPawnsPromote:
		return misspelt
	default:
		return missing
	}
}

// nearMiss returns why one of the failed intents is not legal, if that is reason
// enough to ask before playing another reading: it names two squares, or it fails
// only to a pin, a check or a piece in the way.
func nearMiss(p chess.Position, failed []intent) Reason {
	r := explain(p, failed)
	if progress := r.Kind.progress(); progress == obstructed || progress == unsafe || slices.ContainsFunc(failed, intent.isCoordinates) {
		return r
	}
	return Reason{}
}

// wrongVictim returns a reason if the move takes another piece than all the intents say.
func wrongVictim(p chess.Position, m chess.Move, intents []intent) Reason {
	taken := p.Captured(m)
	if taken == chess.NoRole || slices.ContainsFunc(intents, func(in intent) bool { return in.victim == chess.NoRole || in.victim == taken }) {
		return Reason{}
	}
	square := m.To()
	if m.IsEnPassant() {
		square = passedPawn(m.From(), m.To())
	}
	r := attempt(p, m.From(), m.To()).blame(WrongPiece, p.Board(), square)
	r.Named = intents[0].victim
	return r
}

// failures returns a reason for each way of carrying out an intent that is not legal.
func (in intent) failures(p chess.Position) []Reason {
	if in.drops {
		return []Reason{whyNotDrop(p, in.role, in.to.First())}
	}
	if wing, ok := in.castlingWing(p); ok {
		return []Reason{whyNotCastle(p, wing)}
	}
	if in.castles {
		return nil
	}
	if in.promotes && in.movers(p) != 0 {
		return []Reason{in.whyNotPromote(p)}
	}
	var reasons []Reason
	if in.straight {
		reasons = unnamedCaptures(p, in.to.First())
	}
	for from := range in.movers(p).Squares() {
		for to := range in.targets(p, from).Squares() {
			if r := whyNot(p, from, to, in.promotion); r.Kind != NoReason {
				reasons = append(reasons, r)
			}
		}
	}
	if len(reasons) == 0 {
		return []Reason{in.absence(p)}
	}
	return reasons
}

// whyNotPromote explains the next step of the pawn that is nearest to promoting.
func (in intent) whyNotPromote(p chess.Position) Reason {
	pawns := slices.Collect(in.movers(p).Squares())
	from, ahead := pawns[len(pawns)-1], chess.Rank(1)
	if p.Turn() == chess.Black {
		from, ahead = pawns[0], -ahead
	}
	return whyNot(p, from, chess.SquareAt(from.File(), from.Rank()+ahead), cmp.Or(in.promotion, chess.Queen))
}

// targets returns the squares at which the intent aims one piece.
func (in intent) targets(p chess.Position, from chess.Square) chess.Bitboard {
	board := p.Board()
	attacks := board.At(from).Attacks(from, 0)
	switch {
	case in.to.Count() == 1:
		return in.to
	case in.to != anywhere && in.victim != chess.NoRole:
		victims := board.Pieces(p.Turn().Other(), in.victim)
		return cmp.Or(victims&in.to, victims)
	case in.to != anywhere:
		return in.to & attacks
	case !in.enPassant:
		return board.Pieces(p.Turn().Other(), in.victim)
	}
	var passing chess.Bitboard
	for to := range attacks.Squares() {
		if passesPawn(p, from, to) {
			passing |= to.Bitboard()
		}
	}
	return passing
}

// absence says which of the pieces that an intent needs is not there.
func (in intent) absence(p chess.Position) Reason {
	r := because(NoSuchPiece)
	switch {
	case in.movers(p) != 0 && in.enPassant:
		return r.as(NoEnPassant)
	case in.movers(p) != 0:
		r.Named = in.victim
		return r.as(NoSuchVictim)
	case in.from.Count() > 1:
		r.Piece, r.Searched = chess.Piece{Color: p.Turn(), Role: in.role}, in.from
		return r
	}
	r.From = in.from.First()
	switch r.Piece = p.Board().At(r.From); {
	case r.Piece.Role == chess.NoRole:
		return r.as(EmptySquare)
	case r.Piece.Color != p.Turn():
		return r.as(OpponentsPiece)
	default:
		r.Named = in.role
		return r.blame(WrongPiece, p.Board(), r.From)
	}
}

// unnamedCaptures points to the pawns that could take on a square typed alone.
func unnamedCaptures(p chess.Position, to chess.Square) []Reason {
	var reasons []Reason
	for _, m := range p.LegalMoves() {
		if r := attempt(p, m.From(), to); m.To() == to && r.Piece.Role == chess.Pawn && p.Captured(m) != chess.NoRole {
			reasons = append(reasons, r.as(PawnNotNamed))
		}
	}
	return reasons
}

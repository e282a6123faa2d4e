package search

import "pawnpost/chess"

// fullPhase is the phase of the starting position. Kings and pawns alone have phase 0.
const fullPhase = 24

var phaseOf = [...]Value{chess.Knight: 1, chess.Bishop: 1, chess.Rook: 2, chess.Queen: 4}

// officers tells how knights, bishops, rooks and queens are valued.
var officers = [...]struct {
	// Each safe square beyond usualReach adds perSquare, and each one short of it costs as much.
	usualReach Value
	perSquare  tapered
	// menace is added for each attacked square around the enemy king.
	menace Value
}{
	chess.Knight: {4, tapered{5, 4}, 3},
	chess.Bishop: {6, tapered{5, 5}, 2},
	chess.Rook:   {6, tapered{2, 4}, 3},
	chess.Queen:  {12, tapered{1, 3}, 4},
}

var (
	bishopPair   = tapered{30, 50}
	rookOpenFile = tapered{14, 5}
	doubledPawn  = tapered{-10, -20}
	isolatedPawn = tapered{-12, -12}
	guardedPawn  = tapered{7, 7}
	shieldPawn   = tapered{12, 0}
	openKingFile = tapered{-20, 0}
	// pawnThreat is for each enemy officer that a pawn attacks.
	pawnThreat = tapered{35, 25}
)

const tempo Value = 10

// side is one side's view of the board, and what it has there.
type side struct {
	color       chess.Color
	king        chess.Square
	pawns       chess.Bitboard
	pawnAttacks chess.Bitboard
	knights     int
	// force is the worth of the officers.
	force, phase Value
	total        tapered
}

// evaluate judges a calm position for the side to move.
func evaluate(p *chess.Position) Value {
	var us, them side
	value := balance(p, &us, &them)
	if value > 0 {
		value = us.convert(value, &them)
	} else {
		value = -them.convert(-value, &us)
	}
	// An advantage fades as the 50-move rule nears, which makes progress worth something.
	return (value + tempo) * Value(3*drawPlies-min(p.QuietPlies(), drawPlies)) / (3 * drawPlies)
}

// balance weighs both sides, of which each has one king, and returns the lead of the one to move.
func balance(p *chess.Position, us, them *side) Value {
	board := p.Board()
	*us, *them = newSide(&board, p.Turn()), newSide(&board, p.Turn().Other())
	us.weigh(&board, them)
	them.weigh(&board, us)
	phase := min(us.phase+them.phase, fullPhase)
	return ((us.total.middle-them.total.middle)*phase + (us.total.end-them.total.end)*(fullPhase-phase)) / fullPhase
}

func newSide(board *chess.Board, color chess.Color) side {
	pawns := board.Pieces(color, chess.Pawn)
	return side{color: color, king: board.King(color), pawns: pawns, pawnAttacks: beside(ahead(color, pawns))}
}

func (s *side) weigh(board *chess.Board, enemy *side) {
	s.weighPawns(board, enemy)
	s.weighOfficers(board, enemy)
	s.weighKing()
}

func (s *side) weighPawns(board *chess.Board, enemy *side) {
	front := allAhead(s.color, s.pawns)
	files := s.pawns | front | allAhead(enemy.color, s.pawns)
	s.total.add(doubledPawn, (s.pawns & front).Count())
	s.total.add(isolatedPawn, (s.pawns &^ beside(files)).Count())
	s.total.add(guardedPawn, (s.pawns & s.pawnAttacks).Count())
	s.total.add(pawnThreat, (s.pawnAttacks & board.Side(enemy.color) &^ enemy.pawns).Count())
	watched := allAhead(enemy.color, enemy.pawns)
	watched |= beside(watched)
	for square := range s.pawns.Squares() {
		s.total.add(placement[s.color][chess.Pawn][square], 1)
		if watched.Has(square) {
			continue
		}
		// A passed pawn grows with the square of its progress, and with the nearer king.
		steps, next := Value(square.Advance(s.color)-1), ahead(s.color, square.Bitboard())
		escort := Value(2*enemy.king.Distance(next.First()) - s.king.Distance(next.First()))
		passed := tapered{3 * steps * steps, 10 + 5*steps*steps + 2*steps*escort}
		if board.Occupied()&next != 0 {
			passed = tapered{passed.middle / 2, passed.end / 2}
		}
		s.total.add(passed, 1)
	}
}

func (s *side) weighOfficers(board *chess.Board, enemy *side) {
	s.knights = board.Pieces(s.color, chess.Knight).Count()
	occupied := board.Occupied()
	safe := ^(board.Side(s.color) | enemy.pawnAttacks)
	court := chess.Piece{Role: chess.King}.Attacks(enemy.king, 0)
	court |= ahead(enemy.color, court)
	var menace, attackers Value
	for role := chess.Knight; role <= chess.Queen; role++ {
		traits := &officers[role]
		for square := range board.Pieces(s.color, role).Squares() {
			s.force += worth[role]
			s.phase += phaseOf[role]
			attacks := chess.Piece{Role: role}.Attacks(square, occupied)
			s.total.add(placement[s.color][role][square], 1)
			s.total.add(traits.perSquare, (attacks&safe).Count()-int(traits.usualReach))
			if attacks&court != 0 {
				attackers++
				menace += traits.menace * Value((attacks & court).Count())
			}
			if file := square.File().Bitboard(); role == chess.Rook && file&s.pawns == 0 {
				s.total.add(rookOpenFile, 2-min((file&enemy.pawns).Count(), 1))
			}
		}
	}
	if board.Pieces(s.color, chess.Bishop).Count() > 1 {
		s.total.add(bishopPair, 1)
	}
	// An attack counts for more with each piece that joins it, and for little without a queen.
	if board.Pieces(s.color, chess.Queen) == 0 {
		menace /= 2
	}
	s.total.middle += min(menace*attackers*attackers/2, 500)
}

func (s *side) weighKing() {
	s.total.add(placement[s.color][chess.King][s.king], 1)
	front := ahead(s.color, s.king.Bitboard())
	front |= beside(front)
	s.total.add(shieldPawn, (s.pawns & (front | ahead(s.color, front))).Count())
	s.total.add(openKingFile, (front &^ (s.pawns | allAhead(s.color.Other(), s.pawns))).Count())
}

// convert corrects the lead of the side that is ahead for how endings are won.
func (s *side) convert(lead Value, enemy *side) Value {
	margin := s.force - enemy.force
	twoKnights := s.knights == 2 && s.force == 2*worth[chess.Knight]
	switch {
	case s.pawns == 0 && (margin <= worth[chess.Bishop] || twoKnights):
		return lead / 8
	case enemy.pawns == 0 && margin > worth[chess.Bishop]:
		// Mate needs the enemy king at the edge, and our own close by.
		return lead + 15*(maxCentrality-centrality(enemy.king)) + 10*Value(14-taxicab(s.king, enemy.king))
	}
	return lead
}

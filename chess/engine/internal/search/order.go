package search

import "pawnpost/chess"

// Moves are tried by rank: the table's move, sound captures, quiet moves that refuted a
// sibling, other quiet moves by their history, and last the captures that lose material.
const (
	tableRank   = 4 * maxHistory
	captureRank = 3 * maxHistory
	killerRank  = 2 * maxHistory
	losingRank  = -2 * maxHistory
	maxHistory  = 1 << 14
)

// worth is what a piece counts for in an exchange.
var worth = [...]Value{chess.Pawn: 100, chess.Knight: 325, chess.Bishop: 325, chess.Rook: 500, chess.Queen: 975, chess.King: 5000}

// gain is the material that a move wins if it goes unanswered.
func gain(p *chess.Position, m chess.Move) Value {
	taken := p.Captured(m)
	if taken != chess.NoRole && p.Variant() == chess.Atomic {
		return blastGain(p, m)
	}
	return worth[taken] + max(worth[m.Promotion()]-worth[chess.Pawn], 0)
}

func (s *searcher) rank(f *frame, moves []chess.Move, first chess.Move) {
	p := &f.position
	board := p.Board()
	history := &s.history[p.Turn()]
	for i, m := range moves {
		switch won := gain(p, m); {
		case m == first:
			f.ranks[i] = tableRank
		case won > 0 && losesMaterial(p, m):
			f.ranks[i] = losingRank + int32(won)
		case won > 0:
			f.ranks[i] = captureRank + int32(won) - int32(board.At(m.From()).Role)
		case m == f.killers[0]:
			f.ranks[i] = killerRank + 1
		case m == f.killers[1]:
			f.ranks[i] = killerRank
		default:
			f.ranks[i] = history[m.From()][m.To()]
		}
	}
}

// pick swaps the best of the moves from i on into place i. Most nodes need only a few.
func (f *frame) pick(moves []chess.Move, i int) chess.Move {
	ranks, best := f.ranks[:len(moves)], i
	for j := i + 1; j < len(ranks); j++ {
		if ranks[j] > ranks[best] {
			best = j
		}
	}
	moves[i], moves[best] = moves[best], moves[i]
	ranks[i], ranks[best] = ranks[best], ranks[i]
	return moves[i]
}

// reward promotes a quiet move that refuted, at the cost of those that failed to.
func (s *searcher) reward(f *frame, failed []chess.Move, m chess.Move, depth int) {
	if gain(&f.position, m) > 0 {
		return
	}
	if f.killers[0] != m {
		f.killers = [2]chess.Move{m, f.killers[0]}
	}
	step := int32(min(8*depth*depth, maxHistory/8))
	history := &s.history[f.position.Turn()]
	count := &history[m.From()][m.To()]
	*count += step - *count*step/maxHistory
	for _, other := range failed {
		count = &history[other.From()][other.To()]
		*count -= step + *count*step/maxHistory
	}
}

// losesMaterial plays out the captures on a move's target, cheapest piece first and
// pins aside, and reports whether the mover ends up behind. Atomic has no taking back, and Antichess no loss in it.
func losesMaterial(p *chess.Position, m chess.Move) bool {
	if p.Variant() == chess.Atomic || p.Variant() == chess.Antichess {
		return false
	}
	board, to, us := p.Board(), m.To(), p.Turn()
	balance, exposed := gain(p, m), worth[max(board.At(m.From()).Role, m.Promotion(), m.Drop())]
	occupied := board.Occupied() &^ m.From().Bitboard()
	for side := us.Other(); !m.IsCastling(); side = side.Other() {
		// A side stops if it is content already, or if even a free capture would not do.
		after := balance - exposed
		if side == us {
			after = balance + exposed
		}
		if (balance < 0) == (after < 0) {
			break
		}
		role, from := cheapestAttacker(&board, to, side, occupied)
		if role == chess.NoRole {
			break
		}
		balance, exposed = after, worth[role]
		occupied &^= from.Bitboard()
	}
	return balance < 0
}

func cheapestAttacker(board *chess.Board, to chess.Square, side chess.Color, occupied chess.Bitboard) (chess.Role, chess.Square) {
	for role := chess.Pawn; role <= chess.King; role++ {
		if pieces := board.Pieces(side, role) & occupied; pieces != 0 {
			if pieces &= (chess.Piece{Color: side.Other(), Role: role}).Attacks(to, occupied); pieces != 0 {
				return role, pieces.First()
			}
		}
	}
	return chess.NoRole, chess.NoSquare
}

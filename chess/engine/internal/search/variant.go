package search

import "pawnpost/chess"

// The search of a variant that is not orthodox asks the rules at every node whether the game is over. It never
// passes, and prunes nothing by a margin: any quiet move may win at once, and having to move may be what loses.

// decided returns the value of a ply's position, if the game ends there.
func (s *searcher) decided(ply int) (_ Value, over bool) {
	if s.goal == nil {
		return 0, s.drawn(ply)
	}
	p := &s.frames[ply].position
	outcome := p.Outcome()
	switch winner, won := outcome.Result.Winner(); {
	case won && winner == p.Turn():
		return mate - Value(ply), true
	case won:
		return Value(ply) - mate, true
	}
	return 0, outcome.Over() || p.QuietPlies() >= drawPlies && p.Variant() != chess.Crazyhouse || s.repeats(ply)
}

// reach is how many plies back a position could have stood before. Drops undo captures and pawn moves.
func reach(p *chess.Position) int {
	if p.Variant() == chess.Crazyhouse {
		return drawPlies
	}
	return p.QuietPlies()
}

// quiesceVariant is quiesce for a position that is not decided. A side that has to capture cannot stand still.
func (s *searcher) quiesceVariant(ply int, alpha, beta Value) Value {
	f := &s.frames[ply]
	if !s.visit() {
		return 0
	}
	if ply >= maxPly {
		return s.judge(ply)
	}
	p := &f.position
	best, forced := -infinity, p.InCheck()
	var moves []chess.Move
	switch {
	case forced:
		moves = p.AppendLegalMoves(f.moves[:0])
	case p.Variant() == chess.Antichess:
		moves = p.AppendCaptures(f.moves[:0])
		if forced = len(moves) > 0 && p.Captured(moves[0]) != chess.NoRole; !forced {
			return s.judge(ply)
		}
	default:
		if best = s.judge(ply); best >= beta {
			return best
		}
		moves = p.AppendCaptures(f.moves[:0])
	}
	s.rank(f, moves, chess.NoMove)
	for i := range moves {
		m := f.pick(moves, i)
		if f.ranks[i] < captureRank && best > -surelyMate {
			break
		}
		if !forced && s.flaws.overlooks(f, m) {
			continue
		}
		s.play(ply, m)
		value, over := s.decided(ply + 1)
		if !over {
			value = s.quiesceVariant(ply+1, -beta, -max(alpha, best))
		}
		if best = max(best, -value); best >= beta || s.stopped {
			break
		}
	}
	return best
}

// blastGain is what a capture in Atomic destroys of the enemy's, less what it destroys of the mover's.
func blastGain(p *chess.Position, m chess.Move) (won Value) {
	board := p.Board()
	for square := range (p.Explosion(m) | m.From().Bitboard()).Squares() {
		if piece := board.At(square); piece.Color == p.Turn() {
			won -= atomicWorth[piece.Role]
		} else {
			won += atomicWorth[piece.Role]
		}
	}
	return won
}

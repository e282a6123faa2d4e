package search

import (
	"math/bits"

	"pawnpost/chess"
)

const (
	drawPlies = 100
	// plyMargin is the most that a quiet ply is expected to change the value.
	plyMargin Value = 100
	// shallow is the depth up to which plyMargin is trusted.
	shallow = 3
)

// search returns the value of a ply's position: exact between alpha and beta, and a
// bound outside them. Once the search has stopped, the value means nothing.
func (s *searcher) search(ply, depth int, alpha, beta Value) Value {
	f := &s.frames[ply]
	f.best = f.best[:0]
	if value, over := s.decided(ply); over {
		s.visit()
		return value
	}
	inCheck := f.position.InCheck()
	if inCheck {
		depth++
	}
	if depth <= 0 || ply >= maxPly {
		if s.goal != nil {
			return s.quiesceVariant(ply, alpha, beta)
		}
		return s.quiesce(ply, alpha, beta)
	}
	if !s.visit() {
		return 0
	}
	scouting := beta-alpha == 1
	if fastest := mate - Value(ply) - 1; alpha >= fastest {
		return fastest
	}
	hash := s.hashes[s.root+ply]
	known := s.table.find(hash)
	if value, ok := known.settles(ply, depth, alpha, beta); ok && scouting {
		return value
	}
	hopeless := false
	if scouting && !inCheck && s.goal == nil && max(beta, -beta) < surelyMate {
		standing := s.judge(ply)
		if standing >= beta && s.holdsWithoutMoving(ply, depth, standing, beta) {
			return beta
		}
		hopeless = depth <= shallow && standing+plyMargin*Value(depth) <= alpha
	}
	if known.move == chess.NoMove && depth > shallow+1 {
		depth-- // Without a move to try first, a full search costs too much.
	}

	moves := f.position.AppendLegalMoves(f.moves[:0])
	if len(moves) == 0 {
		return noMoves(ply, inCheck)
	}
	s.rank(f, moves, known.move)
	best, bestMove, kind, tried := -infinity, chess.NoMove, atMost, 0
	for i := range moves {
		m := f.pick(moves, i)
		if lastResort := tried == 0 && i == len(moves)-1; !inCheck && !lastResort && s.flaws.overlooks(f, m) {
			continue
		}
		s.play(ply, m)
		reduction := 0
		if tried > 0 && !inCheck && f.ranks[i] < killerRank && !s.frames[ply+1].position.InCheck() {
			if hopeless {
				best = max(best, alpha)
				continue
			}
			reduction = lateReduction(depth, tried, scouting)
		}
		value := s.reply(ply, depth-1, reduction, alpha, beta, tried == 0)
		if s.stopped {
			return 0
		}
		tried++
		if best = max(best, value); value <= alpha {
			continue
		}
		alpha, bestMove, kind = value, m, exact
		if value >= beta {
			kind = atLeast
			s.reward(f, moves[:i], m, depth)
			break
		}
		f.best = append(append(f.best[:0], m), s.frames[ply+1].best...)
	}
	s.table.store(hash, ply, depth, best, kind, bestMove)
	return best
}

// reply values the move just played. Any move but the first has to pass cheaper
// searches before it earns a full one.
func (s *searcher) reply(ply, depth, reduction int, alpha, beta Value, first bool) Value {
	if !first {
		value := -s.search(ply+1, depth-reduction, -alpha-1, -alpha)
		if value > alpha && reduction > 0 {
			value = -s.search(ply+1, depth, -alpha-1, -alpha)
		}
		if value <= alpha || value >= beta {
			return value
		}
	}
	return -s.search(ply+1, depth, -beta, -alpha)
}

// lateReduction is how many plies to spare on a quiet move that is late in the order.
func lateReduction(depth, tried int, scouting bool) int {
	if depth < 3 || tried < 3 {
		return 0
	}
	reduction := bits.Len(uint(depth)) * bits.Len(uint(tried)) / 7
	if !scouting {
		reduction--
	}
	return min(max(reduction, 0), depth-2)
}

// holdsWithoutMoving reports whether the side to move is so far ahead that it reaches
// beta even after a pass. With only pawns a pass could be its best move, so none is tried.
func (s *searcher) holdsWithoutMoving(ply, depth int, standing, beta Value) bool {
	f := &s.frames[ply]
	board, us := f.position.Board(), f.position.Turn()
	if f.arrival == chess.NoMove || (board.Side(us)&^board.Pieces(us, chess.Pawn)).Count() == 1 {
		return false
	}
	if depth <= shallow && standing-plyMargin*Value(depth) >= beta {
		return true
	}
	if depth < 2 {
		return false
	}
	s.play(ply, chess.NoMove)
	return -s.search(ply+1, depth-3-depth/6, -beta, -beta+1) >= beta
}

// quiesce plays out captures and escapes from check, so that only calm positions are judged.
func (s *searcher) quiesce(ply int, alpha, beta Value) Value {
	f := &s.frames[ply]
	if !s.visit() {
		return 0
	}
	if ply >= maxPly {
		return s.judge(ply)
	}
	best, inCheck := -infinity, f.position.InCheck()
	var moves []chess.Move
	if inCheck {
		if moves = f.position.AppendLegalMoves(f.moves[:0]); len(moves) == 0 {
			return noMoves(ply, inCheck)
		}
	} else {
		if stalemated(f) {
			return 0
		}
		if best = s.judge(ply); best >= beta {
			return best
		}
		moves = f.position.AppendCaptures(f.moves[:0])
	}
	standing := best
	s.rank(f, moves, chess.NoMove)
	for i := range moves {
		m := f.pick(moves, i)
		if f.ranks[i] < captureRank && best > -surelyMate {
			break
		}
		if !inCheck {
			if hope := standing + gain(&f.position, m) + 2*plyMargin; hope <= alpha {
				best = max(best, hope)
				continue
			}
			if s.flaws.overlooks(f, m) {
				continue
			}
		}
		s.play(ply, m)
		if best = max(best, -s.quiesce(ply+1, -beta, -max(alpha, best))); best >= beta {
			break
		}
	}
	return best
}

// stalemated looks only at a bare king, where stalemate is common and cheap to see.
func stalemated(f *frame) bool {
	p := &f.position
	return p.Board().Side(p.Turn()).Count() == 1 && len(p.AppendLegalMoves(f.moves[:0])) == 0
}

func noMoves(ply int, inCheck bool) Value {
	if inCheck {
		return Value(ply) - mate
	}
	return 0
}

// drawn reports a draw by the 50-move rule, by material or by repetition.
func (s *searcher) drawn(ply int) bool {
	f := &s.frames[ply]
	if f.position.QuietPlies() >= drawPlies {
		return f.position.Outcome().Ending != chess.Checkmate
	}
	p := &f.position
	return s.repeats(ply) || p.Board().Occupied().Count() <= 4 && !p.HasMatingMaterial(chess.White) && !p.HasMatingMaterial(chess.Black)
}

// repeats reports a third occurrence. A position that repeats within the search could repeat again, so that counts at once.
func (s *searcher) repeats(ply int) bool {
	now, seen := s.root+ply, false
	for back := 4; back <= s.frames[ply].reversible; back += 2 {
		if s.hashes[now-back] == s.hashes[now] {
			if seen || back < ply {
				return true
			}
			seen = true
		}
	}
	return false
}

package miner

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/puzzle/internal/mate"
	"pawnpost/chess/puzzle/internal/material"
)

// kind is the sort of answer that a blunder seems to have, from common to rare.
type kind uint8

const (
	hangingPiece kind = iota
	mateInOne
	mateInTwo
	shortTactic
	longTactic
	longMate
)

// shares are the chances that a position is searched for each kind. Without them the
// common kinds would crowd out the rest.
var shares = [...]float64{hangingPiece: 0.002, mateInOne: 0.06, mateInTwo: 0.5, shortTactic: 1, longTactic: 0.3, longMate: 1}

// How many forcing moves in a row the search for blunders tries.
const tacticMoves, mateMoves = 3, 4

// blunder is a move that seems to lose to a reply.
type blunder struct {
	move, reply chess.Move
	kind        kind
	appeal      float64
}

// blunders returns the moves that seem to lose by force: the rarest kind first, and then
// the most tempting. Counting material is far cheaper than asking the engine about each.
func blunders(p chess.Position, random *rand.Rand) []blunder {
	chance := random.Float64()
	goal := max(material.Lead(p, p.Turn().Other()), 0) + plainGain
	var found []blunder
	for _, move := range p.LegalMoves() {
		if reply, kind := refute(after(p, move), goal, chance < shares[longTactic]); reply != chess.NoMove && chance < shares[kind] {
			found = append(found, blunder{move, reply, kind, appeal(p, move) + random.Float64()})
		}
	}
	slices.SortStableFunc(found, func(a, b blunder) int {
		return cmp.Or(cmp.Compare(b.kind, a.kind), cmp.Compare(b.appeal, a.appeal))
	})
	return found
}

// refute returns a move that seems to mate or to reach a lead in material, or NoMove.
func refute(p chess.Position, goal int, long bool) (chess.Move, kind) {
	mating := mate.ByChecks(p, mateMoves)
	if mating != chess.NoMove {
		if mating := mate.ByChecks(p, 1); mating != chess.NoMove {
			return mating, mateInOne
		}
		if mating := mate.ByChecks(p, 2); mating != chess.NoMove {
			return mating, mateInTwo
		}
		return mating, longMate
	}
	if capture, gain := material.BestExchange(p); material.Lead(p, p.Turn())+gain >= goal {
		return capture, hangingPiece
	}
	goal = max(goal, material.Lead(p, p.Turn())+plainGain)
	if move := force(p, goal, 1, true); move != chess.NoMove || !long {
		return move, shortTactic
	}
	return force(p, goal, tacticMoves, true), longTactic
}

// force returns a move that mates or reaches a lead in material whatever the replies, or
// NoMove. The first move checks, takes or attacks; all later ones check.
func force(p chess.Position, goal, moves int, first bool) chess.Move {
	var buffer, replyBuffer [96]chess.Move
	solver := p.Turn()
	for _, move := range p.AppendLegalMoves(buffer[:0]) {
		next, left := after(p, move), moves-1
		if !next.InCheck() {
			if !first || !isForcing(ply{move, p, next}) {
				continue
			}
			left = min(left, 1)
		}
		holds := func(reply chess.Move) bool {
			end := after(next, reply)
			return material.Lead(end, solver)+material.Threat(end) < goal && (left == 0 || force(end, goal, left, false) == chess.NoMove)
		}
		if !slices.ContainsFunc(next.AppendLegalMoves(replyBuffer[:0]), holds) {
			return move
		}
	}
	return chess.NoMove
}

// isForcing reports whether a move takes, promotes, or threatens to win a piece.
func isForcing(p ply) bool {
	if material.Spoils(p.before, p.Move) > 0 {
		return true
	}
	board := p.after.Board()
	for s := range (p.targets() & officers(board)).Squares() {
		if material.Takings(board, s, p.before.Turn()) >= plainGain {
			return material.Takings(board, p.To(), p.after.Turn()) == 0
		}
	}
	return false
}

// appeal is how good a move looks to someone who loves to attack and calculates nothing.
func appeal(p chess.Position, m chess.Move) float64 {
	king := p.Board().King(p.Turn().Other())
	liking := 1.5*float64(material.Exchange(p, m)) + 0.5*float64(m.From().Distance(king)-m.To().Distance(king))
	switch role := p.Board().At(m.From()).Role; {
	case m.IsCastling():
		return liking + 2
	case role == chess.King:
		return liking - 2
	case role == chess.Pawn:
		return liking - 0.5
	}
	return liking
}

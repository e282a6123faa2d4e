package chess

import (
	"cmp"

	"pawnpost/chess/internal/cause"
)

var crazyhouse = rules{
	name: "crazyhouse", title: "Crazyhouse", aliases: []string{"zh"},
	canWin: alwaysCanWin,
	played: func(before Position, m Move, after Position) Position {
		us, from, to := before.turn&1, m.From().bit(), m.target().bit()
		if role := m.Drop(); role != NoRole {
			after.pockets[us].counts[role-Pawn]--
			after.board.toggle(us, role, to)
			after.endTurn()
			return after
		}
		if taken := before.Captured(m); taken != NoRole {
			if before.promoted&to != 0 {
				taken = Pawn
			}
			after.pockets[us].counts[taken-Pawn]++
		}
		if after.promoted &^= from | to; before.promoted&from != 0 || m.Promotion() != NoRole {
			after.promoted |= to
		}
		return after
	},
	validate: func(p Position) error {
		if err := cmp.Or(p.board.validateKing(White), p.board.validateKing(Black), p.validateSet()); err != nil {
			return err
		}
		return cmp.Or(validatePawns(p.board.roles[Pawn]&backRanks), p.validateChecks())
	},
}

// Pocket holds the pieces that a side has taken in Crazyhouse, and may drop. Pockets can be compared with ==.
type Pocket struct{ counts [King - Pawn]uint8 }

// Count returns how many pieces of a role it holds.
func (k Pocket) Count(r Role) int {
	if r < Pawn || r >= King {
		return 0
	}
	return int(k.counts[r-Pawn])
}

// Pocket returns what a side may drop. It is empty in other variants than Crazyhouse.
func (p Position) Pocket(c Color) Pocket { return p.pockets[c&1] }

// Promoted returns the pieces in Crazyhouse that were pawns, and will be again once they are taken.
func (p Position) Promoted() Bitboard { return p.promoted }

func (p *Position) crazyhouseMoves(out *moveBuffer, origins, targets Bitboard) moveCount {
	n := p.standardMoves(out, origins, targets)
	targets &= origins &^ p.board.roles[NoRole]
	if checkers := p.checkers(); checkers.several() {
		return n
	} else if checkers != 0 {
		targets &= between[p.king()&63][checkers.First()&63]
	}
	for role := Queen; role >= Pawn; role-- {
		if role == Pawn {
			targets &^= backRanks
		}
		for to := targets; to != 0 && p.pockets[p.turn&1].counts[role-Pawn] > 0; to &= to - 1 {
			n = out.put(n, newDrop(role, to.First()))
		}
	}
	return n
}

// sparePieces allows for a set position in which a side has been handed a piece or two.
const sparePieces = 2

// validateSet refuses many more pieces than both sides begin with. Those of which there are too many may be promoted pawns that lack their mark.
func (p *Position) validateSet() error {
	pawns := p.promoted.Count()
	for role, inSet := range [...]int{Pawn: 0, Knight: 4, Bishop: 4, Rook: 4, Queen: 2} {
		if role := Role(role); role != NoRole {
			pawns += max((p.board.roles[role]&^p.promoted).Count()+p.pockets[White].Count(role)+p.pockets[Black].Count(role)-inSet, 0)
		}
	}
	if pawns > 16+sparePieces {
		return cause.New("fen.more-than-a-set", "the board and the pockets have more pieces than the game begins with")
	}
	return nil
}

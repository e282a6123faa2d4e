package chess

import (
	"cmp"

	"pawnpost/chess/internal/cause"
)

var antichess = rules{
	name: "antichess", title: "Antichess",
	start:  "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
	canWin: alwaysCanWin,
	won: func(p Position) Result {
		if !p.canMove() {
			return WinFor(p.turn)
		}
		return Undecided
	},
	validate: func(p Position) error {
		b := &p.board
		if b.Side(p.turn.Other()) == 0 {
			return cause.New("fen.no-pieces Side", "%s has no pieces, so it cannot have made the last move", p.turn.Other())
		}
		return cmp.Or(b.validateArmy(White), b.validateArmy(Black), validatePawns(b.roles[Pawn]&backRanks))
	},
}

func (p *Position) antichessMoves(out *moveBuffer, origins, targets Bitboard) (n moveCount) {
	b := &p.board
	theirs, pawns := b.colors[p.turn.Other()&1], b.Pieces(p.turn, Pawn)
	if p.enPassant == NoSquare && p.uncheckedMoves(out, everywhere, theirs) == 0 {
		n = p.uncheckedMoves(out, origins, targets)
	} else if n = p.uncheckedMoves(out, origins, targets&theirs); targets.Has(p.enPassant) {
		n = p.addEnPassant(out, n, origins&pawns)
	}
	for _, m := range out[:n] {
		if m.Promotion() == Queen {
			n = out.put(n, m&^kindBits|Move(King)<<kindShift)
		}
	}
	return n
}

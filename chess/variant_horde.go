package chess

import (
	"cmp"

	"pawnpost/chess/internal/cause"
)

const hordeSize = 36

var horde = rules{
	name: "horde", title: "Horde",
	start:  "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1",
	canWin: alwaysCanWin,
	won: func(p Position) Result {
		if p.board.Side(White) == 0 {
			return BlackWins
		}
		return Undecided
	},
	validate: func(p Position) error {
		b := &p.board
		switch size := b.Side(White).Count(); {
		case b.Pieces(White, King) != 0:
			return cause.New("fen.horde-king", "White has a king, and the horde has none")
		case size > hordeSize:
			return cause.New("fen.horde-size Pieces Most", "White has %d pieces, and the horde has at most %d", size, hordeSize)
		case size == 0 && p.turn == Black:
			return alreadyWon(Black)
		}
		stray := b.roles[Pawn] & backRanks &^ (b.Side(White) & firstRank)
		return cmp.Or(b.validateKing(Black), b.validateArmy(Black), validatePawns(stray), p.validateChecks())
	},
}

func (p *Position) hordeMoves(out *moveBuffer, origins, targets Bitboard) moveCount {
	if p.turn == Black {
		return p.standardMoves(out, origins, targets)
	}
	empty, step := ^p.board.roles[NoRole], White.forward()
	single := (origins & p.board.Pieces(White, Pawn) & firstRank).stepped(step) & empty
	return out.addSteps(p.uncheckedMoves(out, origins, targets), single.stepped(step)&empty&targets, 2*step)
}

package chess

import "pawnpost/chess/internal/cause"

// Hill holds d4, e4, d5 and e5. In King of the Hill, a king that reaches one wins.
const Hill Bitboard = 1<<D4 | 1<<E4 | 1<<D5 | 1<<E5

var kingOfTheHill = rules{
	name: "kingofthehill", title: "King of the Hill", aliases: []string{"koth"},
	canWin: alwaysCanWin,
	won: func(p Position) Result {
		if mover := p.turn.Other(); p.board.Pieces(mover, King)&Hill != 0 {
			return WinFor(mover)
		}
		return Undecided
	},
	validate: func(p Position) error {
		if p.board.Pieces(p.turn, King)&Hill != 0 {
			return alreadyWon(p.turn)
		}
		return p.validatePieces()
	},
}

func alreadyWon(side Color) error {
	return cause.New("fen.already-won Side", "it is %s's move, but that side won a move ago", side)
}

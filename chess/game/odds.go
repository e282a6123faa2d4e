package game

import "pawnpost/chess"

// Odds names the piece that one player starts without. The zero value is none.
type Odds string

// The odds that can be given.
const (
	QueenOdds Odds = "queen"
	// RookOdds is the queen's rook, and with it castling on that side.
	RookOdds Odds = "rook"
	// KnightOdds is the queen's knight.
	KnightOdds Odds = "knight"
	// PawnOdds is the f-pawn.
	PawnOdds Odds = "pawn"
)

// ErrBadOdds refuses odds that have no name here, or that are given in another game than the usual one.
const ErrBadOdds Refusal = "odds are given from the usual start"

// oddsStarts has the FEN for each colour of the giver.
var oddsStarts = map[Odds][2]string{
	QueenOdds: {
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1",
		"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	},
	RookOdds: {
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1",
		"1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1",
	},
	KnightOdds: {
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1",
		"r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	},
	PawnOdds: {
		"rnbqkbnr/pppppppp/8/8/8/8/PPPPP1PP/RNBQKBNR w KQkq - 0 1",
		"rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	},
}

// start returns the position in which a side gives the odds. There is none without odds.
func (o Odds) start(giver chess.Color) (chess.Position, bool) {
	fens, known := oddsStarts[o]
	if !known {
		return chess.Position{}, false
	}
	p, err := chess.ParseFEN(fens[giver], chess.Standard)
	return p, err == nil
}

// OddsGiver returns the side that started without a piece, in a game at odds.
func (g Game) OddsGiver() (side chess.Color, atOdds bool) {
	if g.Terms.Odds == "" {
		return chess.White, false
	}
	if board := g.Line.Start().Board(); board.Side(chess.Black).Count() < board.Side(chess.White).Count() {
		return chess.Black, true
	}
	return chess.White, true
}

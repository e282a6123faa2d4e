package miner

import (
	"pawnpost/chess"
	"pawnpost/chess/puzzle/internal/material"
)

// after plays a move that is known to be legal.
func after(p chess.Position, m chess.Move) chess.Position {
	next, _ := p.Play(m)
	return next
}

func isMate(p chess.Position) bool { return p.InCheck() && p.Outcome().Ending == chess.Checkmate }

// spoils returns the material that a move gains at once.
func spoils(p chess.Position, m chess.Move) int {
	gain := p.Captured(m).Value()
	if m.Promotion() != chess.NoRole {
		gain += m.Promotion().Value() - chess.Pawn.Value()
	}
	return gain
}

// exchange returns what a move nets once both sides have taken on its square, cheapest
// piece first, for as long as it pays. It overlooks pins.
func exchange(p chess.Position, m chess.Move) int {
	return spoils(p, m) - material.Takings(after(p, m).Board(), m.To(), p.Turn().Other())
}

// bestExchange returns the move that nets the most material by one exchange, if any does.
func bestExchange(p chess.Position) (best chess.Move, gain int) {
	var buffer [96]chess.Move
	for _, m := range p.AppendLegalMoves(buffer[:0]) {
		if spoils(p, m) > gain {
			if net := exchange(p, m); net > gain {
				best, gain = m, net
			}
		}
	}
	return best, gain
}

// threat returns the most material that the side to move nets by one exchange.
func threat(p chess.Position) int {
	_, gain := bestExchange(p)
	return gain
}

// officers returns the queens, rooks, bishops and knights of both sides.
func officers(b chess.Board) chess.Bitboard {
	return b.Occupied() &^ both(b, chess.Pawn) &^ both(b, chess.King)
}

func both(b chess.Board, role chess.Role) chess.Bitboard {
	return b.Pieces(chess.White, role) | b.Pieces(chess.Black, role)
}

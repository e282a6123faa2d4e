package miner

import "pawnpost/chess"

// lead returns by how many pawns' worth of material a side is ahead.
func lead(p chess.Position, side chess.Color) int {
	return p.Board().Material(side) - p.Board().Material(side.Other())
}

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
	return spoils(p, m) - takings(after(p, m).Board(), m.To(), p.Turn().Other())
}

// takings returns what a side nets by starting an exchange on a square, or 0 if it loses.
func takings(b chess.Board, s chess.Square, side chess.Color) int {
	attackers := b.Attackers(s, side)
	for role := chess.Pawn; role <= chess.King && attackers != 0; role++ {
		if from := (attackers & b.Pieces(side, role)).First(); from != chess.NoSquare {
			next := b.With(from, chess.Piece{}).With(s, b.At(from))
			return max(0, worth(b.At(s).Role)-takings(next, s, side.Other()))
		}
	}
	return 0
}

// worth is a role's value, with the king above all.
func worth(role chess.Role) int {
	if role == chess.King {
		return 100
	}
	return role.Value()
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

// Package material counts what pieces are worth, without a search.
package material

import "pawnpost/chess"

// Lead returns by how many pawns' worth of material a side is ahead.
func Lead(p chess.Position, side chess.Color) int {
	return p.Board().Material(side) - p.Board().Material(side.Other())
}

// Takings returns what a side nets by starting an exchange on a square, or 0 if it loses.
func Takings(b chess.Board, s chess.Square, side chess.Color) int {
	attackers := b.Attackers(s, side)
	for role := chess.Pawn; role <= chess.King && attackers != 0; role++ {
		if from := (attackers & b.Pieces(side, role)).First(); from != chess.NoSquare {
			next := b.With(from, chess.Piece{}).With(s, b.At(from))
			return max(0, Worth(b.At(s).Role)-Takings(next, s, side.Other()))
		}
	}
	return 0
}

// Worth is a role's value, with the king above all.
func Worth(role chess.Role) int {
	if role == chess.King {
		return 100
	}
	return role.Value()
}

// Spoils returns the material that a move gains at once.
func Spoils(p chess.Position, m chess.Move) int {
	gain := p.Captured(m).Value()
	if m.Promotion() != chess.NoRole {
		gain += m.Promotion().Value() - chess.Pawn.Value()
	}
	return gain
}

// Exchange returns what a move nets once both sides have taken on its square, cheapest
// piece first, for as long as it pays. It overlooks pins.
func Exchange(p chess.Position, m chess.Move) int {
	next, _ := p.Play(m)
	return Spoils(p, m) - Takings(next.Board(), m.To(), p.Turn().Other())
}

// BestExchange returns the move that nets the most material by one exchange, if any does.
func BestExchange(p chess.Position) (best chess.Move, gain int) {
	var buffer [96]chess.Move
	for _, m := range p.AppendLegalMoves(buffer[:0]) {
		if Spoils(p, m) > gain {
			if net := Exchange(p, m); net > gain {
				best, gain = m, net
			}
		}
	}
	return best, gain
}

// Threat returns the most material that the side to move nets by one exchange.
func Threat(p chess.Position) int {
	_, gain := BestExchange(p)
	return gain
}

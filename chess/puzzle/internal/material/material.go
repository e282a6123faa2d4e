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

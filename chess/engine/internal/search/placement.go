package search

import "pawnpost/chess"

// tapered is a value in the middlegame and in the ending. Positions between get a blend.
type tapered struct{ middle, end Value }

func (t *tapered) add(other tapered, times int) {
	t.middle += other.middle * Value(times)
	t.end += other.end * Value(times)
}

// placement is the value of a piece on a square, its material included.
var placement = func() (table [2][chess.King + 1][64]tapered) {
	for color := chess.White; color <= chess.Black; color++ {
		for role := chess.Pawn; role <= chess.King; role++ {
			for square := chess.A1; square <= chess.H8; square++ {
				table[color][role][square] = place(color, role, square)
			}
		}
	}
	return table
}()

// place turns the usual advice into numbers: hold the centre with pawns, bring out the
// minor pieces, put rooks on the seventh, and hide the king until the ending.
func place(color chess.Color, role chess.Role, square chess.Square) tapered {
	rank, file, centre := Value(square.Advance(color)), inward(int(square.File())), centrality(square)
	value := tapered{worth[role], worth[role]}
	switch role {
	case chess.Pawn:
		value.add(tapered{min(rank-1, 2)*(file*file+file)*5/4 - 15, 3 * rank}, 1)
	case chess.Knight:
		value.add(tapered{7*centre + 3*min(rank, 5) - 30, 6*centre - 30}, 1)
	case chess.Bishop:
		value.add(tapered{2*centre + 14*min(rank, 1) - 15, 3*centre - 10}, 1)
	case chess.Rook:
		value.add(tapered{4*file - 30, 35}, 1)
		if rank == 6 {
			value.add(tapered{20, 15}, 1)
		}
	case chess.Queen:
		value.add(tapered{0, 5 * centre}, 1)
	case chess.King:
		shelter := [...]Value{25, 35, 10, -10}[file]
		value = tapered{shelter - 25*min(rank, 4), 11 * centre}
	}
	return value
}

const maxCentrality = 6

// centrality is 0 in a corner and maxCentrality on the four middle squares.
func centrality(s chess.Square) Value { return inward(int(s.File())) + inward(int(s.Rank())) }

// inward is how far a file or rank is from the nearer edge.
func inward(index int) Value { return Value(min(index, 7-index)) }

func taxicab(a, b chess.Square) int {
	files, ranks := int(a.File())-int(b.File()), int(a.Rank())-int(b.Rank())
	return max(files, -files) + max(ranks, -ranks)
}

// ahead moves the squares one rank toward a side's goal.
func ahead(color chess.Color, squares chess.Bitboard) chess.Bitboard {
	if color == chess.White {
		return squares << 8
	}
	return squares >> 8
}

// allAhead returns every square in front of the given ones.
func allAhead(color chess.Color, squares chess.Bitboard) chess.Bitboard {
	if color == chess.White {
		squares |= squares << 8
		squares |= squares << 16
		return (squares | squares<<32) << 8
	}
	squares |= squares >> 8
	squares |= squares >> 16
	return (squares | squares>>32) >> 8
}

// beside returns the squares to the left and right of the given ones.
func beside(squares chess.Bitboard) chess.Bitboard {
	return squares&^chess.File(0).Bitboard()>>1 | squares&^chess.File(7).Bitboard()<<1
}

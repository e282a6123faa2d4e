package chess

// direction is a step in files and ranks.
type direction struct{ files, ranks int }

var (
	straights   = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonals   = []direction{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	knightJumps = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
	pawnStrikes = [2][]direction{White: {{-1, 1}, {1, 1}}, Black: {{-1, -1}, {1, -1}}}
)

// Index widths that hold every arrangement of blockers for one square.
const (
	rookBits   = 12
	bishopBits = 9
)

// magic hashes the blockers on a slider's rays to an index into its table.
type magic struct{ blockers, factor Bitboard }

// These tables are written once, by init.
var (
	pawnAttacks   [2][64]Bitboard
	knightAttacks [64]Bitboard
	kingAttacks   [64]Bitboard
	rookRays      [64]Bitboard
	bishopRays    [64]Bitboard
	rookMagics    [64]magic
	bishopMagics  [64]magic
	rookTable     [64][1 << rookBits]Bitboard
	bishopTable   [64][1 << bishopBits]Bitboard
	between       [64][64]Bitboard
	lineThrough   [64][64]Bitboard
)

func init() {
	for s := A1; s <= H8; s++ {
		pawnAttacks[White][s] = slide(s, pawnStrikes[White], everywhere)
		pawnAttacks[Black][s] = slide(s, pawnStrikes[Black], everywhere)
		knightAttacks[s] = slide(s, knightJumps, everywhere)
		kingAttacks[s] = slide(s, straights, everywhere) | slide(s, diagonals, everywhere)
		rookRays[s] = slide(s, straights, 0)
		bishopRays[s] = slide(s, diagonals, 0)
		rookMagics[s] = fillSlider(rookTable[s][:], s, straights, rookFactors[s], rookBits)
		bishopMagics[s] = fillSlider(bishopTable[s][:], s, diagonals, bishopFactors[s], bishopBits)
		fillLines(s, straights)
		fillLines(s, diagonals)
	}
}

// slide follows each direction up to and including the first occupied square.
func slide(from Square, directions []direction, occupied Bitboard) Bitboard {
	var reached Bitboard
	for _, d := range directions {
		file, rank := int(from.File())+d.files, int(from.Rank())+d.ranks
		for ; uint(file) < 8 && uint(rank) < 8; file, rank = file+d.files, rank+d.ranks {
			square := SquareAt(File(file), Rank(rank))
			reached |= square.bit()
			if occupied.Has(square) {
				break
			}
		}
	}
	return reached
}

func fillSlider(table []Bitboard, s Square, directions []direction, factor Bitboard, indexBits int) magic {
	edges := backRanks&^s.Rank().Bitboard() | (fileA|fileH)&^s.File().Bitboard()
	m := magic{blockers: slide(s, directions, 0) &^ edges, factor: factor}
	for subset := m.blockers; ; subset = (subset - 1) & m.blockers {
		table[subset*factor>>(64-indexBits)] = slide(s, directions, subset)
		if subset == 0 {
			return m
		}
	}
}

func fillLines(from Square, directions []direction) {
	rays := slide(from, directions, 0)
	for to := range rays.Squares() {
		between[from][to] = slide(from, directions, to.bit()) & slide(to, directions, from.bit())
		lineThrough[from][to] = rays&slide(to, directions, 0) | from.bit() | to.bit()
	}
}

func rookAttacks(s Square, occupied Bitboard) Bitboard {
	m := &rookMagics[s&63]
	return rookTable[s&63][(occupied&m.blockers)*m.factor>>(64-rookBits)]
}

func bishopAttacks(s Square, occupied Bitboard) Bitboard {
	m := &bishopMagics[s&63]
	return bishopTable[s&63][(occupied&m.blockers)*m.factor>>(64-bishopBits)]
}

// Attacks returns the squares that the piece attacks from a square, where each
// line ends on its first occupied square. A pawn attacks only diagonally.
func (p Piece) Attacks(from Square, occupied Bitboard) Bitboard {
	if from >= NoSquare {
		return 0
	}
	switch p.Role {
	case Pawn:
		return pawnAttacks[p.Color&1][from]
	case Knight:
		return knightAttacks[from]
	case Bishop:
		return bishopAttacks(from, occupied)
	case Rook:
		return rookAttacks(from, occupied)
	case Queen:
		return rookAttacks(from, occupied) | bishopAttacks(from, occupied)
	case King:
		return kingAttacks[from]
	default:
		return 0
	}
}

// Between returns the squares strictly between two that share a file, rank or
// diagonal, and none for any other pair.
func Between(a, b Square) Bitboard {
	if a >= NoSquare || b >= NoSquare {
		return 0
	}
	return between[a][b]
}

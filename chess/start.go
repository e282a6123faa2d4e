package chess

import "fmt"

// StartFEN is the usual starting position.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// Chess960Starts is the number of Chess960 starting positions.
const Chess960Starts = 960

// Start returns the usual starting position.
func Start() Position {
	return arrange([8]Role{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook}, Standard)
}

// StartChess960 returns a starting position by its Scharnagl number, 0 to 959.
// Number 518 is the usual arrangement.
func StartChess960(number int) (Position, error) {
	if number < 0 || number >= Chess960Starts {
		return Position{}, fmt.Errorf("there is no Chess960 position %d: they run from 0 to 959", number)
	}
	var rank [8]Role
	placeOnFree := func(role Role, skip int) {
		for file := range rank {
			if rank[file] != NoRole {
				continue
			}
			if skip == 0 {
				rank[file] = role
				return
			}
			skip--
		}
	}
	rank[number%4*2+1] = Bishop
	rank[number/4%4*2] = Bishop
	placeOnFree(Queen, number/16%6)
	knights := [...][2]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}}[number/96]
	placeOnFree(Knight, knights[1])
	placeOnFree(Knight, knights[0])
	for _, role := range [...]Role{Rook, King, Rook} {
		placeOnFree(role, 0)
	}
	return arrange(rank, Chess960), nil
}

// IsStart reports whether the position is one in which games of its variant begin.
func (p Position) IsStart() bool {
	if p.variant != Chess960 {
		return p == p.variant.Start()
	}
	for number := range Chess960Starts {
		if start, _ := StartChess960(number); start == p {
			return true
		}
	}
	return false
}

func arrange(backRank [8]Role, variant Variant) Position {
	p := Position{variant: variant, enPassant: NoSquare, moveNumber: 1}
	for file, role := range backRank {
		p.board.toggle(White, role, SquareAt(File(file), 0).bit())
		p.board.toggle(Black, role, SquareAt(File(file), 7).bit())
	}
	p.board.toggle(White, Pawn, Rank(1).Bitboard())
	p.board.toggle(Black, Pawn, Rank(6).Bitboard())
	p.castling = p.board.roles[Rook]
	return p
}

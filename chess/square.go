package chess

import "fmt"

// File is a column of the board, 0 for a to 7 for h.
type File uint8

// String returns the file's letter.
func (f File) String() string { return string(rune('a' + f)) }

// Rank is a row of the board, 0 for the first to 7 for the eighth.
type Rank uint8

// String returns the rank's digit.
func (r Rank) String() string { return string(rune('1' + r)) }

// Square is one of the 64 squares.
type Square uint8

// The squares, rank by rank.
const (
	A1 Square = iota
	B1
	C1
	D1
	E1
	F1
	G1
	H1
	A2
	B2
	C2
	D2
	E2
	F2
	G2
	H2
	A3
	B3
	C3
	D3
	E3
	F3
	G3
	H3
	A4
	B4
	C4
	D4
	E4
	F4
	G4
	H4
	A5
	B5
	C5
	D5
	E5
	F5
	G5
	H5
	A6
	B6
	C6
	D6
	E6
	F6
	G6
	H6
	A7
	B7
	C7
	D7
	E7
	F7
	G7
	H7
	A8
	B8
	C8
	D8
	E8
	F8
	G8
	H8

	// NoSquare stands for no square.
	NoSquare
)

// SquareAt returns the square where a file and a rank cross.
func SquareAt(f File, r Rank) Square { return Square(r&7)<<3 | Square(f&7) }

// ParseSquare reads a name such as "e4".
func ParseSquare(name string) (Square, error) {
	if square, ok := squareNamed(name); ok {
		return square, nil
	}
	return NoSquare, fmt.Errorf("%q is not a square from a1 to h8", name)
}

func squareNamed(name string) (Square, bool) {
	if len(name) != 2 || !isFile(name[0]) || !isRank(name[1]) {
		return NoSquare, false
	}
	return SquareAt(File(name[0]-'a'), Rank(name[1]-'1')), true
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }
func isRank(c byte) bool { return '1' <= c && c <= '8' }

// File returns the square's column.
func (s Square) File() File { return File(s & 7) }

// Rank returns the square's row.
func (s Square) Rank() Rank { return Rank(s >> 3) }

// Distance returns how many moves a king needs to another square.
func (s Square) Distance(to Square) int {
	files, ranks := int(s.File())-int(to.File()), int(s.Rank())-int(to.Rank())
	return max(files, -files, ranks, -ranks)
}

// Advance returns how many ranks the square lies from a side's home rank.
func (s Square) Advance(c Color) int { return int(s.Rank() ^ c.HomeRank()) }

// IsLight reports whether the square is a light one, as h1 is.
func (s Square) IsLight() bool { return lightSquares.Has(s) }

// String returns the square's name, or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

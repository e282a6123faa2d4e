package chess

// Color is a side: White or Black.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

// HomeRank returns the rank on which the side's king starts.
func (c Color) HomeRank() Rank { return Rank(c&1) * 7 }

// forward is what a pawn's step adds to its square, modulo 256.
func (c Color) forward() Square { return 8 - Square(c)<<4 }

// Role is a kind of piece, whatever its colour.
type Role uint8

// The roles. NoRole stands for no piece.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

const roleLetters = " PNBRQK"

// String returns the role's English name in lower case.
func (r Role) String() string {
	if r > King {
		r = NoRole
	}
	return [...]string{"nothing", "pawn", "knight", "bishop", "rook", "queen", "king"}[r]
}

// Letter returns the role's English capital, "P" for the pawn.
func (r Role) Letter() string {
	if r == NoRole || r > King {
		return ""
	}
	return roleLetters[r : r+1]
}

// Value returns the role's worth in pawns. The king has none.
func (r Role) Value() int {
	if r > King {
		return 0
	}
	return [...]int{0, 1, 3, 3, 5, 9, 0}[r]
}

var letterRoles = [256]Role{'P': Pawn, 'N': Knight, 'B': Bishop, 'R': Rook, 'Q': Queen, 'K': King}

func roleOfLetter(capital byte) Role { return letterRoles[capital] }

// Piece is a role in a colour. The zero value is no piece.
type Piece struct {
	Color Color
	Role  Role
}

// String returns a name such as "white knight".
func (p Piece) String() string {
	switch {
	case p.Role == NoRole:
		return p.Role.String()
	case p.Color == White:
		return "white " + p.Role.String()
	default:
		return "black " + p.Role.String()
	}
}

// Figurine returns the piece's Unicode symbol, or 0 for no piece.
func (p Piece) Figurine() rune {
	if p.Role == NoRole || p.Role > King {
		return 0
	}
	return '♔' + rune(King-p.Role) + 6*rune(p.Color&1)
}

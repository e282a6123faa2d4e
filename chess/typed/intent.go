package typed

import "pawnpost/chess"

const (
	anywhere                 = ^chess.Bitboard(0)
	backRanks chess.Bitboard = 0xff000000000000ff
)

// intent is one thing that a text could mean, before any position is known.
type intent struct {
	role      chess.Role     // NoRole if any piece will do
	from, to  chess.Bitboard // a square, a file, a rank or anywhere
	victim    chess.Role     // the piece said to be taken
	promotion chess.Role
	captures  bool
	enPassant bool
	straight  bool // a lone square, which means a pawn's step and never its capture
	drops     bool // from the pocket
	promotes  bool // says to promote, and not where

	castles bool
	wing    chess.Wing

	variant chess.Variant // if not Standard, the only one in which the text means this

	script  script
	named   bool // the moving piece is given by a capital initial
	recased bool // needs a letter in the other case
	unusual bool // a rare spelling, the last to be explained
	tone    tone
}

// isCoordinates reports whether the text is two squares, as in "b1c3".
func (in intent) isCoordinates() bool {
	return in.isTwoSquares() && !in.recased
}

// isTwoSquares is isCoordinates in any letter case.
func (in intent) isTwoSquares() bool {
	return in.role == chess.NoRole && in.from.Count() == 1 && in.to.Count() == 1
}

// fits reports whether the intent could mean a legal move. Claims that only
// describe the move, such as a capture sign, are left for the caller to question.
func (in intent) fits(p chess.Position, m chess.Move) bool {
	if role := m.Drop(); in.drops || role != chess.NoRole {
		return in.drops && role != chess.NoRole && in.to.Has(m.To()) && (in.role == role || in.role == chess.NoRole)
	}
	if m.IsCastling() {
		wing, ok := in.castlingWing(p)
		return ok && p.CastlingRook(p.Turn(), wing) == m.CastlingRook()
	}
	switch {
	case in.castles, !in.movers(p).Has(m.From()), !in.to.Has(m.To()):
		return false
	case in.promotion != chess.NoRole && in.promotion != m.Promotion():
		return false
	case in.to.Count() == 1, in.to != anywhere && in.victim == chess.NoRole:
		return true
	case in.enPassant:
		return m.IsEnPassant()
	default:
		return p.Captured(m) == in.victim
	}
}

// movers returns the player's pieces that the intent could be about.
func (in intent) movers(p chess.Position) chess.Bitboard {
	if in.role == chess.NoRole {
		return p.Board().Side(p.Turn()) & in.from
	}
	return p.Board().Pieces(p.Turn(), in.role) & in.from
}

// castlingWing returns the wing if the intent is to castle: in so many words, by
// the king's jump to its landing square, or by the king's square and its rook's.
func (in intent) castlingWing(p chess.Position) (chess.Wing, bool) {
	home := p.Turn().HomeRank()
	if in.castles {
		return in.wing, in.to&home.Bitboard() != 0
	}
	king, to := p.Board().King(p.Turn()), in.to.First()
	fromNamed := in.from.Count() == 1
	if p.Board().Pieces(p.Turn(), chess.King).Count() != 1 {
		return 0, false
	}
	if in.to.Count() != 1 || in.promotion != chess.NoRole || !in.movers(p).Has(king) || !fromNamed && in.role != chess.King {
		return 0, false
	}
	for wing, corner := range [...]chess.File{chess.Kingside: 7, chess.Queenside: 0} {
		rook := p.CastlingRook(p.Turn(), chess.Wing(wing))
		if rook == chess.NoSquare && p.Variant() != chess.Chess960 && king == chess.SquareAt(chess.E1.File(), home) {
			rook = chess.SquareAt(corner, home) // the right is lost, which is worth saying
		}
		if rook == chess.NoSquare {
			continue
		}
		landing, _ := chess.CastlingSquares(king, rook)
		if to == landing && (king.Distance(to) > 1 || to == rook) || to == rook && fromNamed {
			return chess.Wing(wing), true
		}
	}
	return 0, false
}

func filesApart(a, b chess.Square) int {
	files := int(a.File()) - int(b.File())
	return max(files, -files)
}

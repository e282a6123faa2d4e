package chess

import (
	"strconv"
	"strings"
)

// FEN returns the position in X-FEN, which for standard chess is plain FEN. It
// names an en passant square only if that capture is legal.
func (p Position) FEN() string {
	placement, enPassant := p.board.placement(p.promoted), p.enPassant.String()
	switch p.variant {
	case Crazyhouse:
		placement += p.pocketsField()
	case ThreeCheck:
		enPassant += " " + p.checksField()
	}
	return strings.Join([]string{
		placement,
		[...]string{"w", "b"}[p.turn&1],
		p.castlingField(),
		enPassant,
		strconv.Itoa(p.QuietPlies()),
		strconv.Itoa(p.MoveNumber()),
	}, " ")
}

// String returns the position's FEN.
func (p Position) String() string { return p.FEN() }

// String returns the board as the first field of a FEN.
func (b Board) String() string { return b.placement(0) }

func (b *Board) placement(promoted Bitboard) string {
	field := make([]byte, 0, 72)
	for rank := 7; rank >= 0; rank-- {
		for file := range File(8) {
			piece := b.At(SquareAt(file, Rank(rank)))
			switch last := len(field) - 1; {
			case piece.Role != NoRole:
				field = append(field, inCaseOf(piece.Color, roleLetters[piece.Role]))
				if promoted.Has(SquareAt(file, Rank(rank))) {
					field = append(field, '~')
				}
			case file > 0 && isRank(field[last]):
				field[last]++
			default:
				field = append(field, '1')
			}
		}
		if rank > 0 {
			field = append(field, '/')
		}
	}
	return string(field)
}

// castlingField names a rook by its file only if another stands further out.
func (p Position) castlingField() string {
	var field []byte
	for _, side := range [...]Color{White, Black} {
		for _, wing := range [...]Wing{Kingside, Queenside} {
			rook := p.CastlingRook(side, wing)
			if rook == NoSquare {
				continue
			}
			letter := "KQ"[wing]
			if p.board.Pieces(side, Rook)&wingOf(rook, wing) != 0 {
				letter = 'A' + byte(rook.File())
			}
			field = append(field, inCaseOf(side, letter))
		}
	}
	if field == nil {
		return "-"
	}
	return string(field)
}

func inCaseOf(side Color, capital byte) byte {
	if side == Black {
		return capital + 'a' - 'A'
	}
	return capital
}

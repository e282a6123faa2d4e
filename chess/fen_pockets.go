package chess

import (
	"strconv"
	"strings"

	"pawnpost/chess/internal/cause"
)

// parseWithPockets reads the first field of a Crazyhouse FEN. The pockets follow the board in brackets
// or as a ninth rank, and ~ follows a promoted piece.
func (p *Position) parseWithPockets(field string) (err error) {
	placement, pockets, bracketed := strings.Cut(field, "[")
	if bracketed {
		var closed bool
		if pockets, closed = strings.CutSuffix(pockets, "]"); !closed {
			return cause.New("fen.open-pockets", "the pockets need a ] after them, and no space within")
		}
	} else if last := strings.LastIndex(field, "/"); strings.Count(field, "/") == 8 {
		placement, pockets = field[:last], field[last+1:]
	}
	if p.board, err = parsePlacement(strings.ReplaceAll(placement, "~", "")); err != nil {
		return err
	}
	for _, symbol := range strings.TrimPrefix(pockets, "-") {
		piece := pieceOfSymbol(symbol)
		if piece.Role == NoRole || piece.Role == King {
			return cause.New("fen.bad-pocket Text", "%s in the pockets is not the letter of a piece that can be dropped", strconv.QuoteRune(symbol))
		}
		p.pockets[piece.Color].counts[piece.Role-Pawn]++ // The length of a FEN keeps this in range.
	}
	for i, row := range strings.Split(placement, "/") {
		file := -1
		for _, symbol := range row {
			switch {
			case '1' <= symbol && symbol <= '8':
				file += int(symbol - '0')
			case symbol != '~':
				file++
			case file < 0 || (p.board.Occupied()&^p.board.roles[Pawn]&^p.board.roles[King])&SquareAt(File(file), Rank(7-i)).bit() == 0:
				return cause.New("fen.bad-promoted", "a ~ follows something that no pawn can have become")
			default:
				p.promoted |= SquareAt(File(file), Rank(7-i)).bit()
			}
		}
	}
	return nil
}

// pocketsField has White's pieces and then Black's, the strongest first.
func (p Position) pocketsField() string {
	field := []byte{'['}
	for _, side := range [...]Color{White, Black} {
		for role := Queen; role >= Pawn; role-- {
			for range p.pockets[side].Count(role) {
				field = append(field, inCaseOf(side, roleLetters[role]))
			}
		}
	}
	return string(append(field, ']'))
}

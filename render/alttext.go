package render

import (
	"fmt"
	"strings"

	"pawnpost/chess"
)

// maxAltText is the most that Discord takes.
const maxAltText = 1024

// AltText describes the diagram for a screen reader: the last move, any check and the
// marks first, then each side's pieces. It is ASCII and at most 1,024 characters long,
// whatever stands on the board: marks that do not fit are left out.
func (d Diagram) AltText() string {
	if text := strings.Join(d.Sentences(), " "); len(text) <= maxAltText {
		return text
	}
	return strings.Join(d.sentences(nil), " ")
}

// Sentences returns all that the picture shows, in words: AltText without its limit.
func (d Diagram) Sentences() []string { return d.sentences(d.describeMarks()) }

func (d Diagram) sentences(marks []string) []string {
	bottom := chess.White
	if d.Bottom == chess.Black {
		bottom = chess.Black
	}
	sides := []chess.Color{chess.White, chess.Black}

	sentences := []string{fmt.Sprintf("Chess board, %v at the bottom.", bottom)}
	if d.LastMove != chess.NoMove {
		sentences = append(sentences, "Last move: "+describeMove(d.Board, d.LastMove)+".")
	}
	for _, side := range sides {
		if kings := d.checkedKings(side); kings != 0 {
			sentences = append(sentences, fmt.Sprintf("%v is in check: %s.", side, describeGroup(chess.King, kings)))
		}
	}
	sentences = append(sentences, marks...)
	for _, side := range sides {
		sentences = append(sentences, fmt.Sprintf("%v: %s.", side, describeSide(d.Board, side)))
	}
	return sentences
}

func (d Diagram) describeMarks() (sentences []string) {
	add := func(heading string, items []string) {
		if len(items) > 0 {
			sentences = append(sentences, heading+": "+strings.Join(items, ", ")+".")
		}
	}
	add("Highlighted", squareNames(d.Highlights))
	add("Dots", squareNames(d.Dots&^d.Rings&^d.Crosses))
	add("Rings", squareNames(d.Rings&^d.Crosses))
	add("Crosses", squareNames(d.Crosses))
	paths := map[bool][]string{}
	for _, a := range d.Arrows {
		if a.joinsSquares() {
			paths[a.Warning] = append(paths[a.Warning], fmt.Sprintf("%v to %v", a.From, a.To))
		}
	}
	add("Arrows", paths[false])
	add("Warning arrows", paths[true])
	return sentences
}

// squareNames lists squares from the a-file to the h-file.
func squareNames(squares chess.Bitboard) (names []string) {
	for file := range chess.File(8) {
		for s := range (squares & file.Bitboard()).Squares() {
			names = append(names, s.String())
		}
	}
	return names
}

// describeMove puts a move into words, given the board after it.
func describeMove(after chess.Board, m chess.Move) string {
	path := fmt.Sprintf("%v to %v", m.From(), m.To())
	piece := after.At(m.To())
	switch {
	case m.IsCastling():
		return describeCastling(m)
	case piece.Role == chess.NoRole:
		return path
	case m.Promotion() != chess.NoRole:
		piece.Role = chess.Pawn
		return fmt.Sprintf("%v %s, promoted to a %v", piece, path, m.Promotion())
	case m.IsEnPassant():
		return fmt.Sprintf("%v %s, capturing en passant", piece, path)
	}
	return fmt.Sprintf("%v %s", piece, path)
}

func describeCastling(m chess.Move) string {
	side, wing := chess.White, chess.Kingside
	if m.From().Rank() == chess.Black.HomeRank() {
		side = chess.Black
	}
	if m.CastlingRook() < m.From() {
		wing = chess.Queenside
	}
	return fmt.Sprintf("%v castled %v", side, wing)
}

func describeSide(b chess.Board, side chess.Color) string {
	var groups []string
	for role := chess.King; role >= chess.Pawn; role-- {
		if squares := b.Pieces(side, role); squares != 0 {
			groups = append(groups, describeGroup(role, squares))
		}
	}
	if len(groups) == 0 {
		return "no pieces"
	}
	return strings.Join(groups, "; ")
}

// describeGroup lists like pieces: "rooks a1, f1".
func describeGroup(role chess.Role, squares chess.Bitboard) string {
	names, noun := squareNames(squares), role.String()
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + strings.Join(names, ", ")
}

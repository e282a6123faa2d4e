package lesson

import (
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/render"
)

// Figure is a page's diagram. Its lists have spaces between their items.
type Figure struct {
	Variant chess.Variant
	// FEN is a position, or just a board where pieces stand without kings.
	FEN string
	// Played lists moves made from the position, in SAN. The last is marked.
	Played string
	// Reach lists the squares of pieces whose moves are dotted and captures ringed.
	Reach string
	// Arrows are as render.ParseArrows reads them: moves, and with "!" attacks.
	Arrows string
	// Barred lists moves that are not legal, in coordinates. Their ends are crossed.
	Barred     string
	Highlights chess.Bitboard
}

// Diagram returns the figure, seen from White's side.
func (f Figure) Diagram() (render.Diagram, error) {
	d, err := f.board()
	if err != nil {
		return d, err
	}
	d.Bottom, d.Highlights = chess.White, f.Highlights
	for move := range strings.FieldsSeq(f.Barred) {
		d.Crosses |= squares(move[2:])
	}
	d.Arrows, err = render.ParseArrows(f.Arrows)
	return d, err
}

func (f Figure) isPosition() bool { return strings.Contains(f.FEN, " ") }

// board returns the pieces with their dots and rings.
func (f Figure) board() (d render.Diagram, err error) {
	movers := squares(f.Reach)
	if f.isPosition() {
		line, err := f.line()
		if err != nil {
			return d, err
		}
		p := line.Position()
		moves := slices.DeleteFunc(p.LegalMoves(), func(m chess.Move) bool { return !movers.Has(m.From()) })
		return render.Of(p, line.LastMove()).WithMoves(p, moves), nil
	}
	d.Board, err = chess.ParseBoard(f.FEN)
	for from := range movers.Squares() {
		piece := d.Board.At(from)
		attacks := piece.Attacks(from, d.Board.Occupied())
		d.Dots |= attacks &^ d.Board.Occupied()
		d.Rings |= attacks & d.Board.Side(piece.Color.Other())
	}
	return d, err
}

func (f Figure) line() (chess.Line, error) {
	start, err := chess.ParseFEN(f.FEN, f.Variant)
	if err != nil {
		return chess.Line{}, err
	}
	line := chess.NewLine(start)
	for san := range strings.FieldsSeq(f.Played) {
		m, err := line.Position().ParseSAN(san)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			return line, err
		}
	}
	return line, nil
}

func squares(names string) (set chess.Bitboard) {
	for name := range strings.FieldsSeq(names) {
		if s, err := chess.ParseSquare(name); err == nil {
			set |= s.Bitboard()
		}
	}
	return set
}

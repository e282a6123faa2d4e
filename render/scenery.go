package render

import (
	"image"
	"math"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// scenery is a square's part of a variant's drawing, which spans several squares and lies under the pieces.
type scenery struct {
	kind sceneryKind
	// x and y lead from the square's corner to the middle of the drawing, in half squares.
	x, y int8
}

type sceneryKind uint8

const (
	noScenery sceneryKind = iota
	hill
	finishLine
	explosion
)

// amber and flame are in every palette, for the badges.
var amber, flame = badges[Mistake].ground, badges[Blunder].ground

// scenery returns the squares that a variant draws on, what it draws, and the middle of that in the picture.
func (d Diagram) scenery() (chess.Bitboard, sceneryKind, image.Point) {
	switch {
	case d.variant.rules == chess.KingOfTheHill:
		return chess.Hill, hill, image.Pt(wideFrame+boardSize/2, narrowFrame+boardSize/2)
	case d.variant.rules == chess.RacingKings:
		return chess.FinishLine, finishLine, image.Point{}
	case d.exploded():
		at := d.LastMove.To()
		around := chess.Piece{Role: chess.King}.Attacks(at, 0)
		return around | at.Bitboard(), explosion, squareBounds(at, d.bottom()).Min.Add(image.Pt(middle, middle))
	default:
		return 0, noScenery, image.Point{}
	}
}

func (d Diagram) addScenery(looks *[64]look) {
	squares, kind, centre := d.scenery()
	for s := range squares.Squares() {
		if looks[s].scenery.kind = kind; kind != finishLine {
			way := centre.Sub(squareBounds(s, d.bottom()).Min).Div(middle)
			looks[s].scenery.x, looks[s].scenery.y = int8(way.X), int8(way.Y)
		} else if d.bottom() == chess.White { // The line is the same on every square, along its top or its bottom.
			looks[s].scenery.y = squareSize / middle
		}
	}
}

// scenery draws on the square at the origin.
func (p painter) scenery(dc *gg.Context, s scenery) {
	dc.DrawRectangle(0, 0, squareSize, squareSize)
	dc.Clip()
	defer dc.ResetClip()
	switch centre := image.Pt(int(s.x), int(s.y)).Mul(middle); s.kind {
	case hill:
		p.fence(dc, image.Rectangle{Min: centre, Max: centre}.Inset(-squareSize))
	case finishLine:
		p.chequers(dc, centre.Y)
	case explosion:
		star(dc, centre, 122, 62)
		fillEdged(dc, amber, flame, 2*markEdge)
		star(dc, centre, 62, 30)
		fillEdged(dc, flame, flame, markEdge)
	}
}

// fence draws an amber band between dark lines, inside some bounds.
func (p painter) fence(dc *gg.Context, bounds image.Rectangle) {
	const width = 10
	band := func(r image.Rectangle, width int) {
		dc.DrawRectangle(float64(r.Min.X+width/2), float64(r.Min.Y+width/2), float64(r.Dx()-width), float64(r.Dy()-width))
		dc.SetLineWidth(float64(width))
		dc.Stroke()
	}
	dc.SetColor(p.ink)
	band(bounds, width)
	dc.SetColor(amber)
	band(bounds.Inset(markEdge), width-2*markEdge)
}

// chequers draws a strip of a chequered flag along the edge, at a height, by which a king enters the square.
func (p painter) chequers(dc *gg.Context, edge int) {
	const across, rows = 8, 2
	first := edge / squareSize * (across - rows)
	for row := range rows {
		for column := range across {
			colour := p.ink
			if (row+column)%2 == 0 {
				colour = p.ivory
			}
			fill(dc, image.Rect(column*squareSize/across, (first+row)*squareSize/across, (column+1)*squareSize/across, (first+row+1)*squareSize/across), colour)
		}
	}
}

// star traces a burst with a point towards each neighbouring square, and a shorter one between each two.
func star(dc *gg.Context, centre image.Point, outer, inner float64) {
	const corners = 32
	for i := range corners {
		radius := [...]float64{outer, inner, (outer + inner) / 2, inner}[i%4]
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		dc.LineTo(float64(centre.X)+radius*cos, float64(centre.Y)+radius*sin)
	}
	dc.ClosePath()
}

// smallPiece draws a piece at a scale, with its square centred on a point.
func (p painter) smallPiece(dc *gg.Context, piece chess.Piece, centre gg.Point, scale float64) {
	dc.Push()
	defer dc.Pop()
	dc.Translate(centre.X, centre.Y)
	dc.Scale(scale, scale)
	dc.Translate(-middle, -middle)
	p.piece(dc, piece)
}

// wasPawn marks a promoted piece with a small pawn in the corner.
func (p painter) wasPawn(dc *gg.Context) {
	const radius = 17
	centre := gg.Point{X: radius + 1, Y: radius + 1}
	dc.DrawCircle(centre.X, centre.Y, radius)
	fillEdged(dc, amber, p.ink, markEdge)
	p.smallPiece(dc, chess.Piece{Color: chess.Black, Role: chess.Pawn}, gg.Point{X: centre.X, Y: centre.Y - 2}, 0.4)
}

// drop draws what stands for the arrow of a drop: a ring in an arrow's colour, around the piece if there is room.
func (p painter) drop(dc *gg.Context, l look) {
	const width = 8
	body, _ := p.arrowColors(l.dropWarns)
	dc.DrawCircle(middle, middle, middle-width/2-1)
	if l.piece.Role == chess.NoRole {
		dc.SetColor(p.lit)
		dc.FillPreserve()
	}
	dc.SetColor(body)
	dc.SetLineWidth(width)
	dc.Stroke()
	if l.piece.Role == chess.NoRole {
		p.smallPiece(dc, l.drop, gg.Point{X: middle, Y: middle - 2}, 0.62)
	}
}

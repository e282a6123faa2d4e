package render

import (
	"image"
	"image/color"
	"math"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// Sizes in pixels.
const (
	pieceEm        = 98
	pieceFoot      = 6 // from a piece's base to its square's lower edge
	labelEm        = 27
	movedEdgeWidth = 4
	litEdgeWidth   = 6
)

// painter draws the parts of a picture with gg, in full colour.
type painter struct {
	scheme
	pieces, lettering map[rune]outline
	// sprites, if there are any, take the place of the pieces' outlines.
	sprites sprites
}

func newPainter(t Theme, sprites sprites) (painter, error) {
	pieces, err := readOutlines(dejavusans.TTF, pieceEm, "♔♕♖♗♘♙♚♛♜♝♞♟")
	if err != nil {
		return painter{}, err
	}
	lettering, err := readOutlines(dejavusansbold.TTF, labelEm, "abcdefgh12345678?!")
	if err != nil {
		return painter{}, err
	}
	return painter{scheme: t.scheme(), pieces: pieces, lettering: lettering, sprites: sprites}, nil
}

// square draws a square with its top left corner at a point. The shafts of arrows pass
// under its piece, which so stays readable, and their heads over it.
func (p painter) square(dc *gg.Context, at image.Point, l look, arrows ...dart) {
	bounds := image.Rect(0, 0, squareSize, squareSize).Add(at)
	ground := p.dark
	if l.light {
		ground = p.light
	}
	switch {
	case l.lit:
		fill(dc, bounds, p.guide)
		fill(dc, bounds.Inset(litEdgeWidth), p.lit)
	case l.checked:
		fill(dc, bounds, p.checkGround)
	case l.moved:
		fill(dc, bounds, p.movedEdge)
		fill(dc, bounds.Inset(movedEdgeWidth), ground.moved)
	default:
		fill(dc, bounds, ground.plain)
	}

	dc.Push()
	defer dc.Pop()
	dc.Translate(float64(at.X), float64(at.Y))
	if l.checked && !l.lit {
		p.burst(dc)
	}
	if l.sign == ring {
		p.ring(dc, ringWidth)
	} else if l.circled {
		p.ring(dc, circleWidth)
	}
	for _, a := range arrows {
		p.arrow(dc, a, a.whole())
	}
	if l.piece.Role != chess.NoRole {
		p.piece(dc, l.piece)
	}
	for _, a := range arrows {
		if l.piece.Role != chess.NoRole {
			p.arrow(dc, a, a.head())
		}
	}
	p.marks(dc, l)
}

// burst draws the star behind a checked king: a shape, so that it shows without colour.
func (p painter) burst(dc *gg.Context) {
	const (
		points = 16
		centre = squareSize / 2
	)
	for i := range 2 * points {
		sin, cos := math.Sincos(float64(i) * math.Pi / points)
		reach := centre / max(math.Abs(sin), math.Abs(cos)) // to the square's edge
		if i%2 == 1 {
			reach = (reach+centre)/2 - 7
		}
		dc.LineTo(centre+reach*cos, centre+reach*sin)
	}
	dc.SetColor(p.check)
	dc.Fill()
}

// piece draws a piece on the square at the origin. A glyph is only ink with holes
// in it, so each contour is first filled with ivory to give the piece a body.
func (p painter) piece(dc *gg.Context, piece chess.Piece) {
	if sprite, custom := p.sprites[piece]; custom {
		dc.DrawImage(sprite, 0, 0)
		return
	}
	dc.Push()
	defer dc.Pop()
	glyph := p.pieces[piece.Figurine()]
	scale, weight := cut(piece)
	dc.Translate(squareSize/2, squareSize-pieceFoot)
	dc.Scale(scale, scale)
	dc.Translate(-glyph.centre().X, -glyph.max.Y)

	dc.SetColor(p.ivory)
	for _, c := range glyph.contours {
		c.trace(dc)
		dc.Fill()
	}
	dc.SetColor(p.ink)
	glyph.trace(dc)
	if weight > 0 {
		dc.SetLineWidth(weight)
		dc.StrokePreserve()
	}
	dc.Fill()
}

// cut makes a set of the glyphs, which are all of one height but differ in the
// width of their lines. It returns a piece's scale and the pixels added to its lines.
func cut(piece chess.Piece) (scale, weight float64) {
	scale = [...]float64{
		chess.Pawn: 0.84, chess.Knight: 0.97, chess.Bishop: 0.98, chess.Rook: 0.92, chess.Queen: 1, chess.King: 1,
	}[piece.Role]
	if piece.Color == chess.White {
		weight = [...]float64{chess.Knight: 1, chess.Rook: 0.6, chess.Queen: 0.25, chess.King: 0}[piece.Role]
	}
	return scale, weight
}

// label draws a coordinate. All letters share one baseline, on a whole pixel.
func (p painter) label(dc *gg.Context, l label) {
	fill(dc, l.bounds, p.frame)
	glyph := p.lettering[l.symbol]
	centre := l.bounds.Min.Add(l.bounds.Max).Div(2)
	lift := glyph.centre().Y
	if l.symbol >= 'a' {
		lift = (p.lettering['b'].min.Y + p.lettering['g'].max.Y) / 2
	}

	dc.Push()
	defer dc.Pop()
	dc.Translate(float64(centre.X)-glyph.centre().X, math.Round(float64(centre.Y)-lift))
	dc.SetColor(p.text)
	glyph.trace(dc)
	dc.Fill()
}

func fill(dc *gg.Context, r image.Rectangle, c color.RGBA) {
	dc.SetColor(c)
	dc.DrawRectangle(float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
	dc.Fill()
}

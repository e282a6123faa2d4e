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
	pieceEm      = 98
	pieceFoot    = 6 // from a piece's base to its square's lower edge
	labelEm      = 27
	litEdgeWidth = 6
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

// square draws a square with its top left corner at a point. Arrows pass under its
// piece, which so stays readable, unless they point at it or are too short to show.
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
		fill(dc, bounds, ground.checked)
	case l.moved:
		fill(dc, bounds, p.movedEdge)
		fill(dc, bounds.Inset(p.movedEdgeWidth), ground.moved)
	default:
		fill(dc, bounds, ground.plain)
	}

	dc.Push()
	defer dc.Pop()
	dc.Translate(float64(at.X), float64(at.Y))
	if l.checked && !l.lit {
		p.glow(dc, ground.checked)
	}
	if l.scenery.kind != noScenery {
		p.scenery(dc, l.scenery)
	}
	if l.drop.Role != chess.NoRole {
		p.drop(dc, l)
		if l.sign == dot { // which would hide the piece
			l.sign = noSign
		}
	}
	if l.sign == ring {
		p.ring(dc, ringWidth)
	} else if l.circled {
		p.ring(dc, circleWidth)
	}
	for _, a := range arrows {
		if !a.liesOnTop() {
			p.arrow(dc, a)
		}
	}
	if l.piece.Role != chess.NoRole {
		p.piece(dc, l.piece)
	}
	if l.promoted {
		p.wasPawn(dc)
	}
	for _, a := range arrows {
		if a.liesOnTop() {
			p.arrow(dc, a)
		}
	}
	p.marks(dc, l, arrows)
}

// glow draws the light behind a checked king. It is full as far out as the king reaches, so that it shows
// without colour too, and fades towards the corners in the steps that the palette has.
func (p painter) glow(dc *gg.Context, ground color.RGBA) {
	const full, gone = 31.0, 56.0
	dc.DrawRectangle(0, 0, squareSize, squareSize)
	dc.Clip()
	defer dc.ResetClip()
	for step := 1; step <= blendSteps; step++ {
		dc.DrawCircle(middle, middle, gone-(gone-full)*float64(step)/blendSteps)
		dc.SetColor(blend(ground, p.check, step))
		dc.Fill()
	}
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

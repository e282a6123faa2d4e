package render

import (
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

const (
	middle = squareSize / 2
	// markEdge is the width of the dark line that sets a mark off from any ground.
	markEdge  = 2
	arrowEdge = 1.5

	ringWidth, circleWidth = 8, 6
)

// marks draws what lies over the piece on the square at the origin.
func (p painter) marks(dc *gg.Context, l look, arrows []dart) {
	const namedDotRadius, tagWidth, tagHeight = 29, 46, 34
	inDot := l.sign == dot && l.piece.Role == chess.NoRole
	switch l.sign {
	case dot:
		p.dot(dc)
	case cross:
		p.cross(dc)
	}
	dc.SetColor(p.guide)
	if l.name != "" && inDot {
		dc.DrawCircle(middle, middle, namedDotRadius)
		dc.Fill()
		p.inscribe(dc, l.name, gg.Point{X: middle, Y: middle}, 1.15, p.ivory)
	} else if l.name != "" {
		dc.DrawRoundedRectangle(0, squareSize-tagHeight, tagWidth, tagHeight, 8)
		dc.Fill()
		p.inscribe(dc, l.name, gg.Point{X: tagWidth / 2, Y: squareSize - tagHeight/2 - 1}, 1, p.ivory)
	}
	if l.badge != 0 {
		p.badge(dc, l.badge, arrows)
	}
}

// inscribe writes a few characters of the lettering, centred on a point and scaled.
func (p painter) inscribe(dc *gg.Context, text string, centre gg.Point, scale float64, ink color.RGBA) {
	const gap = 2.5
	width := -gap
	for _, r := range text {
		width += p.lettering[r].width() + gap
	}
	dc.Push()
	defer dc.Pop()
	dc.Translate(centre.X, centre.Y)
	dc.Scale(scale, scale)
	dc.Translate(-width/2, -p.lettering['1'].centre().Y)
	for _, r := range text {
		glyph := p.lettering[r]
		dc.Translate(-glyph.min.X, 0)
		glyph.trace(dc)
		dc.Translate(glyph.max.X+gap, 0)
	}
	dc.SetColor(ink)
	dc.Fill()
}

// dot, ring and cross draw on the square at the origin.
func (p painter) dot(dc *gg.Context) {
	const radius = 14
	dc.DrawCircle(middle, middle, radius)
	dc.SetColor(p.guide)
	dc.Fill()
}

func (p painter) ring(dc *gg.Context, width float64) {
	dc.DrawCircle(middle, middle, middle-width/2)
	dc.SetColor(p.guide)
	dc.SetLineWidth(width)
	dc.Stroke()
}

func (p painter) cross(dc *gg.Context) {
	const arm, half = 25, 5.5
	dc.Push()
	defer dc.Pop()
	dc.Translate(middle, middle)
	dc.Rotate(math.Pi / 4)
	for range 4 {
		dc.LineTo(half, -half)
		dc.LineTo(arm, -half)
		dc.LineTo(arm, half)
		dc.Rotate(math.Pi / 2)
	}
	dc.ClosePath()
	fillEdged(dc, p.warning, p.ink, markEdge)
}

func (p painter) arrow(dc *gg.Context, d dart) {
	for _, corner := range d.outline() {
		dc.LineTo(corner.X, corner.Y)
	}
	dc.ClosePath()
	body, edge := p.arrowColors(d.warning)
	fillEdged(dc, color.NRGBA{R: body.R, G: body.G, B: body.B, A: uint8(0xff * p.arrowCover / blendSteps)}, edge, arrowEdge)
}

// fillEdged paints the current path, and a line around it.
func fillEdged(dc *gg.Context, body, edge color.Color, width float64) {
	dc.SetColor(body)
	dc.FillPreserve()
	dc.SetColor(edge)
	dc.SetLineWidth(width)
	dc.Stroke()
}

package render

import (
	"math"

	"github.com/fogleman/gg"
)

const (
	middle = squareSize / 2
	// markEdge is the width of the dark line that sets a mark off from any ground.
	markEdge = 2
)

// dot, ring and cross draw on the square at the origin.
func (p painter) dot(dc *gg.Context) {
	const radius = 14
	dc.DrawCircle(middle, middle, radius)
	dc.SetColor(p.guide)
	dc.Fill()
}

func (p painter) ring(dc *gg.Context) {
	const width = 8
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
	p.fillEdged(dc, true)
}

func (p painter) arrow(dc *gg.Context, d dart, outline []gg.Point) {
	for _, corner := range outline {
		dc.LineTo(corner.X, corner.Y)
	}
	p.fillEdged(dc, d.warning)
}

// fillEdged closes the current path and paints it as a mark.
func (p painter) fillEdged(dc *gg.Context, warning bool) {
	dc.ClosePath()
	dc.SetColor(p.guide)
	if warning {
		dc.SetColor(p.warning)
	}
	dc.FillPreserve()
	dc.SetColor(p.ink)
	dc.SetLineWidth(markEdge)
	dc.Stroke()
}

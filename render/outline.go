package render

import (
	"fmt"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// outline is the shape of a glyph at one size, in pixels from its origin on the baseline.
type outline struct {
	contours []contour
	min, max gg.Point
}

// contour is one closed curve of an outline.
type contour []sfnt.Segment

// readOutlines returns the outlines of symbols in a font, at size pixels to the em.
func readOutlines(ttf []byte, size int, symbols string) (map[rune]outline, error) {
	face, err := sfnt.Parse(ttf)
	if err != nil {
		return nil, fmt.Errorf("reading font: %w", err)
	}
	outlines := make(map[rune]outline)
	for _, symbol := range symbols {
		if outlines[symbol], err = readOutline(face, size, symbol); err != nil {
			return nil, fmt.Errorf("reading glyph %q: %w", symbol, err)
		}
	}
	return outlines, nil
}

func readOutline(face *sfnt.Font, size int, symbol rune) (outline, error) {
	index, err := face.GlyphIndex(nil, symbol)
	if err != nil {
		return outline{}, err
	}
	if index == 0 {
		return outline{}, sfnt.ErrNotFound
	}
	segments, err := face.LoadGlyph(nil, index, fixed.I(size), nil)
	if err != nil {
		return outline{}, err
	}
	bounds := segments.Bounds()
	o := outline{min: point(bounds.Min), max: point(bounds.Max)}
	for _, segment := range segments {
		if segment.Op == sfnt.SegmentOpMoveTo {
			o.contours = append(o.contours, nil)
		}
		last := &o.contours[len(o.contours)-1]
		*last = append(*last, segment)
	}
	return o, nil
}

func point(p fixed.Point26_6) gg.Point {
	return gg.Point{X: float64(p.X) / 64, Y: float64(p.Y) / 64}
}

func (o outline) centre() gg.Point {
	return o.min.Interpolate(o.max, 0.5)
}

func (o outline) width() float64 { return o.max.X - o.min.X }

// trace adds the outline to the current path.
func (o outline) trace(dc *gg.Context) {
	for _, c := range o.contours {
		c.trace(dc)
	}
}

func (c contour) trace(dc *gg.Context) {
	for _, segment := range c {
		p, q, r := point(segment.Args[0]), point(segment.Args[1]), point(segment.Args[2])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(p.X, p.Y)
		case sfnt.SegmentOpLineTo:
			dc.LineTo(p.X, p.Y)
		case sfnt.SegmentOpQuadTo:
			dc.QuadraticTo(p.X, p.Y, q.X, q.Y)
		case sfnt.SegmentOpCubeTo:
			dc.CubicTo(p.X, p.Y, q.X, q.Y, r.X, r.Y)
		}
	}
	dc.ClosePath()
}

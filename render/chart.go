package render

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/fogleman/gg"
)

// Charts and tables bring their own ground, so they read alike in dark and light modes.
var (
	paper     = rgb(0x242932)
	gridColor = rgb(0x444c5a)
	textColor = rgb(0xf1f3f6)
	faintText = rgb(0xb4bcc9)
	nearBlack = rgb(0x0c0e11)
)

// A chart's measures, in pixels. A phone shows it at about a third of this size.
const (
	chartWidth  = 960
	chartHeight = 576
	chartMargin = 28
	chartEm     = 28
	chartTitle  = 32
)

// plotArea leaves room for a heading above, and for labels on the left and below.
var plotArea = image.Rect(120, 96, chartWidth-chartMargin-8, chartHeight-64)

// chart is a picture with two axes, while it is drawn.
type chart struct {
	*gg.Context
	pens
	canvas *image.RGBA
	plot   image.Rectangle
}

func newChart(plot image.Rectangle) (chart, error) {
	pens, err := newPens(chartEm, chartTitle)
	if err != nil {
		return chart{}, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, chartWidth, chartHeight))
	c := chart{gg.NewContextForRGBA(canvas), pens, canvas, plot}
	c.SetColor(paper)
	c.Clear()
	return c, nil
}

// at returns the point at fractions of the plot's width and height, from its lower left corner.
func (c chart) at(across, up float64) gg.Point {
	return gg.Point{X: float64(c.plot.Min.X) + across*float64(c.plot.Dx()), Y: float64(c.plot.Max.Y) - up*float64(c.plot.Dy())}
}

// level rules a line across the plot and labels it on the left.
func (c chart) level(up float64, label string, rule color.RGBA) {
	y := int(math.Round(c.at(0, up).Y))
	fill(c.Context, image.Rect(c.plot.Min.X, y-1, c.plot.Max.X, y+1), rule)
	c.regular.write(c.canvas, label, image.Pt(c.plot.Min.X-16, y), flushRight, faintText)
}

// tick marks a place below the plot. Its label moves inward rather than leave the picture.
func (c chart) tick(across float64, label string) {
	x := int(math.Round(c.at(across, 0).X))
	fill(c.Context, image.Rect(x-1, c.plot.Max.Y, x+1, c.plot.Max.Y+10), faintText)
	x = min(x, chartWidth-10-c.regular.width(label)/2)
	c.regular.write(c.canvas, label, image.Pt(x, c.plot.Max.Y+32), centred, faintText)
}

// notice stands in for a plot that has nothing to show.
func (c chart) notice(text string) {
	c.regular.write(c.canvas, text, image.Pt(chartWidth/2, chartHeight/2), centred, faintText)
}

// symbol is a mark that differs from others in both shape and colour.
type symbol struct {
	color color.RGBA
	// corners is 0 for a disc.
	corners int
	// reach evens out how large the shapes look.
	reach float64
}

func disc(c color.RGBA) symbol     { return symbol{c, 0, 1} }
func diamond(c color.RGBA) symbol  { return symbol{c, 4, 1.3} }
func triangle(c color.RGBA) symbol { return symbol{c, 3, 1.45} }

func (c chart) mark(s symbol, at gg.Point, radius float64) {
	radius *= s.reach
	if s.corners == 0 {
		c.DrawCircle(at.X, at.Y, radius)
	}
	for i := range s.corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(s.corners))
		c.LineTo(at.X+radius*sin, at.Y-radius*cos)
	}
	c.ClosePath()
	c.SetColor(nearBlack)
	c.SetLineWidth(5)
	c.StrokePreserve()
	c.SetColor(s.color)
	c.Fill()
}

// keyIndent is the room that a symbol takes before its name in a legend.
const keyIndent = 42

// key draws one entry of a legend, and returns where its text ends.
func (c chart) key(s symbol, name string, at image.Point) (right int) {
	c.mark(s, gg.Point{X: float64(at.X + 15), Y: float64(at.Y + 1)}, 11)
	c.regular.write(c.canvas, name, at.Add(image.Pt(keyIndent, 0)), flushLeft, textColor)
	return at.X + keyIndent + c.regular.width(name)
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that covers a span in so many steps.
func roundStep(span float64, steps int) float64 {
	for power := 1.0; ; power *= 10 {
		for _, step := range [...]float64{power, 2 * power, 5 * power} {
			if step*float64(steps) >= span {
				return step
			}
		}
	}
}

func encodePNG(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/fogleman/gg"
)

// RatingChart shows ratings over time. Its methods are safe for concurrent use.
type RatingChart struct {
	// Series without points are left out. At most three may have any.
	Series []RatingSeries
	// Wording is nil for English.
	Wording Wording
}

// RatingSeries is one line of a chart.
type RatingSeries struct {
	Name string
	// Points may come in any order. Those of one time keep theirs.
	Points []RatingPoint
}

// RatingPoint is a rating and when it was reached. Charts show times in UTC.
type RatingPoint struct {
	At     time.Time
	Rating int
}

var seriesSymbols = [...]symbol{disc(rgb(0x56b4e9)), diamond(rgb(0xf5b81f)), triangle(rgb(0xf08bc0))}

// PNG returns the chart, 960 by 576 pixels.
func (r RatingChart) PNG() ([]byte, error) {
	series := r.ordered()
	if len(series) > len(seriesSymbols) {
		return nil, fmt.Errorf("drawing a chart: it has %d series, and the most is %d", len(series), len(seriesSymbols))
	}
	plot := plotArea
	plot.Min.Y += 28 // for the legend's second line
	c, err := newChart(plot)
	if err != nil {
		return nil, fmt.Errorf("drawing a chart: %w", err)
	}
	if len(series) == 0 {
		c.notice(say(r.Wording, "chart.no-games", "No rated games yet"))
		return encodePNG(c.canvas)
	}

	var all []RatingPoint
	for _, s := range series {
		all = append(all, s.Points...)
	}
	up := drawRatingAxis(c, all)
	times := timeAxis{slices.MinFunc(all, byTime).At, slices.MaxFunc(all, byTime).At}
	times.draw(c, r.Wording)
	keyWidth := (chartWidth - 2*chartMargin) / len(series)
	for i, s := range series {
		points := make([]gg.Point, len(s.Points))
		for j, p := range s.Points {
			points[j] = c.at(times.across(p.At), up(p.Rating))
			if times.isInstant() && len(points) > 1 { // only their order tells them apart
				points[j].X = c.at(inset(float64(j)/float64(len(points)-1)), 0).X
			}
		}
		drawSeries(c, seriesSymbols[i], points)
		at := image.Pt(chartMargin+i*keyWidth, 38)
		c.key(seriesSymbols[i], c.regular.fit(s.Name, keyWidth-keyIndent-10), at)
		c.title.write(c.canvas, strconv.Itoa(s.latest().Rating), at.Add(image.Pt(keyIndent, 38)), flushLeft, seriesSymbols[i].color)
	}
	return encodePNG(c.canvas)
}

func byTime(a, b RatingPoint) int   { return a.At.Compare(b.At) }
func byRating(a, b RatingPoint) int { return cmp.Compare(a.Rating, b.Rating) }

func (s RatingSeries) latest() RatingPoint { return s.Points[len(s.Points)-1] }

// ordered returns the series that have points, with copies of those in order of time.
func (r RatingChart) ordered() (series []RatingSeries) {
	for _, s := range r.Series {
		if len(s.Points) > 0 {
			series = append(series, RatingSeries{s.Name, slices.SortedStableFunc(slices.Values(s.Points), byTime)})
		}
	}
	return series
}

// drawRatingAxis rules round ratings that enclose the points, and returns how far up a rating lies.
func drawRatingAxis(c chart, points []RatingPoint) (up func(rating int) float64) {
	const headroom = 10
	low := float64(slices.MinFunc(points, byRating).Rating) - headroom
	high := float64(slices.MaxFunc(points, byRating).Rating) + headroom
	step := max(roundStep(high-low, 6), headroom)
	low = math.Floor(low/step) * step
	steps := max(math.Ceil((high-low)/step), 1)
	for i := 0.0; i <= steps; i++ {
		c.level(i/steps, fmt.Sprintf("%.0f", low+i*step), gridColor)
	}
	return func(rating int) float64 { return (float64(rating) - low) / (steps * step) }
}

func drawSeries(c chart, s symbol, points []gg.Point) {
	const mostMarked = 20
	for _, p := range thinned(points) {
		c.LineTo(p.X, p.Y)
	}
	c.SetColor(s.color)
	c.SetLineWidth(4)
	c.Stroke()
	if len(points) <= mostMarked {
		for _, p := range points {
			c.mark(s, p, 6.5)
		}
	}
	c.mark(s, points[len(points)-1], 11)
}

// thinned keeps, of the points that share a column of pixels, the first, the extremes and the last.
func thinned(points []gg.Point) (kept []gg.Point) {
	byHeight := func(a, b gg.Point) int { return cmp.Compare(a.Y, b.Y) }
	for len(points) > 0 {
		n := 1
		for n < len(points) && int(points[n].X) == int(points[0].X) {
			n++
		}
		column := points[:n]
		kept = append(kept, column[0], slices.MinFunc(column, byHeight), slices.MaxFunc(column, byHeight), column[n-1])
		points = points[n:]
	}
	return slices.Compact(kept)
}

// AltText gives each series' first, latest, lowest and highest rating, within 1,024 characters.
func (r RatingChart) AltText() string {
	const longestName = 40
	dated := func(p RatingPoint) string {
		return say(r.Wording, "chart.point Rating Date", "%d on %s", p.Rating, sayDate(r.Wording, p.At.UTC(), "2 January 2006"))
	}
	var lines []string
	for _, s := range r.ordered() {
		name := cmp.Or(plain(s.Name, longestName), say(r.Wording, "chart.unnamed", "Rating"))
		if len(s.Points) == 1 {
			lines = append(lines, name+": "+dated(s.latest()))
			continue
		}
		lines = append(lines, say(r.Wording, "chart.series Name First Latest Low High", "%s: from %s to %s, with a low of %d and a high of %d",
			name, dated(s.Points[0]), dated(s.latest()), slices.MinFunc(s.Points, byRating).Rating, slices.MaxFunc(s.Points, byRating).Rating))
	}
	if len(lines) == 0 {
		return say(r.Wording, "chart.empty", "Rating chart with no rated games yet.")
	}
	return listWithin(r.Wording, say(r.Wording, "chart.opening", "Rating chart.")+" ", lines, ". ", ".")
}

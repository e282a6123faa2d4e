package render

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// WinGraph shows how a game swung: White's share of the chances is light and Black's
// dark. Its methods are safe for concurrent use.
type WinGraph struct {
	// Start is the number of plies played before the first position.
	Start int
	// Chances has White's chance of winning in each position, in percent.
	Chances []float64
	// Marks are ignored on the first position, outside Chances, or with an unknown severity.
	Marks []GraphMark
	// Wording is nil for English.
	Wording Wording
}

// GraphMark points out a bad move.
type GraphMark struct {
	// Index is the place in Chances of the position that the move led to.
	Index int
	// Severity is 1 for an inaccuracy, 2 for a mistake and 3 for a blunder.
	Severity int
}

var severities = [...]struct {
	key, name string
	symbol
}{
	1: {"graph.inaccuracy", "Inaccuracy", disc(rgb(0x56b4e9))},
	2: {"graph.mistake", "Mistake", diamond(rgb(0xf5b81f))},
	3: {"graph.blunder", "Blunder", triangle(rgb(0xf5483b))},
}

// PNG returns the graph, 960 by 576 pixels.
func (g WinGraph) PNG() ([]byte, error) {
	plot := plotArea
	plot.Min.Y += 36 // for the legend
	c, err := newChart(plot)
	if err != nil {
		return nil, fmt.Errorf("drawing a graph: %w", err)
	}
	c.title.write(c.canvas, say(g.Wording, "graph.title", "White’s chance of winning"), image.Pt(chartMargin, 42), flushLeft, textColor)
	if len(g.Chances) == 0 {
		c.notice(say(g.Wording, "graph.no-moves", "No moves"))
		return encodePNG(c.canvas)
	}
	g.drawShares(c)
	g.drawMoveNumbers(c)

	next := image.Pt(plot.Min.X, 92)
	for _, severity := range severities[1:] {
		next.X = c.key(severity.symbol, say(g.Wording, severity.key, severity.name), next) + 36
	}
	radius := 11.0
	if len(g.Chances) > 200 {
		radius = 8
	}
	for _, m := range slices.Backward(g.worstFirst()) { // the worst end up on top
		c.mark(severities[m.Severity].symbol, g.point(c, m.Index), radius)
	}
	return encodePNG(c.canvas)
}

func (g WinGraph) drawShares(c chart) {
	fill(c.Context, c.plot, nearBlack)
	for i := range g.Chances {
		p := g.point(c, i)
		c.LineTo(p.X, p.Y)
	}
	for _, corner := range []gg.Point{c.at(1, g.chance(len(g.Chances)-1)/100), c.at(1, 0), c.at(0, 0)} {
		c.LineTo(corner.X, corner.Y)
	}
	c.SetColor(rgb(0xeeece6))
	c.Fill()
	c.level(0, "0%", gridColor)
	c.level(0.5, "50%", rgb(0x858c98))
	c.level(1, "100%", gridColor)
}

// drawMoveNumbers puts each number at the position after White's move.
func (g WinGraph) drawMoveNumbers(c chart) {
	c.regular.write(c.canvas, say(g.Wording, "graph.axis", "Move"), image.Pt(c.plot.Min.X-24, c.plot.Max.Y+32), flushRight, faintText)
	step := int(roundStep(float64(len(g.Chances))/2, 8))
	for i := range g.Chances {
		number, white := g.moveTo(i)
		label := strconv.Itoa(number)
		clearOfCaption := g.across(i)*float64(c.plot.Dx()) > float64(c.regular.width(label)/2-12)
		if white && number%step == 0 && clearOfCaption {
			c.tick(g.across(i), label)
		}
	}
}

func (g WinGraph) across(index int) float64 {
	return float64(index) / float64(max(len(g.Chances)-1, 1))
}

func (g WinGraph) point(c chart, index int) gg.Point {
	return c.at(g.across(index), g.chance(index)/100)
}

// chance is between 0 and 100, whatever it was given as.
func (g WinGraph) chance(index int) float64 {
	if math.IsNaN(g.Chances[index]) {
		return 50
	}
	return min(max(g.Chances[index], 0), 100)
}

// moveTo tells which move led to a position.
func (g WinGraph) moveTo(index int) (number int, white bool) {
	ply := max(g.Start, 0) + index
	return (ply + 1) / 2, ply%2 == 1
}

// worstFirst returns the marks that can be shown.
func (g WinGraph) worstFirst() []GraphMark {
	marks := slices.DeleteFunc(slices.Clone(g.Marks), func(m GraphMark) bool {
		return m.Index < 1 || m.Index >= len(g.Chances) || m.Severity < 1 || m.Severity >= len(severities)
	})
	slices.SortFunc(marks, func(a, b GraphMark) int { return cmp.Or(b.Severity-a.Severity, a.Index-b.Index) })
	return marks
}

// AltText gives the course of the game, and as many marks as fit in 1,024 characters, the worst first.
func (g WinGraph) AltText() string {
	if len(g.Chances) == 0 {
		return say(g.Wording, "graph.empty", "Graph of White's chance of winning, with no moves.")
	}
	lowest, highest := 100.0, 0.0
	for i := range g.Chances {
		lowest, highest = min(lowest, g.chance(i)), max(highest, g.chance(i))
	}
	text := say(g.Wording, "graph.course Count First Last Low High",
		"Graph of White's chance of winning over %d move(s). It starts at %.0f%% and ends at %.0f%%, with a low of %.0f%% and a high of %.0f%%.",
		len(g.Chances)/2, g.chance(0), g.chance(len(g.Chances)-1), lowest, highest)
	var marks []string
	for _, m := range g.worstFirst() {
		side, severity := chess.Black, severities[m.Severity]
		number, white := g.moveTo(m.Index)
		if white {
			side = chess.White
		}
		marks = append(marks, say(g.Wording, "graph.mark Severity Side Number Before After", "%s by %s on move %d, %.0f%% to %.0f%%",
			say(g.Wording, severity.key, severity.name), side, number, g.chance(m.Index-1), g.chance(m.Index)))
	}
	if len(marks) == 0 {
		return text
	}
	return listWithin(g.Wording, text+" ", marks, "; ", ".")
}

package render

import (
	"fmt"
	"image"
	"image/draw"
)

// MaxBracketRounds is as much of a knockout as a phone can show: 16 players.
const MaxBracketRounds = 4

// Bracket is a knockout, or a part of one. It treats text as a [Table] does.
type Bracket struct {
	Title, Subtitle string
	// Rounds has each round's matches from the top down, half as many each time, and last a single one.
	Rounds [][][2]Contender
}

// Contender is one side of a match. The zero value is an empty place.
type Contender struct {
	Seed, Name, Score string
	// Through marks the winner.
	Through bool
}

// A bracket's measures, in pixels.
const (
	matchWidth = 340
	matchPitch = 2*rowHeight + 18
	seedWidth  = 54
	seedEm     = 20
	linkLength = 32
	linkWidth  = 3
	// From the third round on, a match stands between the two that feed it, and only this much further right.
	matchStagger = 56

	linkShade = uint8(titleBand)*shadesPerBand + shadesPerBand/2
)

// PNG returns the bracket as an indexed PNG.
func (b Bracket) PNG() ([]byte, error) {
	if err := b.check(); err != nil {
		return nil, fmt.Errorf("drawing a bracket: %w", err)
	}
	pens, err := newPens(tableEm, tableTitle)
	if err != nil {
		return nil, fmt.Errorf("drawing a bracket: %w", err)
	}
	small, _ := newPens(seedEm, seedEm) // The fonts have been read by now.
	last := len(b.Rounds) - 1
	right := max(matchBounds(last, 0).Max.X, matchBounds(1, 0).Max.X)
	canvas := image.NewPaletted(image.Rect(0, 0, right+tableMargin, matchBounds(0, 1<<last-1).Max.Y+tableMargin), tablePalette)
	room := right - tableMargin - 2*cellPadding
	drawCell(canvas, image.Rect(tableMargin, tableMargin, right, titleHeight), titleBand, pens.title, pens.title.fit(b.Title, room), flushLeft)
	drawCell(canvas, image.Rect(tableMargin, titleHeight, right, titleHeight+rowHeight), titleBand, pens.regular, pens.regular.fit(b.Subtitle, room), flushLeft)
	for round, matches := range b.Rounds {
		for i, match := range matches {
			bounds := matchBounds(round, i)
			if round < last {
				drawLink(canvas, bounds, matchBounds(round+1, i/2))
			} else if last == 0 {
				bounds.Max.X = right
			}
			for side, c := range match {
				top := bounds.Min.Y + side*rowHeight
				c.drawOn(canvas, image.Rect(bounds.Min.X, top, bounds.Max.X, top+rowHeight-ruleWidth), pens, small.regular)
			}
		}
	}
	return encodePNG(canvas)
}

func (b Bracket) check() error {
	if len(b.Rounds) == 0 || len(b.Rounds) > MaxBracketRounds {
		return fmt.Errorf("it has %d rounds, and takes 1 to %d", len(b.Rounds), MaxBracketRounds)
	}
	for round, matches := range b.Rounds {
		if want := 1 << (len(b.Rounds) - 1 - round); len(matches) != want {
			return fmt.Errorf("round %d has %d matches, and takes %d", round+1, len(matches), want)
		}
	}
	return nil
}

func matchBounds(round, match int) image.Rectangle {
	left := tableMargin
	if round > 0 {
		left += matchWidth + linkLength + (round-1)*matchStagger
	}
	top := tableMargin + titleHeight + rowHeight + ((2*match+1)<<round-1)*matchPitch/2
	return image.Rect(left, top, left+matchWidth, top+2*rowHeight)
}

// drawLink joins a match to the next: from its side if that stands clear of it, and else straight up or down.
func drawLink(canvas *image.Paletted, from, to image.Rectangle) {
	line := func(x0, y0, x1, y1 int) {
		r := image.Rect(x0, y0, x1, y1)
		r.Max = r.Max.Add(image.Pt(linkWidth, linkWidth))
		draw.Draw(canvas, r, image.NewUniform(tablePalette[linkShade]), image.Point{}, draw.Src)
	}
	middle := func(r image.Rectangle) int { return r.Min.Y + rowHeight - linkWidth }
	if x := from.Max.X + linkLength/2; to.Min.X > from.Max.X {
		line(from.Max.X, middle(from), x, middle(from))
		line(x, middle(from), x, middle(to))
		line(x, middle(to), to.Min.X, middle(to))
	} else {
		x = from.Max.X - matchStagger/2
		line(x, min(from.Max.Y, to.Max.Y)-ruleWidth, x, max(from.Min.Y, to.Min.Y))
	}
}

func (c Contender) drawOn(canvas *image.Paletted, row image.Rectangle, p pens, small pen) {
	ground, with := oddBand, p.regular
	if c.Through {
		ground, with = headBand, p.bold
	}
	seed, name, score := row, row, row
	scored := with.fit(c.Score, widestCell)
	seed.Max.X, name.Min.X = row.Min.X+seedWidth, row.Min.X+seedWidth-cellPadding
	score.Min.X = row.Max.X - with.width(scored) - cellPadding
	drawCell(canvas, name, ground, with, with.fit(c.Name, score.Min.X-name.Min.X-2*cellPadding), flushLeft)
	drawCell(canvas, seed, ground, small, small.fit(c.Seed, seedWidth), centred)
	score.Min.X -= cellPadding
	drawCell(canvas, score, ground, with, scored, flushLeft)
}

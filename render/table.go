package render

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
)

// Table is a tournament's crosstable. Any text may stand in it: what is too wide is cut
// with an ellipsis, and a character that the font lacks is drawn as a box. Its methods
// are safe for concurrent use.
type Table struct {
	Title string
	Head  []string
	// Rows may differ in length.
	Rows [][]string
	// NameColumn counts from 0. It is wider and aligned left, and the others are centred.
	NameColumn int
	// Wording is nil for English.
	Wording Wording
}

// A table's measures, in pixels.
const (
	tableEm      = 26
	tableTitle   = 30
	tableMargin  = 16
	titleHeight  = 56
	rowHeight    = 44
	cellPadding  = 11
	widestName   = 280
	widestCell   = 150
	widestTitle  = 720 // unless the columns are wider
	ruleWidth    = 2
	rowsPerHead  = 32 // the head is repeated, for those who zoom in on a long table
	maxTableArea = 64_000_000
)

// band is a kind of row. Each has its own range of the palette, from its ground to its text.
type band uint8

const (
	titleBand band = iota
	headBand
	evenBand
	oddBand
	shadesPerBand = 16
)

var tablePalette = func() (colors color.Palette) {
	for _, ground := range [...]color.RGBA{titleBand: paper, headBand: rgb(0x3d5273), evenBand: rgb(0x2c323d), oddBand: rgb(0x39404d)} {
		for shade := range shadesPerBand {
			colors = append(colors, blend(ground, textColor, shade*blendSteps/(shadesPerBand-1)))
		}
	}
	return colors
}()

// tableRow is a row as it is drawn, with its cells cut to fit.
type tableRow struct {
	band  band
	pen   pen
	cells []string
}

// PNG returns the table as an indexed PNG, which grows with it so that the text keeps
// its size. It refuses one of more than 64 megapixels; 128 rows of 30 columns take about 22.
func (t Table) PNG() ([]byte, error) {
	pens, err := newPens(tableEm, tableTitle)
	if err != nil {
		return nil, fmt.Errorf("drawing a table: %w", err)
	}
	rows := t.fitted(pens)
	title := pens.title.fit(t.Title, widestTitle)
	edges := t.columnEdges(rows, pens.title.width(title)+2*cellPadding)
	top, right := tableMargin, edges[len(edges)-1]
	if title != "" {
		top += titleHeight
	}
	bounds := image.Rect(0, 0, right+tableMargin, top+len(rows)*rowHeight+tableMargin)
	if bounds.Dx() > maxTableArea/bounds.Dy() {
		return nil, fmt.Errorf("drawing a table: %d rows of %d columns are too many for one picture", len(t.Rows), len(edges)-1)
	}

	picture := &strips{bounds: bounds, top: top, strip: image.NewPaletted(image.Rect(0, 0, bounds.Dx(), max(top, rowHeight)), tablePalette)}
	picture.draw = func(canvas *image.Paletted, i int) {
		if i < 0 {
			title := pens.title.fit(t.Title, right-tableMargin-2*cellPadding)
			drawCell(canvas, image.Rect(tableMargin, 0, right, top), titleBand, pens.title, title, flushLeft)
		} else if i < len(rows) {
			t.drawRow(canvas, rows[i], edges)
		}
	}
	return encodePNG(picture)
}

func (t Table) drawRow(canvas *image.Paletted, row tableRow, edges []int) {
	for column := range len(edges) - 1 {
		text, align := "", centred
		if column < len(row.cells) {
			text = row.cells[column]
		}
		if column == t.NameColumn {
			align = flushLeft
		}
		drawCell(canvas, image.Rect(edges[column], 0, edges[column+1]-ruleWidth, rowHeight), row.band, row.pen, text, align)
	}
}

// strips is a table's picture that is drawn a row at a time, as it is read. Whole, the largest
// crosstable would take 30 MB.
type strips struct {
	bounds image.Rectangle
	// top is where row 0 begins. The title above it is row -1.
	top  int
	draw func(canvas *image.Paletted, row int)
	// strip holds the picture's lines from first up to end.
	strip      *image.Paletted
	first, end int
}

func (s *strips) ColorModel() color.Model { return tablePalette }
func (s *strips) Bounds() image.Rectangle { return s.bounds }
func (s *strips) At(x, y int) color.Color { return tablePalette[s.ColorIndexAt(x, y)] }

func (s *strips) ColorIndexAt(x, y int) uint8 {
	if y < s.first || y >= s.end {
		s.turnTo(y)
	}
	return s.strip.Pix[(y-s.first)*s.strip.Stride+x]
}

func (s *strips) turnTo(y int) {
	row := -1
	if s.first, s.end = 0, s.top; y >= s.top {
		row = (y - s.top) / rowHeight
		s.first, s.end = s.top+row*rowHeight, s.top+(row+1)*rowHeight
	}
	clear(s.strip.Pix)
	s.draw(s.strip, row)
}

func (t Table) fitted(p pens) (rows []tableRow) {
	fit := func(b band, p pen, cells []string) tableRow {
		row := tableRow{b, p, make([]string, len(cells))}
		for column, text := range cells {
			width := widestCell
			if column == t.NameColumn {
				width = widestName
			}
			row.cells[column] = p.fit(text, width)
		}
		return row
	}
	head := fit(headBand, p.bold, t.Head)
	if len(t.Head) > 0 {
		rows = append(rows, head)
	}
	for i, cells := range t.Rows {
		if len(t.Head) > 0 && i > 0 && i%rowsPerHead == 0 {
			rows = append(rows, head)
		}
		rows = append(rows, fit(evenBand+band(i%2), p.regular, cells))
	}
	return rows
}

// columnEdges returns where each column begins, and where the last one ends. Together
// they have at least a given width.
func (t Table) columnEdges(rows []tableRow, least int) []int {
	widths := []int{rowHeight}
	for _, row := range rows {
		for column, text := range row.cells {
			if column == len(widths) {
				widths = append(widths, rowHeight+tableEm/3)
			}
			widths[column] = max(widths[column], row.pen.width(text)+2*cellPadding+ruleWidth)
		}
	}
	for _, width := range widths {
		least -= width
	}
	widths[min(max(t.NameColumn, 0), len(widths)-1)] += max(least, 0)
	edges := []int{tableMargin}
	for column, width := range widths {
		edges = append(edges, edges[column]+width)
	}
	return edges
}

// drawCell paints a cell, and no text leaves it.
func drawCell(canvas *image.Paletted, cell image.Rectangle, b band, p pen, text string, align alignment) {
	at := cell.Min.Add(cell.Max).Div(2)
	if align == flushLeft {
		at.X = cell.Min.X + cellPadding
	}
	coverage := image.NewAlpha(cell)
	p.write(coverage, text, at, align, color.Opaque)
	for i, alpha := range coverage.Pix {
		coverage.Pix[i] = uint8(b)*shadesPerBand + alpha/(256/shadesPerBand)
	}
	tile(coverage.Pix).copyTo(canvas, cell)
}

// AltText reads out the head and as many rows as fit in 1,024 characters.
func (t Table) AltText() string {
	const longestTitle, longestCell = 100, 32
	read := func(cells []string) string {
		words := make([]string, len(cells))
		for i, text := range cells {
			if words[i] = plain(text, longestCell); words[i] == "" {
				words[i] = say(t.Wording, "table.blank", "blank")
			}
		}
		return strings.Join(words, ", ")
	}
	opening := say(t.Wording, "table.untitled Count", "Table of %d row(s).", len(t.Rows))
	if title := plain(t.Title, longestTitle); title != "" {
		opening = say(t.Wording, "table.titled Count Title", "Table of %d row(s): %s.", len(t.Rows), title)
	}
	var lines []string
	for _, row := range t.Rows {
		lines = append(lines, read(row))
	}
	if len(t.Head) > 0 {
		lines = slices.Insert(lines, 0, say(t.Wording, "table.columns Names", "Columns: %s", read(t.Head)))
	}
	if len(lines) == 0 {
		return opening
	}
	return listWithin(t.Wording, opening+" ", lines, "; ", ".")
}

package render

import (
	"image"
	"sync"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// tile is a small picture as palette indexes, row by row. It never changes.
type tile []uint8

// tileSet keeps the tiles of one theme. Standard chess has 360 common looks, of 7 KB each, and the variants
// about as many, so nothing is ever evicted.
type tileSet struct {
	painter painter
	palette palette
	labels  map[rune]tile
	stamps  stamps

	mu      sync.Mutex
	squares map[look]tile
	held    map[chess.Piece]tile
}

func newTileSet(t Theme, sprites sprites) (*tileSet, error) {
	p, err := newPainter(t, sprites)
	if err != nil {
		return nil, err
	}
	stamps, err := sharedStamps()
	if err != nil {
		return nil, err
	}
	set := &tileSet{painter: p, palette: p.palette(), labels: map[rune]tile{}, stamps: stamps, squares: map[look]tile{}, held: map[chess.Piece]tile{}}
	if len(sprites) > 0 {
		set.palette = set.palette.extended(p.sampler())
	}
	for _, l := range labels(chess.White) {
		l.bounds = l.bounds.Sub(l.bounds.Min)
		set.labels[l.symbol] = set.draw(l.bounds.Size(), func(dc *gg.Context) { p.label(dc, l) })
	}
	return set, nil
}

func (t *tileSet) draw(size image.Point, paint func(*gg.Context)) tile {
	img := image.NewRGBA(image.Rectangle{Max: size})
	paint(gg.NewContextForRGBA(img))
	return t.palette.reduce(img)
}

// square returns the tile for a look, and draws it if this is its first use.
func (t *tileSet) square(l look) tile {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.squares[l] == nil {
		t.squares[l] = t.draw(image.Pt(squareSize, squareSize), func(dc *gg.Context) {
			t.painter.square(dc, image.Point{}, l)
		})
	}
	return t.squares[l]
}

// compose makes a canvas the picture of a diagram, with its bars and trays still blank.
func (t *tileSet) compose(canvas *image.Paletted, d Diagram) {
	reshape(canvas, d.bounds())
	clear(canvas.Pix) // to the frame's colour
	for _, l := range labels(d.bottom()) {
		t.labels[l.symbol].copyTo(canvas, l.bounds)
	}
	darts := d.darts()
	for s, l := range d.looks() {
		bounds := squareBounds(chess.Square(s), d.bottom())
		if crossing := dartsOver(darts, bounds); len(crossing) > 0 || !l.common() {
			// Arrows and lettering mark a square in too many ways for its tiles to be kept.
			t.draw(bounds.Size(), func(dc *gg.Context) { t.painter.square(dc, image.Point{}, l, crossing...) }).copyTo(canvas, bounds)
		} else {
			t.square(l).copyTo(canvas, bounds)
		}
	}
}

// heldTile returns a piece as a pocket shows it: smaller, on a light square.
func (t *tileSet) heldTile(piece chess.Piece) tile {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.held[piece] == nil {
		t.held[piece] = t.draw(image.Pt(heldSize, heldSize), func(dc *gg.Context) {
			fill(dc, image.Rect(0, 0, heldSize, heldSize), t.painter.light.plain)
			t.painter.smallPiece(dc, piece, gg.Point{X: heldSize / 2, Y: heldSize / 2}, float64(heldSize)/squareSize)
		})
	}
	return t.held[piece]
}

// drawPanels draws a diagram's bars and trays.
func (t *tileSet) drawPanels(canvas *image.Paletted, d Diagram, calm bool) {
	for p := range d.panels(t.stamps, calm) {
		t.drawPanel(canvas, p)
	}
}

func (t *tileSet) drawPanel(canvas *image.Paletted, p panel) {
	p.drawOn(canvas)
	for _, held := range p.held {
		t.heldTile(held.piece).copyTo(canvas, image.Rect(0, 0, heldSize, heldSize).Add(held.at))
	}
}

func (t tile) copyTo(canvas *image.Paletted, bounds image.Rectangle) {
	width, offset := bounds.Dx(), canvas.PixOffset(bounds.Min.X, bounds.Min.Y)
	for ; len(t) > 0; t = t[width:] {
		copy(canvas.Pix[offset:], t[:width])
		offset += canvas.Stride
	}
}

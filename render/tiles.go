package render

import (
	"image"
	"sync"

	"github.com/fogleman/gg"

	"pawnpost/chess"
)

// tile is a small picture as palette indexes, row by row. It never changes.
type tile []uint8

// tileSet keeps the tiles of one theme. There are 360 common looks, of 7 KB each,
// so nothing is ever evicted.
type tileSet struct {
	painter painter
	palette palette
	labels  map[rune]tile
	stamps  stamps

	mu      sync.Mutex
	squares map[look]tile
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
	set := &tileSet{painter: p, palette: p.palette(), labels: map[rune]tile{}, stamps: stamps, squares: map[look]tile{}}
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

// compose makes a canvas the picture of a diagram, with its bars still blank.
func (t *tileSet) compose(canvas *image.Paletted, d Diagram) {
	reshape(canvas, pictureBounds(d.Bars != nil))
	clear(canvas.Pix) // to the frame's colour
	for _, l := range labels(d.Bottom) {
		t.labels[l.symbol].copyTo(canvas, l.bounds)
	}
	darts := d.darts()
	for s, l := range d.looks() {
		bounds := squareBounds(chess.Square(s), d.Bottom)
		if crossing := dartsOver(darts, bounds); len(crossing) > 0 || !l.common() {
			// Arrows and lettering mark a square in too many ways for its tiles to be kept.
			t.draw(bounds.Size(), func(dc *gg.Context) { t.painter.square(dc, image.Point{}, l, crossing...) }).copyTo(canvas, bounds)
		} else {
			t.square(l).copyTo(canvas, bounds)
		}
	}
}

func (t *tileSet) drawBars(canvas *image.Paletted, d Diagram, calm bool) {
	if d.Bars == nil {
		return
	}
	for _, side := range bothSides {
		d.bar(t.stamps, side, calm).drawOn(canvas)
	}
}

func (t tile) copyTo(canvas *image.Paletted, bounds image.Rectangle) {
	width, offset := bounds.Dx(), canvas.PixOffset(bounds.Min.X, bounds.Min.Y)
	for ; len(t) > 0; t = t[width:] {
		copy(canvas.Pix[offset:], t[:width])
		offset += canvas.Stride
	}
}

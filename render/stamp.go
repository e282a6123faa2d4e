package render

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/math/fixed"
)

// stamp writes in one font and size straight onto an indexed picture. It keeps the glyphs that it
// has drawn, but never a text, so no name stays in memory. It is safe for concurrent use.
type stamp struct {
	mu     sync.Mutex
	pen    pen
	glyphs map[rune]glyph
}

// glyph is a character's ink, placed from its origin on the baseline.
type glyph struct {
	ink     *image.Alpha
	advance fixed.Int26_6
}

// mostGlyphs, of under 1 KB each in a name, is how many a stamp keeps before it starts afresh.
const mostGlyphs = 1024

// stamps are all that panels are written with. The regular one is for figurines.
type stamps struct{ bold, regular, large *stamp }

var sharedStamps = sync.OnceValues(func() (stamps, error) {
	const textEm, figurineEm, scoreEm = 28, 36, 68
	text, err := newPens(textEm, scoreEm)
	if err != nil {
		return stamps{}, err
	}
	figurines, err := newPens(figurineEm, figurineEm)
	return stamps{bold: &stamp{pen: text.bold}, regular: &stamp{pen: figurines.regular}, large: &stamp{pen: text.title}}, err
})

func (s *stamp) width(text string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pen.width(text)
}

func (s *stamp) fit(text string, width int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pen.fit(text, width)
}

// lacks reports whether a character would be replaced with a box.
func (s *stamp) lacks(r rune) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(r) != box && s.pen.drawable(string(r)) == box
}

// print blends a writing into a canvas that holds only shades.
func (s *stamp) print(canvas *image.Paletted, w writing) {
	s.mu.Lock()
	defer s.mu.Unlock()
	x, baseline, previous := fixed.I(w.at.X), s.pen.baseline(w.at.Y), rune(0)
	for _, r := range w.text {
		if previous != 0 {
			x += s.pen.face.Kern(previous, r)
		}
		g := s.glyph(r)
		g.print(canvas, image.Pt(x.Round(), baseline), w.shade)
		x, previous = x+g.advance, r
	}
}

func (s *stamp) glyph(r rune) glyph {
	if g, kept := s.glyphs[r]; kept {
		return g
	}
	if s.glyphs == nil || len(s.glyphs) == mostGlyphs {
		s.glyphs = map[rune]glyph{}
	}
	bounds, mask, corner, advance, _ := s.pen.face.Glyph(fixed.Point26_6{}, r)
	g := glyph{image.NewAlpha(bounds), advance}
	if mask != nil {
		draw.Draw(g.ink, bounds, mask, corner, draw.Src)
	}
	s.glyphs[r] = g
	return g
}

func (g glyph) print(canvas *image.Paletted, origin image.Point, ink shade) {
	within := g.ink.Rect.Add(origin).Intersect(canvas.Rect)
	for y := within.Min.Y; y < within.Max.Y; y++ {
		row := canvas.Pix[canvas.PixOffset(within.Min.X, y):]
		for x, cover := range g.ink.Pix[g.ink.PixOffset(within.Min.X-origin.X, y-origin.Y):][:within.Dx()] {
			row[x] = uint8((uint(row[x])*uint(0xff-cover) + uint(ink)*uint(cover) + 0x7f) / 0xff)
		}
	}
}

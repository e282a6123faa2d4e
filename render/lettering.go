package render

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"sort"
	"strings"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

var (
	regularFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(dejavusans.TTF) })
	boldFont    = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(dejavusansbold.TTF) })
)

const (
	longestLine = 200 // more than any line holds
	box         = "□"
)

// pen writes text in one font and size. It serves one goroutine.
type pen struct{ face font.Face }

// pens are those of one picture.
type pens struct{ regular, bold, title pen }

func newPens(size, titleSize float64) (p pens, err error) {
	open := func(load func() (*opentype.Font, error), size float64) pen {
		var typeface *opentype.Font
		var face font.Face
		if err == nil {
			typeface, err = load()
		}
		if err == nil {
			face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
		}
		return pen{face}
	}
	p = pens{open(regularFont, size), open(boldFont, size), open(boldFont, titleSize)}
	if err != nil {
		return pens{}, fmt.Errorf("reading font: %w", err)
	}
	return p, nil
}

// fit makes anybody's text ready to write within a width, cut with an ellipsis if need be.
func (p pen) fit(text string, width int) string {
	letters := []rune(p.drawable(joined(plain(text, longestLine))))
	if whole := string(visualOrder(letters)); p.width(whole) <= width {
		return whole
	}
	kept := sort.Search(len(letters), func(last int) bool { return p.width(string(letters[:last+1])+ellipsis) > width })
	cut := strings.TrimSpace(string(visualOrder(letters[:kept])))
	if readsFromRight(letters[:kept]) {
		return ellipsis + cut
	}
	return cut + ellipsis
}

// drawable replaces each character that the font lacks: an ornate or wide letter with
// the plain one, and any other with a box.
func (p pen) drawable(text string) string {
	lacks := func(r rune) bool {
		_, has := p.face.GlyphAdvance(r)
		return !has
	}
	var drawable strings.Builder
	for _, r := range text {
		letter := string(r)
		if lacks(r) {
			if letter = norm.NFKC.String(letter); strings.ContainsFunc(letter, lacks) {
				letter = box
			}
		}
		drawable.WriteString(letter)
	}
	return drawable.String()
}

func (p pen) width(text string) int { return font.MeasureString(p.face, text).Ceil() }

// alignment is how much of a text lies left of its anchor, in halves.
type alignment int

const (
	flushLeft alignment = iota
	centred
	flushRight
)

// write draws text with its capitals centred on the height of a point.
func (p pen) write(canvas draw.Image, text string, at image.Point, align alignment, ink color.Color) {
	origin := fixed.P(at.X-p.width(text)*int(align)/2, p.baseline(at.Y))
	drawer := font.Drawer{Dst: canvas, Src: image.NewUniform(ink), Face: p.face, Dot: origin}
	drawer.DrawString(text)
}

// baseline returns where to write so that capitals are centred on a height.
func (p pen) baseline(centre int) int {
	capital, _, _ := p.face.GlyphBounds('H')
	return centre - capital.Min.Y.Round()/2
}

// Legible returns a text without the characters that a picture would draw as boxes, and
// reports whether it had none of those.
func Legible(text string) (kept string, whole bool) {
	fonts, err := sharedStamps()
	if err != nil {
		return text, true
	}
	whole = true
	kept = strings.Map(func(r rune) rune {
		if fonts.regular.lacks(r) || fonts.bold.lacks(r) {
			whole = false
			return -1
		}
		return r
	}, plain(text, longestLine))
	return strings.Join(strings.Fields(kept), " "), whole
}

package render

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// palette holds a theme's colours and the blends that smooth the edges between
// them. The frame's colour has index 0.
type palette []color.RGBA

// blendSteps is how finely an anti-aliased edge is graded.
const blendSteps = 12

// maxColors is one less than an indexed picture holds: a GIF needs the last index for transparency.
const maxColors = 255

func (t scheme) palette() palette {
	p := palette{t.frame, t.text, t.movedEdge, t.check, t.ink, t.ivory}
	p = p.withBlends(t.frame, t.text).withBlends(t.ink, t.ivory)
	p = p.withBlends(t.check, t.ink).withBlends(t.check, t.checkGround)
	// On a king's edge a little ivory shows under the ink, which no other blend of red has.
	p = p.withBlends(t.check, blend(t.ink, t.ivory, blendSteps/2))
	for _, ground := range []color.RGBA{t.light.plain, t.dark.plain, t.light.moved, t.dark.moved, t.checkGround} {
		p = append(p, ground).withBlends(ground, t.ink)
	}
	// The edges of marks are short, so a coarse grading does for them.
	p = append(p, t.guide, t.warning, t.lit)
	for _, b := range badges[Inaccuracy:] {
		p = append(p, b.ground, blend(b.ground, b.ink, blendSteps/3), blend(b.ground, b.ink, 2*blendSteps/3))
	}
	for step := 3; step < blendSteps; step += 3 {
		p = append(p, blend(t.warning, t.ink, step), blend(t.lit, t.ink, step))
		for _, beside := range []color.RGBA{t.light.plain, t.dark.plain, t.light.moved, t.dark.moved, t.ink, t.ivory} {
			p = append(p, blend(t.guide, beside, step))
		}
	}
	return p
}

// extended fills the palette up with the colours of a picture that it matches worst,
// weighed by how often they occur.
func (p palette) extended(sample *image.RGBA) palette {
	type shade struct {
		color.RGBA
		pixels, gap int
	}
	var shades []shade
	// Shades that agree in their top five bits count as one, which bounds the work.
	places := make(map[color.RGBA]int)
	for pixel := range slices.Chunk(sample.Pix, 4) {
		c := color.RGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: 0xff}
		bin := color.RGBA{R: c.R >> 3, G: c.G >> 3, B: c.B >> 3}
		if _, known := places[bin]; !known {
			places[bin] = len(shades)
			shades = append(shades, shade{RGBA: c, gap: gap(c, p[p.nearest(c)])})
		}
		shades[places[bin]].pixels++
	}
	for len(p) < maxColors {
		worst := slices.MaxFunc(shades, func(a, b shade) int { return cmp.Compare(int64(a.pixels)*int64(a.gap), int64(b.pixels)*int64(b.gap)) })
		if worst.gap == 0 {
			break
		}
		p = append(p, worst.RGBA)
		for i := range shades {
			shades[i].gap = min(shades[i].gap, gap(shades[i].RGBA, worst.RGBA))
		}
	}
	return p
}

// withBlends appends the colours strictly between two others.
func (p palette) withBlends(from, to color.RGBA) palette {
	for step := 1; step < blendSteps; step++ {
		p = append(p, blend(from, to, step))
	}
	return p
}

func blend(from, to color.RGBA, step int) color.RGBA {
	mix := func(a, b uint8) uint8 {
		return uint8((int(a)*(blendSteps-step) + int(b)*step + blendSteps/2) / blendSteps)
	}
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}

// reduce returns the index of the nearest colour for each pixel, row by row.
func (p palette) reduce(img *image.RGBA) []uint8 {
	indexes := make([]uint8, 0, img.Rect.Dx()*img.Rect.Dy())
	known := make(map[color.RGBA]uint8)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := img.RGBAAt(x, y)
			index, ok := known[c]
			if !ok {
				index = p.nearest(c)
				known[c] = index
			}
			indexes = append(indexes, index)
		}
	}
	return indexes
}

func (p palette) nearest(c color.RGBA) uint8 {
	best, least := 0, 1<<30
	for i, entry := range p {
		if distance := gap(c, entry); distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}

// gap is the square of the distance between two colours.
func gap(x, y color.RGBA) int {
	r, g, b := int(x.R)-int(y.R), int(x.G)-int(y.G), int(x.B)-int(y.B)
	return r*r + g*g + b*b
}

package render

import (
	"cmp"
	"image"
	"image/color"
	"slices"
)

// palette holds a theme's colours and the blends that smooth the edges between
// them. It starts with the shades, from the frame's colour to the text's.
type palette []color.RGBA

// blendSteps is how finely an anti-aliased edge is graded.
const blendSteps = 12

// maxColors is one less than an indexed picture holds: a GIF needs the last index for transparency.
const maxColors = 255

// How many steps apart the blends of two colours are. The edges of marks are short, so few do for them.
const fine, medium, coarse, halfway = 1, 2, 4, 6

func (p painter) palette() palette {
	colors := append(palette{p.frame}.withBlends(p.frame, p.text, fine), p.text)
	colors = colors.with(p.movedEdge, p.check, p.ink, p.ivory, p.guide, p.warning, p.lit)
	outlines := fine
	if len(p.sprites) > 0 { // they need the room for colours of their own
		outlines = coarse
	}
	colors = colors.withBlends(p.ink, p.ivory, outlines).withBlends(p.lit, p.ink, coarse).withBlends(p.check, p.ink, coarse)
	colors = colors.withBlends(p.guide, p.ivory, coarse)
	for _, square := range []squareColors{p.light, p.dark} {
		colors = colors.with(square.plain, square.moved, square.checked)
		colors = colors.withBlends(square.plain, p.ink, outlines).withBlends(square.moved, p.ink, max(outlines, medium))
		colors = colors.withBlends(square.checked, p.check, fine).withBlends(blend(square.checked, p.check, halfway), p.ink, coarse)
		colors = colors.withBlends(square.plain, p.guide, coarse)
	}
	for _, b := range badges[Inaccuracy:] {
		colors = colors.with(b.ground).withBlends(b.ground, b.ink, coarse)
	}
	return colors.withArrows(p.scheme)
}

// withArrows adds arrows as they look over the squares, the pieces and each other.
func (p palette) withArrows(s scheme) palette {
	for _, warning := range []bool{false, true} {
		body, edge := s.arrowColors(warning)
		p = p.with(edge)
		for _, under := range []color.RGBA{s.light.moved, s.dark.moved, s.ink, s.ivory} {
			p = p.with(blend(under, body, s.arrowCover))
		}
		for _, ground := range []color.RGBA{s.light.plain, s.dark.plain} {
			seen := blend(ground, body, s.arrowCover)
			p = p.with(seen, blend(seen, s.guide, s.arrowCover), blend(seen, s.warning, s.arrowCover))
			p = p.withBlends(ground, edge, coarse).withBlends(seen, edge, halfway)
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

// with appends those of some colours that the palette lacks.
func (p palette) with(colors ...color.RGBA) palette {
	for _, c := range colors {
		if !slices.Contains(p, c) {
			p = append(p, c)
		}
	}
	return p
}

// withBlends appends the colours strictly between two others, so many steps apart.
func (p palette) withBlends(from, to color.RGBA, apart int) palette {
	for step := apart; step < blendSteps; step += apart {
		p = p.with(blend(from, to, step))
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
	var previous color.RGBA
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			c := img.RGBAAt(x, y)
			if c == previous && len(indexes) > 0 {
				indexes = append(indexes, indexes[len(indexes)-1])
				continue
			}
			previous = c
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

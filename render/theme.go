package render

import (
	"image"
	"image/color"
)

// theme is the colours of a picture. All are opaque.
type theme struct {
	frame, text color.RGBA
	light, dark squareColors
	// movedEdge is the border around the last move's squares.
	movedEdge color.RGBA
	// check is the star behind a checked king, and checkGround the square behind that.
	check, checkGround color.RGBA
	// ink is the body of black pieces and the lines of white ones; ivory is the reverse.
	ink, ivory color.RGBA
}

type squareColors struct {
	plain, moved color.RGBA
}

func walnut() theme {
	return theme{
		frame:       rgb(0x3a2c22),
		text:        rgb(0xf0dfc2),
		light:       squareColors{plain: rgb(0xeed9b6), moved: rgb(0xf5e67c)},
		dark:        squareColors{plain: rgb(0xb98d66), moved: rgb(0xd8bd4a)},
		movedEdge:   rgb(0x5f480c),
		check:       rgb(0xe8362b),
		checkGround: rgb(0xffe3d6),
		ink:         rgb(0x1c1815),
		ivory:       rgb(0xfffdf8),
	}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// palette holds a theme's colours and the blends that smooth the edges between
// them. The frame's colour has index 0.
type palette []color.RGBA

// blendSteps is how finely an anti-aliased edge is graded.
const blendSteps = 12

func (t theme) palette() palette {
	p := palette{t.frame, t.text, t.movedEdge, t.check, t.ink, t.ivory}
	p = p.withBlends(t.frame, t.text).withBlends(t.ink, t.ivory)
	p = p.withBlends(t.check, t.ink).withBlends(t.check, t.checkGround)
	// On a king's edge a little ivory shows under the ink, which no other blend of red has.
	p = p.withBlends(t.check, blend(t.ink, t.ivory, blendSteps/2))
	for _, ground := range []color.RGBA{t.light.plain, t.dark.plain, t.light.moved, t.dark.moved, t.checkGround} {
		p = append(p, ground).withBlends(ground, t.ink)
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
		r, g, b := int(c.R)-int(entry.R), int(c.G)-int(entry.G), int(c.B)-int(entry.B)
		if distance := r*r + g*g + b*b; distance < least {
			best, least = i, distance
		}
	}
	return uint8(best)
}

package render

import (
	"image/color"
	"slices"
)

// Theme names the colours of a picture. Its value can be stored. An unknown value,
// such as the empty one, is drawn as Walnut.
type Theme string

// The themes. In each, every mark differs from the squares in shape or brightness.
const (
	Walnut Theme = "walnut"
	Meadow Theme = "meadow"
	Ocean  Theme = "ocean"
	Dusk   Theme = "dusk"
	// Contrast is for low vision and colour blindness: greys, with dark blue and light red marks.
	Contrast Theme = "contrast"
)

// Themes returns every theme, the default first.
func Themes() []Theme { return []Theme{Walnut, Meadow, Ocean, Dusk, Contrast} }

func (t Theme) orDefault() Theme {
	if slices.Contains(Themes(), t) {
		return t
	}
	return Walnut
}

// scheme is the colours of a theme. All are opaque.
type scheme struct {
	frame, text color.RGBA
	light, dark squareColors
	// movedEdge is the border around the last move's squares.
	movedEdge color.RGBA
	// check is the star behind a checked king, and checkGround the square behind that.
	check, checkGround color.RGBA
	// ink is the body of black pieces and the lines of white ones; ivory is the reverse.
	ink, ivory color.RGBA
	// guide is for dots, rings and plain arrows, and warning for crosses and threats.
	guide, warning color.RGBA
	// lit is the ground of a piece that has been picked up.
	lit color.RGBA
}

type squareColors struct {
	plain, moved color.RGBA
}

func (t Theme) scheme() scheme {
	s := scheme{
		frame:       rgb(0x3a2c22),
		text:        rgb(0xf0dfc2),
		light:       squareColors{plain: rgb(0xeed9b6), moved: rgb(0xf5e67c)},
		dark:        squareColors{plain: rgb(0xb98d66), moved: rgb(0xd8bd4a)},
		movedEdge:   rgb(0x5f480c),
		check:       rgb(0xe8362b),
		checkGround: rgb(0xffe3d6),
		ink:         rgb(0x1c1815),
		ivory:       rgb(0xfffdf8),
		guide:       rgb(0x14569e),
		warning:     rgb(0xf0402f),
		lit:         rgb(0x8fd0ff),
	}
	switch t {
	case Meadow:
		s.frame, s.text, s.light.plain, s.dark.plain = rgb(0x24331f), rgb(0xe9efd6), rgb(0xecefd3), rgb(0x7fa363)
	case Ocean:
		s.frame, s.text, s.light.plain, s.dark.plain = rgb(0x1b2c3a), rgb(0xdfeaf2), rgb(0xdfe8ee), rgb(0x7fa5c0)
	case Dusk:
		s.frame, s.text, s.light.plain, s.dark.plain = rgb(0x282136), rgb(0xe6def2), rgb(0xd9d0e6), rgb(0x9985b8)
	case Contrast:
		s.frame, s.text, s.ink, s.ivory = rgb(0x000000), rgb(0xffffff), rgb(0x000000), rgb(0xffffff)
		s.light = squareColors{plain: rgb(0xf4f4f4), moved: rgb(0xfff06a)}
		s.dark = squareColors{plain: rgb(0x8a8a8a), moved: rgb(0xe0c424)}
		s.movedEdge, s.check, s.checkGround = rgb(0x000000), rgb(0xd55e00), rgb(0xffffff)
		s.guide, s.warning = rgb(0x001c8c), rgb(0xff6e5a)
	}
	return s
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

package reviews

import (
	"bytes"
	"image/png"
	"testing"

	"pawnpost/chess"
	"pawnpost/render"
)

// The catalogue calls the arrows blue and red, whatever the member's theme.
func TestArrowsHaveTheColoursThatTheyAreCalled(t *testing.T) {
	square := func(name string) chess.Square {
		s, _ := chess.ParseSquare(name)
		return s
	}
	for _, theme := range render.Themes() {
		for _, warning := range []bool{false, true} {
			d := render.Diagram{Board: chess.Start().Board(), Theme: theme}
			plain := pixels(t, d)
			d.Arrows = []render.Arrow{{From: square("a4"), To: square("h4"), Warning: warning}}
			var changed, asCalled int
			for i, p := range pixels(t, d) {
				if p == plain[i] {
					continue
				}
				changed++
				if red, green, blue := p[0], p[1], p[2]; warning && red > green*3/2 && red > blue*3/2 || !warning && blue > red*5/4 && blue > green {
					asCalled++
				}
			}
			if asCalled <= changed/2 {
				t.Errorf("%s, warning %t: %d of the arrow's %d pixels have its colour", theme, warning, asCalled, changed)
			}
		}
	}
}

func pixels(t *testing.T, d render.Diagram) (all [][3]uint32) {
	t.Helper()
	data, err := d.PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			red, green, blue, _ := picture.At(x, y).RGBA()
			all = append(all, [3]uint32{red, green, blue})
		}
	}
	return all
}

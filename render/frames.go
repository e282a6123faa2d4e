package render

import (
	"bytes"
	"image"
	"slices"

	"pawnpost/chess"
)

// usualFrameBytes spares a long game's file from being copied again and again as it grows.
const usualFrameBytes = 5500

// animate shows diagrams one after another, and then a plaque over the last, unless that is empty.
func (t *tileSet) animate(diagrams []Diagram, plaque panel, limit int) (gif []byte, fits bool) {
	r := reel{tiles: t, screen: newCanvas(), frame: newCanvas(), patch: image.NewPaletted(trayBounds(true), nil)}
	t.compose(r.screen, diagrams[0])
	t.drawPanels(r.screen, diagrams[0], true)
	file := newGIFWriter(r.screen.Rect, t.palette)
	file.file = slices.Grow(file.file, min(len(diagrams)*usualFrameBytes, limit))
	for i, d := range diagrams {
		frame, hold := r.screen, firstHold
		if i > 0 {
			frame, hold = r.change(diagrams[i-1], d), moveHold
		}
		if i == len(diagrams)-1 {
			if hold = finalHold; plaque.bounds.Empty() {
				hold = lastHold
			}
		}
		if file.add(frame, hold); file.size() > limit {
			return nil, false
		}
	}
	if !plaque.bounds.Empty() {
		reshape(r.frame, plaque.bounds)
		plaque.drawOn(r.frame)
		file.add(r.frame, lastHold)
	}
	fits = file.size() <= limit
	return file.finish(), fits
}

// reel makes the frames of a GIF. Each holds the pixels that change, and is transparent elsewhere.
type reel struct {
	tiles *tileSet
	// screen is what a viewer shows by now. frame and patch are drawn on again and again.
	screen, frame, patch *image.Paletted
}

// change returns the frame that leads from one diagram to the next. It is valid until the next call.
func (r reel) change(from, to Diagram) *image.Paletted {
	before, after := from.looks(), to.looks()
	var changed []chess.Square
	var bounds image.Rectangle
	for s := range chess.NoSquare {
		if before[s] != after[s] {
			changed, bounds = append(changed, s), bounds.Union(squareBounds(s, to.bottom()))
		}
	}
	if to.Bars != nil || from.variant != to.variant { // the turn leaves one bar for the other, or a tray changes
		bounds = r.screen.Rect
	} else if bounds.Empty() { // after two passes
		bounds = image.Rect(0, 0, 1, 1)
	}
	reshape(r.frame, bounds)
	r.frame.Pix[0] = transparent
	for filled := 1; filled < len(r.frame.Pix); filled *= 2 {
		copy(r.frame.Pix[filled:], r.frame.Pix[:filled])
	}
	for _, s := range changed {
		r.show(r.tiles.square(after[s]), squareBounds(s, to.bottom()))
	}
	if bounds == r.screen.Rect {
		for p := range to.panels(r.tiles.stamps, true) {
			reshape(r.patch, p.bounds)
			r.tiles.drawPanel(r.patch, p)
			r.show(r.patch.Pix, p.bounds)
		}
	}
	return r.frame
}

// show puts pixels on the screen, and those that are new there in the frame.
func (r reel) show(pixels []uint8, bounds image.Rectangle) {
	y := bounds.Min.Y
	for row := range slices.Chunk(pixels, bounds.Dx()) {
		old, change := r.screen.Pix[r.screen.PixOffset(bounds.Min.X, y):][:len(row)], r.frame.Pix[r.frame.PixOffset(bounds.Min.X, y):]
		if y++; bytes.Equal(row, old) {
			continue
		}
		for x, index := range row {
			if index != old[x] {
				old[x], change[x] = index, index
			}
		}
	}
}

package render

import (
	"image"

	"pawnpost/chess"
)

// The picture's measures, in pixels. The frame is wider on the left and at the
// bottom, where it carries the coordinates.
const (
	squareSize  = 84
	wideFrame   = 36
	narrowFrame = 12
	boardSize   = 8 * squareSize
	pictureSize = wideFrame + boardSize + narrowFrame
	barHeight   = 50
	trayHeight  = 66
	// heldSize is the side of a piece in a pocket.
	heldSize = 56
)

// barBounds returns where a bar lies. Bars are outside the square picture, so that the board stays
// where it is. The upper one takes the place of the narrow frame.
func barBounds(lower bool) image.Rectangle {
	if lower {
		return image.Rect(0, pictureSize, pictureSize, pictureSize+barHeight)
	}
	return image.Rect(0, narrowFrame-barHeight, pictureSize, narrowFrame)
}

// trayBounds is barBounds for a tray. A picture that has both moves its bars outwards.
func trayBounds(lower bool) image.Rectangle {
	if lower {
		return image.Rect(0, pictureSize, pictureSize, pictureSize+trayHeight)
	}
	return image.Rect(0, narrowFrame-trayHeight, pictureSize, narrowFrame)
}

func (d Diagram) barBounds(side chess.Color) image.Rectangle {
	switch lower := side == d.bottom(); {
	case !d.hasTrays():
		return barBounds(lower)
	case lower:
		return barBounds(lower).Add(image.Pt(0, trayHeight))
	default:
		return barBounds(lower).Sub(image.Pt(0, trayHeight))
	}
}

// bounds returns the whole of the picture.
func (d Diagram) bounds() image.Rectangle {
	switch {
	case d.Bars != nil:
		return d.barBounds(chess.White).Union(d.barBounds(chess.Black))
	case d.hasTrays():
		return trayBounds(false).Union(trayBounds(true))
	default:
		return image.Rect(0, 0, pictureSize, pictureSize)
	}
}

// newCanvas returns a canvas that has room for any picture.
func newCanvas() *image.Paletted {
	return image.NewPaletted(image.Rect(0, 0, pictureSize, pictureSize+2*(barHeight+trayHeight)), nil)
}

// reshape gives a canvas other bounds. Its pixels are then in no order.
func reshape(canvas *image.Paletted, bounds image.Rectangle) {
	canvas.Rect, canvas.Stride, canvas.Pix = bounds, bounds.Dx(), canvas.Pix[:bounds.Dx()*bounds.Dy()]
}

// squareBounds returns where a square lies in the picture.
func squareBounds(s chess.Square, bottom chess.Color) image.Rectangle {
	column, row := int(s.File()), 7-int(s.Rank())
	if bottom == chess.Black {
		column, row = 7-column, 7-row
	}
	corner := image.Pt(wideFrame+column*squareSize, narrowFrame+row*squareSize)
	return image.Rect(0, 0, squareSize, squareSize).Add(corner)
}

// label is one coordinate and the part of the frame that it is centred in.
type label struct {
	symbol rune
	bounds image.Rectangle
}

// labels returns the file letters and rank digits.
func labels(bottom chess.Color) [16]label {
	var all [16]label
	for i := range 8 {
		r := squareBounds(chess.SquareAt(chess.File(i), chess.Rank(i)), bottom)
		all[i] = label{'a' + rune(i), image.Rect(r.Min.X, pictureSize-wideFrame, r.Max.X, pictureSize)}
		all[8+i] = label{'1' + rune(i), image.Rect(0, r.Min.Y, wideFrame, r.Max.Y)}
	}
	return all
}

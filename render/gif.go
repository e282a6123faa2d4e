package render

import (
	"encoding/binary"
	"image"
	"slices"
)

// centiseconds is the unit of a GIF's delays.
type centiseconds uint16

// transparent is the index, beyond every palette, that lets the frame before show.
const transparent = maxColors

// gifWriter compresses each frame as it comes. image/gif wants all of them at once,
// which for the longest game is hundreds of megabytes.
type gifWriter struct {
	file       []byte
	corner     image.Point
	compressor compressor
}

func newGIFWriter(bounds image.Rectangle, colors palette) *gifWriter {
	const (
		fullColorTable = 0xf7
		loopForever    = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	file := appendPoint([]byte("GIF89a"), bounds.Size())
	file = append(file, fullColorTable, 0, 0) // the frame's colour behind, square pixels
	var table [256 * 3]byte
	for i, c := range colors {
		copy(table[3*i:], []byte{c.R, c.G, c.B})
	}
	return &gifWriter{file: append(append(file, table[:]...), loopForever...), corner: bounds.Min}
}

// add appends a frame, which is drawn over those before it.
func (w *gifWriter) add(frame *image.Paletted, hold centiseconds) {
	const (
		graphicControl  = "\x21\xf9\x04"
		keepFrame       = 1 << 2
		hasTransparency = 1
		imageDescriptor = 0x2c
		bitsPerPixel    = 8
		longestBlock    = 255
	)
	file := append(append(w.file, graphicControl...), keepFrame|hasTransparency)
	file = binary.LittleEndian.AppendUint16(file, uint16(hold))
	file = append(file, transparent, 0, imageDescriptor)
	file = appendPoint(appendPoint(file, frame.Rect.Min.Sub(w.corner)), frame.Rect.Size())
	file = append(file, 0, bitsPerPixel) // no colour table of its own
	for block := range slices.Chunk(w.compressor.compress(frame.Pix), longestBlock) {
		file = append(append(file, byte(len(block))), block...)
	}
	w.file = append(file, 0)
}

// size is the length that finish would return.
func (w *gifWriter) size() int { return len(w.file) + 1 }

func (w *gifWriter) finish() []byte {
	const trailer = 0x3b
	return append(w.file, trailer)
}

func appendPoint(file []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(file, uint16(p.X)), uint16(p.Y))
}

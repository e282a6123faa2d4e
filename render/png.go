package render

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG returns the diagram as an indexed PNG, 720 pixels square. Equal diagrams
// give equal bytes, which belong to the caller.
func (d Diagram) PNG() ([]byte, error) {
	tiles, err := defaultTiles()
	if err != nil {
		return nil, fmt.Errorf("drawing a board: %w", err)
	}
	e, ok := idleEncoders.Get().(*encoder)
	if !ok {
		if e, err = newEncoder(); err != nil {
			return nil, fmt.Errorf("drawing a board: %w", err)
		}
	}
	defer idleEncoders.Put(e)
	tiles.compose(&e.canvas, d)
	return e.encode(tiles.palette)
}

// idleEncoders lends out encoders, about 1 MB each, and lets them go when unused.
var idleEncoders sync.Pool

var deflateLevel = 2

// encoder writes its canvas as a PNG. image/png cannot be given a faster deflater.
type encoder struct {
	// scanlines is the image as PNG compresses it: each row follows a zero byte,
	// which means "not filtered". The canvas is a view of the same memory.
	scanlines []byte
	canvas    image.Paletted
	deflater  *zlib.Writer
	deflated  bytes.Buffer
}

func newEncoder() (*encoder, error) {
	const stride = 1 + pictureSize
	deflater, err := zlib.NewWriterLevel(nil, deflateLevel)
	if err != nil {
		return nil, err
	}
	scanlines := make([]byte, stride*pictureSize)
	canvas := image.Paletted{Pix: scanlines[1:], Stride: stride, Rect: image.Rect(0, 0, pictureSize, pictureSize)}
	return &encoder{scanlines: scanlines, canvas: canvas, deflater: deflater}, nil
}

func (e *encoder) encode(colors palette) ([]byte, error) {
	e.deflated.Reset()
	e.deflater.Reset(&e.deflated)
	if _, err := e.deflater.Write(e.scanlines); err != nil {
		return nil, fmt.Errorf("compressing a board: %w", err)
	}
	if err := e.deflater.Close(); err != nil {
		return nil, fmt.Errorf("compressing a board: %w", err)
	}

	const (
		signature = "\x89PNG\r\n\x1a\n"
		bitDepth  = 8
		indexed   = 3
		overhead  = 69 // the signature, the header and the framing of four chunks
	)
	header := binary.BigEndian.AppendUint32(nil, pictureSize)
	header = binary.BigEndian.AppendUint32(header, pictureSize)
	header = append(header, bitDepth, indexed, 0, 0, 0) // deflated, plain filters, not interlaced
	triples := make([]byte, 0, 3*len(colors))
	for _, c := range colors {
		triples = append(triples, c.R, c.G, c.B)
	}

	file := append(make([]byte, 0, overhead+len(triples)+e.deflated.Len()), signature...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", triples)
	file = appendChunk(file, "IDAT", e.deflated.Bytes())
	return appendChunk(file, "IEND", nil), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

package render

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG returns the diagram as an indexed PNG, 720 pixels square, or 808 high with bars. Pockets and
// counts of checks make it higher. Equal diagrams give equal bytes, which belong to the caller.
func (d Diagram) PNG() ([]byte, error) {
	tiles, err := d.Pieces.tiles(d.Theme)
	if err != nil {
		return nil, fmt.Errorf("drawing a board: %w", err)
	}
	drawing <- struct{}{}
	defer func() { <-drawing }()
	e, ok := idleEncoders.Get().(*encoder)
	if !ok {
		if e, err = newEncoder(); err != nil {
			return nil, fmt.Errorf("drawing a board: %w", err)
		}
	}
	defer idleEncoders.Put(e)
	tiles.compose(e.canvas, d)
	tiles.drawPanels(e.canvas, d, false)
	return e.encode(tiles.palette)
}

// idleEncoders lends out encoders, about 1 MB each, and lets them go when unused.
var idleEncoders sync.Pool

// drawing bounds the encoders in use. More than one for each core would only take memory.
var drawing = make(chan struct{}, runtime.GOMAXPROCS(0))

// encoder writes its canvas as a PNG. image/png neither filters indexed images nor
// takes a faster deflater.
type encoder struct {
	canvas   *image.Paletted
	deflater *zlib.Writer
	deflated bytes.Buffer
}

func newEncoder() (*encoder, error) {
	deflater, err := zlib.NewWriterLevel(nil, zlib.BestSpeed)
	if err != nil {
		return nil, err
	}
	return &encoder{canvas: newCanvas(), deflater: deflater}, nil
}

// deflate compresses each row's difference from the one above. On a board that is
// mostly zeros, and a fifth smaller than the rows themselves would be.
func (e *encoder) deflate() error {
	const filterUp = 2
	e.deflated.Reset()
	e.deflater.Reset(&e.deflated)
	scanline := make([]byte, 1+pictureSize)
	scanline[0] = filterUp
	above := make([]byte, pictureSize)
	for row := range slices.Chunk(e.canvas.Pix, pictureSize) {
		subtract((*pixelRow)(scanline[1:]), (*pixelRow)(row), (*pixelRow)(above))
		if _, err := e.deflater.Write(scanline); err != nil {
			return err
		}
		above = row
	}
	return e.deflater.Close()
}

type pixelRow [pictureSize]byte

// subtract sets each byte of difference to a minus b, eight at a time. The top bits
// are worked out apart, so that no byte borrows from its neighbour.
func subtract(difference, a, b *pixelRow) {
	const tops = 0x8080808080808080
	for i := 0; i < pictureSize; i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:i+8]), binary.LittleEndian.Uint64(b[i:i+8])
		binary.LittleEndian.PutUint64(difference[i:i+8], ((x|tops)-(y&^tops))^((x^^y)&tops))
	}
}

func (e *encoder) encode(colors palette) ([]byte, error) {
	if err := e.deflate(); err != nil {
		return nil, fmt.Errorf("compressing a board: %w", err)
	}

	const (
		signature = "\x89PNG\r\n\x1a\n"
		bitDepth  = 8
		indexed   = 3
		overhead  = 69 // the signature, the header and the framing of four chunks
	)
	header := binary.BigEndian.AppendUint32(nil, pictureSize)
	header = binary.BigEndian.AppendUint32(header, uint32(e.canvas.Rect.Dy()))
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

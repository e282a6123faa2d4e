package puzzlefile

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"pawnpost/chess/internal/cause"
)

// maxWindow is the memory that a zstd file may ask for. Level 19 needs an eighth of it.
const maxWindow = 64 << 20

func unpack(input io.Reader) (_ io.Reader, release func(), err error) {
	buffered := bufio.NewReader(input)
	head, err := buffered.Peek(4)
	switch magic := string(head); {
	case errors.Is(err, io.EOF):
		return nil, nil, ErrFormat
	case err != nil:
		return nil, nil, err
	case strings.HasPrefix(magic, "\x1f\x8b"):
		unpacker, err := gzip.NewReader(buffered)
		return unpacker, func() {}, err
	// The parallel compressor begins its files with a frame to skip.
	case magic == "\x28\xb5\x2f\xfd", magic[0]>>4 == 5 && magic[1:] == "\x2a\x4d\x18":
		unpacker, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		return unpacker, unpacker.Close, err
	case magic == "PK\x03\x04", magic == "\xd0\xcf\x11\xe0":
		return nil, nil, cause.New("file.workbook", "this is a workbook or a zip file; save it as CSV, or unpack it")
	default:
		return buffered, func() {}, nil
	}
}

// bounded fails once more than a limit, if there is one, has been read.
type bounded struct {
	input       io.Reader
	limit, read int64
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.input.Read(p)
	if b.read += int64(n); b.limit > 0 && b.read > b.limit {
		return 0, ErrTooLarge
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = cause.New("file.cut-short", "the file is cut short: %w", err)
	}
	return n, err
}

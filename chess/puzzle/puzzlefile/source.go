package puzzlefile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxWindow is the memory that a zstd file may ask for. Level 19 needs an eighth of it.
	maxWindow = 64 << 20
	maxLine   = 64 << 10
)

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
		return nil, nil, errors.New("this is a workbook or a zip file; save it as CSV, or unpack it")
	default:
		return buffered, func() {}, nil
	}
}

// decode drops a byte order mark, and turns UTF-16 that has one into UTF-8.
func decode(input io.Reader) io.Reader {
	return transform.NewReader(input, unicode.BOMOverride(transform.Nop))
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
		err = fmt.Errorf("the file is cut short: %w", err)
	}
	return n, err
}

// lines reads text with any line ends. A line that an error cuts short is not
// returned, since half a solution can look like a whole one.
type lines struct {
	input *bufio.Reader
	// ahead holds the lines that have been looked at and not taken.
	ahead   []string
	taken   int
	afterCR bool
	err     error
}

func newLines(input *bufio.Reader) *lines { return &lines{input: input} }

// peek returns the line that comes after so many others.
func (l *lines) peek(skip int) (string, error) {
	for len(l.ahead) <= skip {
		if l.err != nil {
			return "", l.err
		}
		l.read()
	}
	return l.ahead[skip], nil
}

func (l *lines) take() (string, error) {
	line, err := l.peek(0)
	if err == nil {
		l.ahead, l.taken = l.ahead[1:], l.taken+1
	}
	return line, err
}

func (l *lines) read() {
	var line []byte
	for len(line) <= maxLine {
		if _, l.err = l.input.Peek(1); l.err != nil {
			if errors.Is(l.err, io.EOF) && len(line) > 0 {
				l.add(line)
			}
			return
		}
		chunk, _ := l.input.Peek(l.input.Buffered())
		end := bytes.IndexAny(chunk, "\r\n")
		if end < 0 {
			line, l.afterCR = append(line, chunk...), false
			_, _ = l.input.Discard(len(chunk))
			continue
		}
		restOfCRLF := l.afterCR && end == 0 && chunk[0] == '\n'
		line, l.afterCR = append(line, chunk[:end]...), chunk[end] == '\r'
		if _, _ = l.input.Discard(end + 1); !restOfCRLF {
			l.add(line)
			return
		}
	}
	l.err = fmt.Errorf("line %d is longer than %d KiB", l.taken+len(l.ahead)+1, maxLine>>10)
}

// add drops the byte order mark of a file that was appended, and an old end-of-file mark.
func (l *lines) add(line []byte) { l.ahead = append(l.ahead, strings.Trim(string(line), "\ufeff\x1a")) }

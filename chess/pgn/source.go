package pgn

import (
	"bufio"
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const chunkSize = 32 << 10

// source is a window on the input in which UTF-16 has become UTF-8 and every
// line ends in LF. Whatever is kept from the window must be copied.
type source struct {
	// rest is read but not yet consumed.
	rest string
	// line is the number of the line on which rest begins.
	line int
	// err is why there is nothing beyond rest, io.EOF included.
	err error

	input   io.Reader
	chunk   []byte
	window  strings.Builder
	total   int64
	afterCR bool
}

// offset returns how many bytes have been consumed.
func (s *source) offset() int64 { return s.total - int64(len(s.rest)) }

func (s *source) consume(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

// has reports whether rest holds n bytes, reading no further than that needs.
func (s *source) has(n int) bool { return len(s.rest) >= n || s.fill(n) }

func (s *source) fill(n int) bool {
	for len(s.rest) < n && s.err == nil {
		s.read()
	}
	return len(s.rest) >= n
}

// before returns the text up to a delimiter, without consuming it. Failing that
// it returns what there is, up to the limit.
func (s *source) before(delimiter byte, limit int) (text string, found bool) {
	searched := 0
	for searched < limit && s.has(searched+1) {
		end := min(len(s.rest), limit)
		if i := strings.IndexByte(s.rest[searched:end], delimiter); i >= 0 {
			return s.rest[:searched+i], true
		}
		searched = end
	}
	return s.rest[:searched], false
}

func (s *source) skipLine() {
	for found := false; !found && s.has(1); {
		var text string
		text, found = s.before('\n', chunkSize)
		s.rest = s.rest[len(text):]
	}
}

// peekRune reads a byte that is not UTF-8 as Windows-1252. Rest must not be empty.
func (s *source) peekRune() (r rune, size int) {
	for !utf8.FullRuneInString(s.rest) && s.err == nil {
		s.read()
	}
	if r, size = utf8.DecodeRuneInString(s.rest); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(s.rest[0])
	}
	return r, size
}

func (s *source) read() {
	if s.chunk == nil {
		s.chunk = make([]byte, chunkSize)
		s.input = fromUTF16(s.input)
	}
	n, err := s.input.Read(s.chunk)
	s.err = err
	chunk := s.unifyLineEnds(s.chunk[:n])
	if s.window.Cap()-s.window.Len() < len(chunk) {
		s.window.Reset()
		s.window.Grow(2*len(s.rest) + len(chunk))
		s.window.WriteString(s.rest)
	}
	s.window.Write(chunk)
	s.rest = s.window.String()[s.window.Len()-len(s.rest)-len(chunk):]
	s.total += int64(len(chunk))
}

// unifyLineEnds turns CR and CRLF into LF, in place.
func (s *source) unifyLineEnds(chunk []byte) []byte {
	unified := chunk[:0]
	for len(chunk) > 0 {
		if s.afterCR && chunk[0] == '\n' {
			chunk = chunk[1:]
		}
		var line []byte
		line, chunk, s.afterCR = bytes.Cut(chunk, []byte{'\r'})
		if unified = append(unified, line...); s.afterCR {
			unified = append(unified, '\n')
		}
	}
	return unified
}

// fromUTF16 decodes UTF-16, known by its byte order mark or by the zero bytes of
// its first ASCII character, and passes anything else through.
func fromUTF16(input io.Reader) io.Reader {
	buffered := bufio.NewReader(input)
	head, err := buffered.Peek(2)
	if err != nil {
		return io.MultiReader(bytes.NewReader(head), failedReader{err})
	}
	switch {
	case string(head) == "\xff\xfe", head[0] != 0 && head[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
	case string(head) == "\xfe\xff", head[0] == 0 && head[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
	default:
		return buffered
	}
}

// failedReader repeats an error that looking ahead has used up.
type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }

// decode returns text as UTF-8. Text that is not is taken for Windows-1252,
// which includes Latin-1.
func decode(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	runes := make([]rune, len(text))
	for i := range len(text) {
		runes[i] = charmap.Windows1252.DecodeByte(text[i])
	}
	return string(runes)
}

// trimGap drops leading white space, the non-breaking space in either encoding included.
func trimGap(text string) string {
	for text != "" && (text[0] <= ' ' || text[0] == 0xa0 || strings.HasPrefix(text, "\u00a0")) {
		text = text[1:]
	}
	return text
}

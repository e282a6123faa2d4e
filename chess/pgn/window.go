package pgn

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"
)

const chunkSize = 32 << 10

// source is a window on UTF-8 text, in which every line ends in LF.
// Whatever is kept from the window must be copied.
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

// peekRune needs rest not to be empty.
func (s *source) peekRune() (r rune, size int) {
	for !utf8.FullRuneInString(s.rest) && s.err == nil {
		s.read()
	}
	return utf8.DecodeRuneInString(s.rest)
}

func (s *source) read() {
	if s.chunk == nil {
		s.chunk = make([]byte, chunkSize)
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

// trimGap drops leading white space, the non-breaking space included.
func trimGap(text string) string {
	for {
		switch {
		case text != "" && text[0] <= ' ':
			text = text[1:]
		case strings.HasPrefix(text, "\u00a0"):
			text = text[len("\u00a0"):]
		default:
			return text
		}
	}
}

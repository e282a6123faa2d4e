package puzzlefile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"pawnpost/chess/internal/cause"
)

const maxLine = 64 << 10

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
	l.err = cause.New("file.long-line Line Most", "line %d is longer than %d KiB", l.taken+len(l.ahead)+1, maxLine>>10)
}

// add drops the byte order mark of a file that was appended, and an old end-of-file mark.
func (l *lines) add(line []byte) { l.ahead = append(l.ahead, strings.Trim(string(line), "\ufeff\x1a")) }

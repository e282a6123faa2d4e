// Package puzzlefile reads collections of puzzles: Lichess CSV, PGN with FEN tags,
// and EPD with best moves. It tells them apart by their content, streams them, checks
// every move, and goes on after a bad puzzle.
package puzzlefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"

	"pawnpost/chess/charset"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/puzzle"
)

// headSize is how much of a file its format is judged by.
const headSize = 64 << 10

var (
	// ErrFormat means that the input is no collection of puzzles.
	ErrFormat = cause.New("file.no-puzzles", "no puzzles found: expected Lichess CSV (with the columns FEN and Moves), PGN with FEN tags, or EPD with bm")
	// ErrTooLarge means that the input unpacks to more than Options.MaxBytes.
	ErrTooLarge = cause.New("file.too-large", "the file is too large once unpacked")
)

// Entry is a valid puzzle as a file has it.
type Entry struct {
	puzzle.Puzzle
	// Rated is false if the file gives no rating.
	Rated bool
	// Popularity runs from -100 to 100, and is 100 if the file does not say.
	Popularity int
}

// Error says why one puzzle could not be read. Later ones still can be.
type Error struct {
	// Line counts from 1. Where a PGN game's is not known, Game numbers it instead.
	Line, Game int
	Err        error
	// Title begins that of a PGN game which was read with Options.Notes, if it has one.
	Title string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("game %d: %v", e.Game, e.Err)
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Options say how a Reader reads.
type Options struct {
	// MaxBytes is the most text to read, after unpacking. Zero is no bound.
	MaxBytes int64
	// Encoding is that of a file that is not Unicode.
	Encoding charset.Encoding
	// Notes keeps the title, prompt and comments of PGN and EPD, cut to the limits of a puzzle.
	Notes bool
}

// Reader reads puzzles one at a time.
type Reader struct {
	next    func() (Entry, error)
	release func()
	text    *charset.Reader
}

var pgnTag = regexp.MustCompile("(?m)(^|[\r>\\]`])\\s*\\[\\s*\\w+\\s*\"")

// NewReader returns a Reader of text, which may be packed with gzip or zstd. Package
// charset says how it is decoded.
func NewReader(input io.Reader, o Options) (*Reader, error) {
	unpacked, release, err := unpack(input)
	if err != nil {
		return nil, err
	}
	r := &Reader{release: release, text: charset.NewReader(&bounded{unpacked, o.MaxBytes, 0}, o.Encoding)}
	text := bufio.NewReaderSize(r.text, headSize)
	switch head, headErr := text.Peek(headSize); {
	case headErr != nil && !errors.Is(headErr, io.EOF):
		err = headErr
	case pgnTag.Match(head):
		r.next = newPGN(text, o.Notes).next
	case isEPD(head):
		r.next = epd{newLines(text), o.Notes}.next
	default:
		var t *table
		t, err = newTable(newLines(text))
		r.next = t.next
	}
	if err != nil {
		release()
		return nil, err
	}
	return r, nil
}

// Next returns the next puzzle, or io.EOF after the last. A bad one gives an *Error,
// and the next call goes on after it. Any other error is final.
func (r *Reader) Next() (Entry, error) { return r.next() }

// Assumed reports whether any of what has been read was taken for Windows-1252.
func (r *Reader) Assumed() bool { return r.text.Assumed() }

// Close releases the Reader's memory. It does not close the input.
func (r *Reader) Close() { r.release() }

// finish gives an entry an ID if it has no usable one, and checks it.
func finish(e Entry) (Entry, error) {
	if !e.ID.Valid() {
		e.ID = puzzle.IDOf(e.Position())
	}
	return e, e.Validate()
}

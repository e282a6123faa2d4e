// Package charset is the one place where the bytes of a file become text.
package charset

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Encoding is how a file is said to be encoded. The zero value says nothing.
type Encoding struct{ named encoding.Encoding }

// Named returns the encoding that web browsers know by a name, such as "windows-1251".
// The empty name gives the zero value.
func Named(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	named, err := htmlindex.Get(name)
	if err != nil || named == encoding.Replacement {
		return Encoding{}, fmt.Errorf("unknown encoding %.40q; use a name such as windows-1251, windows-1250 or utf-16le", name)
	}
	return Encoding{named}, nil
}

// Reader reads a file as UTF-8.
type Reader struct {
	text    io.Reader
	assumed bool
}

// NewReader decodes input as its byte order mark says, or else as e says. If neither
// does, it is UTF-8, in which zero bytes are dropped and stray ones are Windows-1252.
func NewReader(input io.Reader, e Encoding) *Reader {
	r := new(Reader)
	var unmarked, repair transform.Transformer = transform.Nop, runes.ReplaceIllFormed()
	if e.named != nil {
		unmarked = e.named.NewDecoder()
	} else {
		zero := runes.Predicate(func(c rune) bool { return c == 0 })
		stray := runes.If(zero, runes.Remove(zero), charmap.Windows1252.NewDecoder())
		repair = runes.If(runes.Predicate(r.noteStray), stray, nil)
	}
	marked := transform.NewReader(bufio.NewReaderSize(input, 32<<10), unicode.BOMOverride(unmarked))
	r.text = transform.NewReader(marked, sparing{repair})
	return r
}

func (r *Reader) Read(p []byte) (int, error) { return r.text.Read(p) }

// Assumed reports whether any of what has been read was taken for Windows-1252.
func (r *Reader) Assumed() bool { return r.assumed }

func (r *Reader) noteStray(c rune) bool {
	stray := c == utf8.RuneError || c == 0
	r.assumed = r.assumed || stray
	return stray
}

// Package charset is the one place where the bytes of a file become text.
package charset

import (
	"bufio"
	"bytes"
	"errors"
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
	text   io.Reader
	repair repair
}

var (
	zero  = runes.Predicate(func(c rune) bool { return c == 0 })
	stray = runes.Predicate(func(c rune) bool { return c == 0 || c == utf8.RuneError })
)

// NewReader decodes input as its byte order mark says, or else as e says. If neither
// does, it is UTF-8, in which zero bytes are dropped and stray ones are Windows-1252.
func NewReader(input io.Reader, e Encoding) *Reader {
	r := new(Reader)
	western := runes.If(zero, runes.Remove(zero), charmap.Windows1252.NewDecoder())
	r.repair.Transformer = runes.If(stray, western, encoding.UTF8Validator)
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), &r.repair)
	if e.named != nil {
		decoder = transform.Chain(unicode.BOMOverride(e.named.NewDecoder()), runes.ReplaceIllFormed())
	}
	r.text = transform.NewReader(bufio.NewReaderSize(input, 32<<10), decoder)
	return r
}

func (r *Reader) Read(p []byte) (int, error) { return r.text.Read(p) }

// Assumed reports whether any of what has been read was taken for Windows-1252.
func (r *Reader) Assumed() bool { return r.repair.used }

// repair copies sound UTF-8 past its transformer, which is slow and would take a real
// U+FFFD for stray bytes.
type repair struct {
	transform.Transformer
	used bool
}

func (r *repair) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	if bytes.IndexByte(src, 0) < 0 {
		if len(src) <= len(dst) && utf8.Valid(src) {
			return copy(dst, src), len(src), nil
		}
		if nDst, nSrc, err = encoding.UTF8Validator.Transform(dst, src, atEOF); !errors.Is(err, encoding.ErrInvalidUTF8) {
			return nDst, nSrc, err
		}
	}
	r.used = true
	return r.Transformer.Transform(dst, src, atEOF)
}

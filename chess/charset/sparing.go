package charset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

const (
	replacement = string(utf8.RuneError)
	// stretch is how much text after a letter beyond ASCII goes the slow way.
	stretch = 64
)

// sparing copies two things past its transformer: plain ASCII, for speed, and a U+FFFD
// that the text really has, which package runes cannot tell from a stray byte.
type sparing struct{ transform.Transformer }

func (t sparing) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	next, end, ends := transform.Transformer(transform.Nop), plainLength(src), true
	if end == 0 {
		switch at := bytes.Index(src[:min(len(src), stretch+len(replacement))], []byte(replacement)); at {
		case 0:
			end = len(replacement)
		case -1:
			next, end, ends = t.Transformer, min(len(src), stretch), atEOF && len(src) <= stretch
		default:
			next, end = t.Transformer, at
		}
	}
	nDst, nSrc, err = next.Transform(dst, src[:end], ends)
	if end < len(src) && (err == nil || errors.Is(err, transform.ErrShortSrc)) {
		err = transform.ErrShortDst // This asks to be called again with the rest.
	}
	return nDst, nSrc, err
}

// plainLength counts the leading bytes from 1 to 127, eight at a time.
func plainLength(text []byte) (n int) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(text); n += 8 {
		if word := binary.LittleEndian.Uint64(text[n:]); (word|(word-ones))&highBits != 0 {
			break
		}
	}
	for n < len(text) && 0 < text[n] && text[n] < utf8.RuneSelf {
		n++
	}
	return n
}

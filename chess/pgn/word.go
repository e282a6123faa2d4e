package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pawnpost/chess"
)

// inWord holds the ASCII bytes that continue a word.
var inWord = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = !isSpace(c) && !strings.ContainsRune("{}()[;$!?*<&", c)
	}
	return table
}()

func continuesWord(r rune) bool { return !isSpace(r) && (r >= utf8.RuneSelf || inWord[r]) }

func (s *scanner) scanWord() {
	if opensResult[s.rest[0]] && s.scanResult() {
		return
	}
	word := s.plainWord()
	if word == "" {
		word = s.typesetWord()
	}
	if len(word) > maxWordBytes {
		s.token.err = errWordSize
	}
	// A dot ends a word, except in "e.p.".
	if strings.HasSuffix(word, "e") && s.has(2) && s.rest[:2] == ".p" {
		word, s.rest = word+"p", s.rest[2:]
	}
	s.token.kind, s.token.text = wordToken, word
	if !isDigit(word[0]) {
		return
	}
	if word[0] != '0' && digits(word) == len(word) || word == "0" {
		// A long number without a dot may be a move in numeric notation.
		if len(word) < len("5254") || s.has(1) && s.rest[0] == '.' {
			s.token.kind = numberToken
		}
	} else if _, ok := resultNamed(word); ok {
		s.token.kind = resultToken
	}
}

// plainWord consumes a word if it is all ASCII and ends inside the window.
func (s *scanner) plainWord() (word string) {
	n := 1
	for n < len(s.rest) && n <= maxWordBytes && inWord[s.rest[n]] {
		n++
	}
	if n == len(s.rest) || s.rest[0]|s.rest[n] >= utf8.RuneSelf {
		return ""
	}
	word, s.rest = s.rest[:n], s.rest[n:]
	return word
}

// typesetWord consumes any word and spells it in ASCII where it can.
func (s *scanner) typesetWord() string {
	var word strings.Builder
	for word.Len() <= maxWordBytes && s.has(1) {
		r, size := s.peekRune()
		if word.Len() > 0 && !continuesWord(r) {
			break
		}
		word.WriteString(plainSpelling(r))
		s.rest = s.rest[size:]
	}
	return word.String()
}

func plainSpelling(r rune) string {
	switch {
	case r == '½':
		return "1/2"
	case r == '×':
		return "x"
	case r == '†':
		return "+"
	case r == '‡':
		return "#"
	case r == '−' || unicode.Is(unicode.Pd, r):
		return "-"
	case '♔' <= r && r <= '♟':
		return (chess.King - chess.Role(r-'♔')%6).Letter()
	default:
		return string(r)
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// digits returns how many digits the text begins with.
func digits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

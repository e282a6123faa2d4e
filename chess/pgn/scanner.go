package pgn

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	commentToken
	openToken
	closeToken
	resultToken
	numberToken
	// wordToken is a move, a glyph or anything unknown.
	wordToken
)

type token struct {
	kind tokenKind
	// text is a word, a comment or a tag's value, and name a tag's name.
	text, name string
	line       int
	// breaks counts the line ends since the previous token.
	breaks int
	// err is set if the token is damaged.
	err error
}

// nesting returns how the token changes the number of open variations.
func (t *token) nesting() int {
	switch t.kind {
	case openToken:
		return 1
	case closeToken:
		return -1
	default:
		return 0
	}
}

// scanner splits the input into tokens and holds the current one.
type scanner struct {
	source
	token token
	// held makes the next scan keep the current token.
	held bool
	// spoiled makes the next scan drop the rest of the line, which may be endless.
	spoiled bool
	// markedUp is set once markup has been skipped.
	markedUp bool
}

func newScanner(input io.Reader) scanner { return scanner{source: source{input: input, line: 1}} }

func (s *scanner) scan() {
	if s.held {
		s.held = false
		return
	}
	if s.spoiled {
		s.spoiled = false
		s.skipLine()
	}
	s.token.breaks = s.skipSpace()
	s.token.kind, s.token.line, s.token.err = endToken, s.line, nil
	if s.rest == "" {
		return
	}
	switch s.rest[0] {
	case '{':
		s.scanComment()
	case ';':
		s.scanLineComment()
	case '[':
		s.scanTag()
	case '(':
		s.take(openToken, 1)
	case ')':
		s.take(closeToken, 1)
	case '*':
		s.take(resultToken, 1)
	case '!', '?':
		n := 1
		for n < maxWordBytes && s.has(n+1) && (s.rest[n] == '!' || s.rest[n] == '?') {
			n++
		}
		s.take(wordToken, n)
	default:
		s.scanWord()
	}
}

func (s *scanner) take(kind tokenKind, n int) {
	s.token.kind, s.token.text, s.rest = kind, s.rest[:n], s.rest[n:]
}

// skipSpace also skips the dots of move numbers, markup and lines escaped with %.
// It returns how many lines it ended; the start of the input counts as one.
func (s *scanner) skipSpace() (breaks int) {
	if s.offset() == 0 {
		breaks++
	}
	for s.has(1) {
		n := 0
		for n < len(s.rest)-1 && (s.rest[n] == ' ' || s.rest[n] == '.') {
			n++
		}
		s.rest = s.rest[n:]
		size := 1
		switch c := s.rest[0]; {
		case c == '{', c != '%' && c != '~' && inWord[c]:
			return breaks
		case c == '[', c == '<', c == '&', c == '`', c == '~':
			if found := s.markupAhead(); found != "" {
				if size, s.markedUp = len(found), true; endsLine(found) {
					breaks++
				}
			} else if c != '`' {
				return breaks
			}
		case c == '\n':
			s.line++
			breaks++
		case c == '%' && breaks > 0:
			s.skipLine()
			size = 0
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = s.peekRune(); !isSpace(r) {
				return breaks
			}
			if r == byteOrderMark {
				breaks++ // Another file begins here.
			}
		case !isSpace(rune(c)):
			return breaks
		}
		s.rest = s.rest[size:]
	}
	return breaks
}

const byteOrderMark = '\ufeff'

// isSpace includes the backticks of a chat's code block and DOS's end-of-file mark.
func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == '.' || r == ',' || r == '`'
	}
	return isWideSpace(r)
}

func isWideSpace(r rune) bool { return r == '…' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// commentFollows reports whether a comment opens next on this line.
func (s *scanner) commentFollows() bool {
	for s.has(1) && (s.rest[0] == ' ' || s.rest[0] == '\t') {
		s.rest = s.rest[1:]
	}
	return strings.HasPrefix(s.rest, "{") || strings.HasPrefix(s.rest, ";")
}

// takeRemark consumes a remark in parentheses, such as "(forfeit)", if it ends this line.
func (s *scanner) takeRemark() string {
	if s.commentFollows() || !strings.HasPrefix(s.rest, "(") {
		return ""
	}
	line, _ := s.before('\n', maxWordBytes)
	remark, closed := strings.CutSuffix(strings.TrimSpace(line[1:]), ")")
	if !closed || strings.ContainsAny(remark, "()") {
		return ""
	}
	s.consume(len(line))
	return remark
}

// tagFollows reports whether a tag opens the next line.
func (s *scanner) tagFollows() bool {
	line, _ := s.before('\n', maxWordBytes)
	return strings.TrimSpace(line) == "" && s.has(len(line)+2) && s.rest[len(line):len(line)+2] == "\n["
}

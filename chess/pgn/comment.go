package pgn

import (
	"regexp"
	"strings"
	"unicode"
)

// rawCommentBytes leaves room for the spacing that tidying removes.
const rawCommentBytes = 2 * maxCommentBytes

var (
	// gameStart's group is a tag, or a first move's number after a result.
	gameStart = regexp.MustCompile(`(\[[A-Za-z]\w*[ \t]+"[^\n]*?"\])|(?:1-0|0-1|1/2|½|\*)\s*\n\s*(1\.)`)
	blankLine = regexp.MustCompile(`\n[ \t]*\n`)
)

// scanComment reads a comment in braces. One left open stops before the next
// game, even if a brace in that game would close it.
func (s *scanner) scanComment() {
	s.token.kind, s.rest = commentToken, s.rest[1:]
	text, closed := s.before('}', rawCommentBytes)
	lines := strings.Count(text, "\n")
	if !closed || strings.Contains(text, "{") || lines > 1 {
		if start, found := swallowedGame(text, closed); found {
			s.token.err = errOpenComment
			s.consume(len(strings.TrimRight(text[:start], " \t\n")))
			return
		}
	}
	switch {
	case closed:
		s.token.text, s.rest, s.line = text, s.rest[len(text)+1:], s.line+lines
	case len(text) < rawCommentBytes:
		s.token.err = errOpenComment
		s.consume(len(text))
	default:
		s.token.err = errCommentSize
		// The last line may be the first half of a tag.
		s.consume(max(strings.LastIndexByte(text, '\n'), len(text)-2*maxTagBytes))
	}
}

// swallowedGame returns where a later game begins in what reads as one comment.
// A real comment may quote a tag, but then it closes within the paragraph. It may
// hold a numbered list, but then it opens no second comment.
func swallowedGame(text string, closed bool) (start int, found bool) {
	runsOn := func(from int) bool { return !closed || strings.Contains(text[from:], "{") }
	if at := gameStart.FindStringSubmatchIndex(text); at != nil {
		start = max(at[2], at[4])
		found = runsOn(start) || blankLine.MatchString(text[start:])
	}
	if at := strings.Index(text, "\n\n1."); at >= 0 && runsOn(at) && (!found || at < start) {
		return at, true
	}
	return start, found
}

func (s *scanner) scanLineComment() {
	text, _ := s.before('\n', rawCommentBytes)
	if s.markedUp {
		text = lineEndingMarkup.Split(text, 2)[0]
	}
	s.take(commentToken, len(text))
	if s.token.text = text[1:]; len(text) == rawCommentBytes {
		s.token.err, s.spoiled = errCommentSize, true
	}
}

// tidy returns text as one line with single spaces.
func tidy(text string) string {
	text = strings.TrimSpace(text)
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == ' ' && text[i+1] == ' ' {
			return strings.Join(strings.FieldsFunc(text, isBlank), " ")
		}
	}
	return text
}

// isBlank holds for the space and for all that could break or disturb a line.
func isBlank(r rune) bool {
	return r == ' ' || unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || r == byteOrderMark
}

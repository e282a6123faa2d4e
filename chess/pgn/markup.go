package pgn

import (
	"regexp"
	"strings"
)

// markup is what forums, web pages and chats put around and within a game.
var markup = regexp.MustCompile(`(?i)^(?:` +
	`\[/?(?:pgn|code|quote)(?:(?:=| +\w+=)[^\]]*)?\]` +
	`|</?(?:br|p|pre|code|div|span|b|i|strong|em|pgn|html|body)(?:\s[^<>]*)?/?>|&(?:nbsp|#160|#xa0);` +
	"|(?:`|~~~)(?:pgn|chess|te?xt|plaintext)\\b|~~~)")

// lineEndingMarkup ends a comment that runs to the end of its line.
var lineEndingMarkup = regexp.MustCompile(`(?i)<br\s*/?>|</(?:p|div)>`)

// markupAhead returns the markup that comes next, if any.
func (s *scanner) markupAhead() string {
	if s.rest[0] == '[' && !s.mayBeForumTag() {
		return ""
	}
	line, _ := s.before('\n', maxWordBytes)
	return markup.FindString(line)
}

// mayBeForumTag spares the usual PGN tags the regular expression.
func (s *scanner) mayBeForumTag() bool {
	if !s.has(3) {
		return false
	}
	first, second := s.rest[1]|0x20, s.rest[2]|0x20
	return first == '/' || first == 'p' && second == 'g' || first == 'c' && second == 'o' || first == 'q'
}

// endsLine reports whether a piece of markup shows as a new line.
func endsLine(markup string) bool {
	name := strings.ToLower(strings.TrimLeft(markup, "[</"))
	return strings.HasPrefix(name, "br") || strings.HasPrefix(name, "p") || strings.HasPrefix(name, "div")
}

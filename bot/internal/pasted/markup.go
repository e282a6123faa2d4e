package pasted

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// chatMarkup is what Discord shows as something else: quotes, headings, lists, code blocks,
	// mentions, emoji and times.
	chatMarkup = regexp.MustCompile("(?m)^[ \t]*(?:(?:>{1,3}|#{1,3}|-#|[-*•]) +)+|```(?i:(?:pgn|fen|chess|te?xt|[a-z]+$)\\b)?|<(?:[@#]|a?:|t:)[^<>\\s]+>")
	// struckOut is taken back by its writer.
	struckOut = regexp.MustCompile(`~~[^~]+~~`)
	escaped   = regexp.MustCompile(`\\([_*.#\[\]()|~>-])`)
	emphasis  = strings.NewReplacer("*", " ", "_", " ", "`", " ", "|", " ")
)

// withoutMarkup leaves the marks of emphasis, which links and tags may need.
func withoutMarkup(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\r' {
			return '\n'
		} else if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	return escaped.ReplaceAllString(chatMarkup.ReplaceAllString(struckOut.ReplaceAllString(text, " "), " "), "$1")
}

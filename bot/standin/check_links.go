package standin

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// maskedLink also matches escapes and code, with no label, so as to step over them.
	maskedLink  = regexp.MustCompile("(?s)\\\\.|```.*?```|`[^`]+`|" + `\[((?:\\.|[^\\\[\]])+)\]\(<?https?://[^\s)]+\)`)
	customEmoji = regexp.MustCompile(`<a?:\w+:\d+>`)
)

// checkLinks notes the masked links that Discord accepts and then shows wrongly.
func (s *Server) checkLinks(d *draft) {
	texts := []string{d.Content.value}
	for _, e := range d.Embeds.value {
		texts = append(texts, e.Description)
		for _, field := range e.Fields {
			texts = append(texts, field.Value)
		}
	}
	for i, text := range texts {
		for _, link := range maskedLink.FindAllStringSubmatch(text, -1) {
			switch label, inEmbed := link[1], i > 0; {
			case strings.Contains(label, `\`):
				s.violate(d.route, 0, "escapes do not work in a link's label, so the backslash shows: "+label)
			case !inEmbed && hasEmoji(label):
				s.violate(d.route, 0, "an emoji in a link's label leaves the whole link raw: "+label)
			}
		}
	}
}

// hasEmoji goes by Unicode's symbols, and not by its list of emoji.
func hasEmoji(text string) bool {
	const firstPictograph, emojiStyle = '⌚', '\ufe0f'
	return customEmoji.MatchString(text) || strings.ContainsFunc(text, func(r rune) bool {
		return r == emojiStyle || r >= firstPictograph && unicode.Is(unicode.So, r) && couldBeEmoji(string(r))
	})
}

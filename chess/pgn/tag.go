package pgn

import "strings"

// rawTagBytes leaves room for a value in which every byte is escaped.
const rawTagBytes = 2*maxTagBytes + 64

var (
	tagEscaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	tagUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

// scanTag reads a tag. A bracket that cannot be meant as one starts a word.
func (s *scanner) scanTag() {
	line, _ := s.before('\n', rawTagBytes)
	rest := trimGap(line[1:])
	name := rest[:tagNameLength(rest)]
	rest, quoted := strings.CutPrefix(trimGap(rest[len(name):]), `"`)
	if name == "" || !quoted && s.token.breaks == 0 {
		s.scanWord()
		return
	}
	s.token.kind, s.token.name = tagToken, strings.ReplaceAll(name, "-", "_")
	if value, after, ok := cutTagValue(rest); ok && quoted {
		if strings.Contains(value, `\`) {
			value = tagUnescaper.Replace(value)
		}
		if s.token.text = value; len(name)+len(s.token.text) > maxTagBytes {
			s.token.err = errTagSize
		}
		s.rest = s.rest[len(line)-len(after):]
		return
	}
	if s.token.err = errBrokenTag; len(line) == rawTagBytes {
		s.token.err = errTagSize
	}
	s.spoiled = true
}

// cutTagValue splits what follows the opening quote at the closing quote and
// bracket. If the escaping does not add up, the writer is taken to have used
// none, and the value runs to the end of the line or to the next tag.
func cutTagValue(text string) (value, after string, ok bool) {
	end := 0
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	if end < len(text) {
		if after, ok = strings.CutPrefix(trimGap(text[end+1:]), "]"); ok {
			return text[:end], after, true
		}
	}
	for end := range len(text) {
		if text[end] != '"' {
			continue
		}
		if tail, closes := strings.CutPrefix(trimGap(text[end+1:]), "]"); closes {
			value, after, ok = text[:end], tail, true
			if strings.HasPrefix(trimGap(tail), "[") {
				break
			}
		}
	}
	return value, after, ok
}

// tagNameLength returns the length of the tag name that the text begins with.
func tagNameLength(text string) int {
	for i := range len(text) {
		c := text[i]
		isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if !isLetter && (i == 0 || !isDigit(c) && c != '_' && c != '-') {
			return i
		}
	}
	return len(text)
}

package pasted

import (
	"regexp"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	// talk is a word that has no place in movetext.
	talk tokenKind = iota
	move
	number
	// glyph judges a move or a position, as "!?" and "$14" do.
	glyph
	comment
	// opening and closing are parentheses that have a partner.
	opening
	closing
	result
	// filler may stand between two moves, as a comma or "then" does.
	filler
)

type token struct {
	kind tokenKind
	text string
	// spaced says that a gap comes before it, and onNewLine that the gap has a line break.
	spaced, onNewLine bool
}

const (
	pieceLetter = `(?:kr|кр|[kqrbnpdtlsfcaфлск♔-♟]\x{fe0f}?)`
	file        = `[a-hасе]`
	dash        = `[\p{Pd}−]`
	moveShape   = `(?:[o0о]` + dash + `[o0о](?:` + dash + `[o0о])?|ooo?|` + pieceLetter + `?@` + file + `[1-8]|` + pieceLetter + `?` + file + `?[1-8]?(?:[x:×х]|` + dash + `)?` + file + `[1-8]` +
		`(?:[=/]?` + pieceLetter + `|\(` + pieceLetter + `\))?(?: ?e\.?p\.?)?)`
	signs = `[+#†‡]*`
)

var (
	// word cuts a text into what may be tokens. The dots of a move number end a word.
	word = regexp.MustCompile(`(?i)\{[^{}]*\}|\$\d+|[01]\.0-[01]\.0|\d+ ?(?:\.|…)(?: ?[.…])*|(?:\pL[-x]?)?[a-h][18]\(\pL\)[+#]*|[^\s\p{Z}(){}!?,;.…$"“”„«»\[\]]+(?: ?e\.p\.?[+#]?|\.p\.?[+#]?)?|[!?]+|[.…]+|[^\s\p{Z}]`)
	// kinds has the first group that a word fits for its kind.
	kinds = regexp.MustCompile(`(?i)^(?:(` + moveShape + signs + `)|([1-9]\d{0,3}[ .…]*)|([!?]{1,2}|\$\d{1,3}|[+=/-]{2,3}|[=±∓⩲⩱∞‼⁇⁉⁈+#])|(\{.*\})|(\()|(\))|` +
		`(1` + dash + `0|0` + dash + `1|(?:1/2|½)` + dash + `(?:1/2|½))|([,;/.…>→]+|` + dash + `>?|=>|[!?]+|then|if|mate|check|checkmate))$`)
	// glued finds a move number without a dot before its move, or a judgement after it.
	glued = regexp.MustCompile(`(?i)^([1-9]\d{0,2})?(` + moveShape + signs + `?)(\+-|-\+|\+/-|-/\+|\+=|=\+|[=±∓⩲⩱∞‼⁇⁉⁈:])?$`)
)

// tokensOf cuts a text that has no markup.
func tokensOf(text string) (tokens []token) {
	var unclosed []int
	end := 0
	for _, at := range word.FindAllStringIndex(text, -1) {
		t := tokenOf(strings.Join(strings.Fields(text[at[0]:at[1]]), " "))
		t.spaced, t.onNewLine, end = at[0] > end, strings.Contains(text[end:at[0]], "\n"), at[1]
		switch last := len(tokens) - 1; {
		case t.kind == opening:
			t.kind, unclosed = talk, append(unclosed, len(tokens))
		case t.kind == closing && len(unclosed) > 0:
			tokens[unclosed[len(unclosed)-1]].kind, unclosed = opening, unclosed[:len(unclosed)-1]
		case t.kind == closing && last >= 0 && tokens[last].kind == number && !t.spaced:
			tokens[last].text += t.text
			continue
		case t.kind == closing:
			t.kind = talk
		case t.kind == talk:
			if parts := glued.FindStringSubmatch(t.text); parts != nil {
				tokens = append(tokens, unglued(parts[1:], t.spaced)...)
				continue
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func tokenOf(text string) token {
	for i, group := range kinds.FindStringSubmatch(text) {
		if i > 0 && group != "" {
			return token{kind: tokenKind(i), text: text}
		}
	}
	return token{kind: talk, text: text}
}

func unglued(parts []string, spaced bool) (tokens []token) {
	for _, part := range parts {
		if part != "" {
			tokens, spaced = append(tokens, tokenOf(part)), spaced && len(tokens) == 0
			tokens[len(tokens)-1].spaced = spaced
		}
	}
	return tokens
}

// moveNumber reads a number token. It is Black's if it has several dots.
func (t token) moveNumber() (n int, black bool) {
	n, _ = strconv.Atoi(strings.TrimRight(t.text, " .…)"))
	return n, strings.Count(t.text, ".") > 1 || strings.Contains(t.text, "…")
}

// dotted tells a move number from a number that may be anything.
func (t token) dotted() bool { return t.kind == number && strings.ContainsAny(t.text, ".…)") }

// textOf puts tokens together again.
func textOf(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		if t.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return strings.TrimSpace(text.String())
}

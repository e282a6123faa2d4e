package typed

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxMoveBytes bounds the text of one move. The wordiest spelling fits twice.
const maxMoveBytes = 200

const quotes = `"'“”‘’„«» `

// tone is how surely a bare message is meant as a move.
type tone uint8

const (
	sure     tone = iota
	wordy         // asked about when legal, explained when not
	doubtful      // asked about when legal, ignored when not
	chatty        // read only when it came through a command
)

// message is a typed text with everything around the move peeled off.
type message struct {
	body  string
	tone  tone
	leans leaning
}

var (
	codeFence  = regexp.MustCompile("^```[A-Za-z]{3,}\\n")
	lineMarkup = regexp.MustCompile(`^(#{1,3}|-#|-) `)
	emphasis   = regexp.MustCompile("[*_`|]+")
	quoteMark  = regexp.MustCompile(`^>+ ?`)
	moveNumber = regexp.MustCompile(`^([1-9]\d{0,2}( ?\.[. ]*|\) ?| )|\.{2,} ?)`)
	diceRoll   = regexp.MustCompile(`^[1-9]\d{0,2}\pL`)
	amount     = regexp.MustCompile(`^[\d., ]{4,}$`)
	remarks    = regexp.MustCompile(`(?i)([ +#†!?.,;]|( (with|and) )?(check ?mate|check|mate))+$`)
	oldCheck   = regexp.MustCompile(`(?i)([1-8PNBRQ)]) ?((dis|dbl)\.? ?)?ch$`)
)

// peel removes markup, a move number and closing remarks such as "+" or "!?".
// What it cannot account for stays in the body, which then reads as no move.
func peel(text string) message {
	text = strings.TrimSpace(text)
	if len(text) > maxMoveBytes {
		return message{}
	}
	text = codeFence.ReplaceAllString(fold(text), "")
	hasLoneStar := strings.Count(text, "*")%2 == 1
	text = strings.Join(strings.Fields(dropEmphasis(text)), " ")
	text = lineMarkup.ReplaceAllString(text, "")
	var m message
	text, m.leans = leaningOf(text)
	text, m.tone = dropDecorations(text)
	if amount.MatchString(text) && text[0] != '0' && !numericMove.MatchString(text) {
		return message{} // "5.00" is a price, not castling on move five
	}

	if unquoted := strings.Trim(quoteMark.ReplaceAllString(text, ""), quotes); unquoted != text {
		text, m.tone = unquoted, chatty
	}
	if bare, t := dropFiller(text); bare != text {
		text, m.tone = strings.Trim(bare, quotes), max(m.tone, t)
	}
	if diceRoll.MatchString(text) {
		text, m.tone = strings.TrimLeft(text, "0123456789"), max(m.tone, doubtful)
	} else {
		text = moveNumber.ReplaceAllString(text, "")
	}
	closing := remarks.FindString(text)
	if soundsLikeQuestion(closing) {
		m.tone = max(m.tone, doubtful)
	}
	m.body = strings.TrimSuffix(text, closing)
	if hasLoneStar || nameAndSquare.MatchString(m.body) {
		m.leans = max(m.leans, toEither)
	}
	if strings.ContainsAny(m.body, "-xX") {
		m.body = oldCheck.ReplaceAllString(m.body, "$1")
	}
	return m
}

// soundsLikeQuestion tells a question mark from the annotations "??", "!?" and "?!".
func soundsLikeQuestion(closing string) bool {
	marks := strings.Count(closing, "?")
	return marks > 0 && marks != 2 && !strings.Contains(closing, "!")
}

// dropEmphasis removes bold, italic, code and spoiler marks. It leaves those
// between two rings, so that the face "O_O" does not turn into castling, and the one in "N*f3".
func dropEmphasis(text string) string {
	text = markStars(text)
	var kept strings.Builder
	done := 0
	for _, span := range emphasis.FindAllStringIndex(text, -1) {
		start, end := span[0], span[1]
		if start > 0 && end < len(text) && isCastlingRing(text[start-1]) && isCastlingRing(text[end]) {
			continue
		}
		kept.WriteString(text[done:start])
		done = end
	}
	return strings.ReplaceAll(kept.String()+text[done:], starSign, "*")
}

func isCastlingRing(c byte) bool { return c == 'O' || c == 'o' || c == '0' }

// fold turns look-alikes into the characters they stand for and drops invisible
// ones. Cyrillic К and С stay, since they are also piece letters.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
			return r
		case unicode.In(r, unicode.Variation_Selector, unicode.Cf):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		if plain, ok := lookAlikes[r]; ok {
			return plain
		}
		return r
	}, norm.NFKC.String(text))
}

var lookAlikes = map[rune]rune{
	'а': 'a', 'А': 'A', 'в': 'b', 'В': 'B', 'ь': 'b', 'Ь': 'b', 'ԁ': 'd', 'е': 'e', 'Е': 'E',
	'һ': 'h', 'н': 'h', 'Н': 'H', 'о': 'o', 'О': 'O', 'р': 'p', 'Р': 'P', 'х': 'x', 'Х': 'X',
	'×': 'x', '✕': 'x', '✖': 'x', '→': '>', '➡': '>', '’': '\'',
}

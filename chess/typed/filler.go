package typed

import (
	"regexp"
	"strings"
)

// Filler announces a move and says nothing about it. Words that judge, ask or look back, such
// as "should", "nice" and "played", are left out on purpose.
var (
	openingFiller = longest(`(?i)^([!/]|[.?$%;+=-](move|play):? )?(move:|(` +
		`ok|okay|alright|well|so|now|then|hm+|um+|please|pls|plz|just|actually|sorry|oops|fine|hi|gl|hf|glhf|` +
		`i|i'?ll|i will|i'?m|i am|let'?s|let me|i'?d like to|i would like to|i want( to)?|i meant?|imma|wanna|gonna|going to|` +
		`play|plays|playing|move|moves|moving|push|put|go|going|go with|going with|go for|do|try|choose|pick|` +
		`place|bring|develop|advance|(start|open|begin|answer|reply) with|` +
		`my move is|my move|white plays|black plays)[,:.]* )*`)
	article       = regexp.MustCompile(`(?i)^((my|the) )?((king|queen)'?s? (pawn|knight|bishop|rook))?`)
	closingFiller = regexp.MustCompile(`(?i)([,.!]* (please|pls|plz|thanks|thank you|thx|now|then|it is|for me|i guess|i think|instead|sorry|gl|hf|glhf|is my move|your (move|turn)))+[.!]*$`)
	movingWord    = regexp.MustCompile(`(?i) (to|takes|captures) `)
	putsOn        = regexp.MustCompile(`(?i)\b((put|place) .+) on(to)? `)
	putsOne       = regexp.MustCompile(`(?i)\b(put|place) a (pawn|k?night|horse|bishop|elephant|rook|tower|castle|queen|king|[♔-♟]|(?-i:[PNBRQ] ))`)
	aboutSelf     = regexp.MustCompile(`(?i)\bi('?m| am) (a |\d)`)
)

// A greeting goes with one's own move. Another emoji may as well be a comment on the opponent's.
// Figurines are no emoji here, since they name pieces.
const (
	greeting = `<@!?\d+>[,:]?|[:;=]-?\)+|[🙂😊☺😀😃😄😁😉]`
	emoji    = `<a?:\w+:\d+>|[^\P{So}♔-♟]|[\x{1F3FB}-\x{1F3FF}\x{FE0F}\x{200D}]|\s([:;]-?[(DPp/]|\^_?\^|<3)`
)

var (
	greetings   = around(greeting)
	decorations = around(greeting + "|" + emoji)
)

func around(pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^((` + pattern + `)\s*)+|(,?\s*(` + pattern + `))+$`)
}

// Undecorated returns a message without the mentions of members, smileys and emoji at its ends.
func Undecorated(text string) string {
	return strings.TrimSpace(decorations.ReplaceAllString(strings.TrimSpace(text), ""))
}

// dropDecorations is Undecorated, and says how surely what is left is a move.
func dropDecorations(text string) (bare string, t tone) {
	switch bare = Undecorated(text); bare {
	case text:
		return bare, sure
	case greetings.ReplaceAllString(text, ""):
		return bare, wordy
	default:
		return bare, doubtful
	}
}

// dropFiller takes the words of "I'll play e4" and "e4 please" off the move, and says how
// surely what is left is one.
func dropFiller(text string) (bare string, t tone) {
	if aboutSelf.MatchString(text) {
		return text, chatty // "I'm 1214"
	}
	bare = putsOn.ReplaceAllString(putsOne.ReplaceAllString(text, "$1 $2"), "$1 to ")
	bare = closingFiller.ReplaceAllString(openingFiller.ReplaceAllString(bare, ""), "")
	t = wordy
	if bare == text && !movingWord.MatchString(text) {
		t = chatty // "the e4 pawn"
	}
	return article.ReplaceAllString(bare, "$5"), t
}

// longest compiles a pattern that prefers "go with" to "go", in whatever order it lists them.
func longest(pattern string) *regexp.Regexp {
	r := regexp.MustCompile(pattern)
	r.Longest()
	return r
}

package render

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// visualOrder returns a line's letters as they stand from left to right. Each stretch of
// Hebrew or Arabic is turned round, but for the numbers in it.
func visualOrder(letters []rune) []rune {
	letters = slices.Clone(letters)
	for first := 0; first < len(letters); first++ {
		if !isRightToLeft(letters[first]) {
			continue
		}
		last := first
		for i := first; i < len(letters) && direction(letters[i]) != bidi.L; i++ {
			if isRightToLeft(letters[i]) || unicode.IsDigit(letters[i]) || i == last+1 && isAccent(letters[i]) {
				last = i
			}
		}
		turnRound(letters[first : last+1])
		first = last
	}
	return letters
}

// readsFromRight reports whether a line is Hebrew or Arabic throughout, and so ends at the left.
func readsFromRight(letters []rune) bool {
	return slices.ContainsFunc(letters, isRightToLeft) && !slices.ContainsFunc(letters, func(r rune) bool { return direction(r) == bidi.L })
}

func turnRound(stretch []rune) {
	slices.Reverse(stretch)
	for i := 0; i < len(stretch); i++ {
		if properties, _ := bidi.LookupRune(stretch[i]); properties.IsBracket() {
			stretch[i] = []rune(bidi.ReverseString(string(stretch[i])))[0]
		}
		start := i
		for i+1 < len(stretch) && unicode.IsDigit(stretch[i]) && unicode.IsDigit(stretch[i+1]) {
			i++
		}
		slices.Reverse(stretch[start : i+1])
	}
}

func direction(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func isRightToLeft(r rune) bool { return direction(r) == bidi.R || direction(r) == bidi.AL }

// arabicForms has each letter's shapes in Unicode's order: alone and final, and then
// initial and medial if it joins the next letter.
var arabicForms = sync.OnceValue(func() map[rune][]rune {
	forms := map[rune][]rune{}
	for _, block := range [...][2]rune{{0xfe80, 0xfef4}, {0xfb52, 0xfbb1}, {0xfbfc, 0xfbff}} {
		for form := block[0]; form <= block[1]; form++ {
			letter := []rune(norm.NFKC.String(string(form)))[0]
			forms[letter] = append(forms[letter], form)
		}
	}
	return forms
})

// lamAlef makes one letter of the two, for alef with a madda, a hamza above or below, or neither.
var lamAlef = strings.NewReplacer(
	"\ufedf\ufe82", "\ufef5", "\ufedf\ufe84", "\ufef7", "\ufedf\ufe88", "\ufef9", "\ufedf\ufe8e", "\ufefb",
	"\ufee0\ufe82", "\ufef6", "\ufee0\ufe84", "\ufef8", "\ufee0\ufe88", "\ufefa", "\ufee0\ufe8e", "\ufefc",
)

// joined gives Arabic letters the shapes that join them to their neighbours.
func joined(text string) string {
	const final, initial = 1, 2 // and both for medial
	letters := []rune(text)
	var previous []rune
	var previousAt, previousShape int
	for i, r := range letters {
		if isAccent(r) {
			continue
		}
		forms, shape := arabicForms()[r], 0
		if len(previous) > initial+final && len(forms) > final {
			letters[previousAt] = previous[previousShape+initial]
			letters[i], shape = forms[final], final
		}
		previous, previousAt, previousShape = forms, i, shape
	}
	return lamAlef.Replace(string(letters))
}

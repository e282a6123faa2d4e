package render

import "strings"

// Legible returns a text without the characters that a picture would draw as boxes, and
// reports whether it had none of those.
func Legible(text string) (kept string, whole bool) {
	pens, err := newPens(tableEm, tableTitle)
	if err != nil {
		return text, true
	}
	whole = true
	kept = strings.Map(func(r rune) rune {
		if letter := string(r); letter != box && (pens.regular.drawable(letter) == box || pens.bold.drawable(letter) == box) {
			whole = false
			return -1
		}
		return r
	}, plain(text, longestLine))
	return strings.Join(strings.Fields(kept), " "), whole
}

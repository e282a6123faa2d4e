package charset

import (
	"regexp"
	"strings"
)

var (
	// notPlainText matches what starts with no letter, truth values, and dates such as "May 4".
	notPlainText = regexp.MustCompile(`(?i)^(\PL|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*[\W\d]*\d$)`)
	// laterFormula matches what starts a cell where a semicolon separates them.
	laterFormula = regexp.MustCompile(`;([ "]*[-=+@])`)
)

// TextCell returns anybody's text as a field of a CSV file that a spreadsheet keeps as text. It is on
// one line, and has an apostrophe before whatever could be taken for a formula, a number or a date.
func TextCell(text string) string {
	text = laterFormula.ReplaceAllString(strings.Join(strings.Fields(text), " "), ";'$1")
	if notPlainText.MatchString(text) {
		return "'" + text
	}
	return text
}

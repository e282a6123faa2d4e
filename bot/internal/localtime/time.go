// Package localtime reads times of day and time zones as people write them.
package localtime

import (
	"regexp"
	"strings"
	"time"
)

const noon = 12 * 60

var namedTimes = map[string]int{"noon": noon, "midday": noon, "midnight": 0}

var spacedFigures = regexp.MustCompile(`(\d)\s+(\d)`)

// ReadTime returns the minutes since midnight of "9", "18:30", "18.30", "7 pm" or "12 noon".
func ReadTime(text string) (minute int, known bool) {
	text = strings.Join(strings.Fields(strings.ToLower(spacedFigures.ReplaceAllString(text, "$1:$2"))), "")
	for word, named := range namedTimes {
		if figures, found := strings.CutSuffix(text, word); found {
			// Figures before the word have to agree with it.
			minute, known = readFigures(figures)
			return named, figures == "" || known && (minute == named || minute == noon && !strings.HasSuffix(figures, "m"))
		}
	}
	return readFigures(text)
}

var asFigures = strings.NewReplacer("a.m.", "am", "p.m.", "pm", "a.m", "am", "p.m", "pm", "o'clock", "", "o’clock", "", ".", ":", "h", ":")

func readFigures(text string) (minute int, known bool) {
	if text = asFigures.Replace(text); text == "24:00" {
		return 0, true
	}
	for _, layout := range [...]string{"15:04", "15", "15:", "3:04pm", "3pm", "1504"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Hour()*60 + t.Minute(), true
		}
	}
	return 0, false
}

package render

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Wording gives the text in a picture, and its alt text, in another language. A nil one gives English.
type Wording interface {
	// Phrase words a key, which is a kind of phrase and then a name for each value, as in "board.check Side Kings".
	// A number named Count decides the plural. It returns "" for a key that it does not know, to get English.
	Phrase(key string, values []any) string
	// Date words what time.Time.Format writes with a layout.
	Date(t time.Time, layout string) string
}

// say words a phrase. In its English format, "(s)" is an ending that goes with the first value.
func say(w Wording, key, format string, values ...any) string {
	if w != nil {
		if text := w.Phrase(key, values); text != "" {
			return text
		}
	}
	ending := "s"
	if slices.Index(values, 1) == 0 {
		ending = ""
	}
	return fmt.Sprintf(strings.Replace(format, "(s)", ending, 1), values...)
}

func sayDate(w Wording, t time.Time, layout string) string {
	if w == nil {
		return t.Format(layout)
	}
	return w.Date(t, layout)
}

// cause is an error that a program can word in another language, as it does the phrases of a Wording.
type cause struct {
	key, format string
	value       any
}

func (c cause) Error() string                      { return fmt.Sprintf(c.format, c.value) }
func (c cause) Phrase() (key string, values []any) { return c.key, []any{c.value} }

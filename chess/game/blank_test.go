package game

import "testing"

func TestBlank(t *testing.T) {
	for _, text := range []string{"", " \t", "\u200b\u200d", "\u3164", "\u115f\uffa0", "\u2800", "\ufe0f\u034f", "\u00ad\u2060\ufeff", "\u202e", "\U000e0041"} {
		equal(t, "blank: "+text, Blank(text), true)
	}
	for _, text := range []string{"a", "\u200bAnn", "王", "♟️", "👩‍👩‍👧", ".", "e\u0301"} {
		equal(t, "blank: "+text, Blank(text), false)
	}
}

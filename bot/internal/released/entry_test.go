package released

import (
	"strings"
	"testing"
)

func TestOnlyWhatWorkedBeforeIsHeld(t *testing.T) {
	entries := func(lines string) (all []Entry) {
		for line := range strings.SplitSeq(lines, "; ") {
			all = append(all, parseEntry(line))
		}
		return all
	}
	for _, c := range []struct{ then, now, broken string }{
		{"a", "a | short=x; b; b c | required=yes; a d", ""},
		{"a | required=yes | min=2 | max=9 | needs=x,y", "a", ""},
		{"a | min=2 | max=9 | only=x | has=x | needs=x,y", "a | min=-1 | max=10 | only=y,x | has=x,y | needs=y", ""},
		{"a", "b", "a is gone"},
		{"a", "a; a b | required=yes", "a b is new and required"},
		{"a", "a | required=yes", "a had required"},
		{"a | type=x", "a | type=y", `a had type="x", and now has "y"`},
		{"a | short=x", "a", "a had short"},
		{"a | min=2", "a | min=10", "a had min"},
		{"a", "a | min=0", "a had min"},
		{"a | max=10", "a | max=9", "a had max"},
		{"a", "a | max=9", "a had max"},
		{"a | only=x,y", "a | only=x,z", "a had only"},
		{"a | only=x", "a", "a had only"},
		{"a", "a | only=x", "a had only"},
		{"a | has=x,y", "a | has=y", "a had has"},
		{"a", "a | needs=x", "a had needs"},
	} {
		got := strings.Join(breaks(entries(c.then), entries(c.now)), "\n")
		if !strings.HasPrefix(got, c.broken) || (got == "") != (c.broken == "") {
			t.Errorf("from %q to %q: got %q, want %q", c.then, c.now, got, c.broken)
		}
	}
}

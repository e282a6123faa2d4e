// Package released holds the records of what the release offers to members, operators and
// their stored data, for tests to compare with. A record only ever gains lines.
package released

import (
	"embed"
	"strings"
	"testing"
)

//go:embed records
var records embed.FS

// Lines returns a record without its blank lines and comments.
func Lines(t testing.TB, record string) (lines []string) {
	t.Helper()
	text, err := records.ReadFile("records/" + record + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		t.Fatalf("the record of %s is empty", record)
	}
	return lines
}

// Entries reads a record that has an [Entry] on each line.
func Entries(t testing.TB, record string) (entries []Entry) {
	t.Helper()
	for _, line := range Lines(t, record) {
		entries = append(entries, parseEntry(line))
	}
	return entries
}

// Hold fails the test for each way in which what is offered now breaks a record. It logs
// the lines that the record lacks, to be added at the next release.
func Hold(t testing.TB, record string, now []Entry) {
	t.Helper()
	then := Entries(t, record)
	for _, broken := range breaks(then, now) {
		t.Errorf("the release is broken: %s", broken)
	}
	recorded := byName(then)
	for _, e := range now {
		if e.String() != recorded[e.Name].String() {
			t.Logf("not yet in %s.txt: %s", record, e)
		}
	}
}

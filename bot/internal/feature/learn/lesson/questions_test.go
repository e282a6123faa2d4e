package lesson

import (
	"os"
	"strings"
	"testing"
)

func TestBeginnersQuestionsFindTheirPage(t *testing.T) {
	table := strings.TrimSpace(string(must(os.ReadFile("testdata/questions.tsv"))))
	for _, row := range strings.Split(table, "\n")[1:] {
		question, want, _ := strings.Cut(row, "\t")
		var got Topic
		if found := Search(question); len(found) > 0 {
			got = found[0].Topic
		}
		if got != Topic(want) {
			t.Errorf("%q finds %q, want %s", question, got, want)
		}
	}
}

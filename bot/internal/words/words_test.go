package words_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/language"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/i18n/i18ntest"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/review"
	"pawnpost/chess/typed"
)

var (
	bundle  = must(i18n.Load(words.Catalogue, i18ntest.Pseudo(words.Catalogue)))
	english = bundle.Printer(language.English)
	pseudo  = bundle.Printer(i18ntest.Tag)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// messages returns the English whose IDs have a prefix. Of plural forms it has the one for many.
func messages(t *testing.T, prefix string) map[string]string {
	t.Helper()
	var all map[string]any
	for _, name := range must(fs.Glob(words.Catalogue, "*en.toml")) {
		if err := toml.Unmarshal(must(fs.ReadFile(words.Catalogue, name)), &all); err != nil {
			t.Fatal(err)
		}
	}
	texts := map[string]string{}
	for id, message := range all {
		if forms, isPlural := message.(map[string]any); isPlural {
			message = forms["other"]
		}
		if strings.HasPrefix(id, prefix) {
			texts[id] = message.(string)
		}
	}
	return texts
}

var (
	slot = regexp.MustCompile(`\{\{\.\w+\}\}`)
	// notation is what stays in Latin letters in every language: moves, squares, a lone letter, and quoted text.
	notation = regexp.MustCompile(`\b(?:Kr|[A-Z])?[a-h]?[1-8]?x?[a-h][1-8]\b|\b[A-Za-z]\b|"[^"]*"|“[^”]*”`)
	latin    = regexp.MustCompile(`[A-Za-z]+`)
)

// sample gathers texts that were compared with what chess and render say in English.
type sample map[string]bool

// check wants the catalogue's English to be a given text, and the pseudo-language to respell all its words.
func (s sample) check(t *testing.T, want string, word func(i18n.Printer) string) {
	t.Helper()
	if got := word(english); got != want {
		t.Fatalf("in English:\n got %q\nwant %q", got, want)
	}
	if s[want] {
		return
	}
	s[want] = true
	got := word(pseudo)
	if left := latin.FindString(notation.ReplaceAllString(got, "")); left != "" || i18ntest.English(got) != want {
		t.Fatalf("in the pseudo-language, %q is %q, with %q left in English", want, got, left)
	}
}

// covers wants every message with a prefix to have been seen.
func (s sample) covers(t *testing.T, prefix string) {
	t.Helper()
	seen := strings.Join(slices.Collect(maps.Keys(s)), "\n")
	for id, text := range messages(t, prefix) {
		parts := slot.Split(text, -1)
		for i, part := range parts {
			parts[i] = regexp.QuoteMeta(part)
		}
		if !regexp.MustCompile(strings.Join(parts, ".+")).MatchString(seen) {
			t.Errorf("the sample never says %s", id)
		}
	}
}

func TestNames(t *testing.T) {
	s := sample{}
	for _, side := range []chess.Color{chess.White, chess.Black} {
		s.check(t, side.String(), func(p i18n.Printer) string { return words.Color(p, side) })
		for role := chess.NoRole; role <= chess.King; role++ {
			piece := chess.Piece{Color: side, Role: role}
			s.check(t, role.String(), func(p i18n.Printer) string { return words.Role(p, role) })
			s.check(t, piece.String(), func(p i18n.Printer) string { return words.Piece(p, piece) })
		}
	}
	for _, wing := range []chess.Wing{chess.Kingside, chess.Queenside} {
		s.check(t, wing.String(), func(p i18n.Printer) string { return words.Wing(p, wing) })
	}
	for verdict := review.Fine; verdict <= review.Blunder; verdict++ {
		s.check(t, verdict.String(), func(p i18n.Printer) string { return words.Verdict(p, verdict) })
	}
	for _, n := range typed.Notations() {
		s.check(t, n.Name()+" notation", func(p i18n.Printer) string { return words.Notation(p, n) })
	}
	if got := words.Kind(chess.Piece{Color: chess.Black, Role: chess.Rook}); got != "black-rook" {
		t.Errorf("a black rook's kind is %q", got)
	}
}

func TestDates(t *testing.T) {
	s := sample{}
	for day := range 366 {
		date := time.Date(2028, 1, 1+day, day%24, day%60, 0, 0, time.UTC)
		for _, layout := range []string{"2006", "Jan 2006", "2 Jan", "2 Jan 15:04 UTC", "2 Jan 2006", "2 January 2006", "Monday 2 January"} {
			s.check(t, date.Format(layout), func(p i18n.Printer) string { return words.Date(p, date, layout) })
		}
	}
}

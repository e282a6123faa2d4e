package i18n_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/i18n/i18ntest"
)

var sample = fstest.MapFS{
	"en.toml": {Data: []byte(`
"t.plain" = "Your move."
"t.declined" = "{{.Player}} declined {{.Other}}'s offer."
"t.pinned" = "Your {{.Piece}} is pinned."
"t.moves" = { one = "{{.Player}} has one move", other = "{{.Player}} has {{.Count}} moves" }
"t.games" = { one = "{{.Count}} game", other = "{{.Count}} games" }
"t.help" = "Use /move or ` + "`Nf3`" + `, and/or\n/help: \"see\" [this](https://example.com/a) for {{.Player}}."
`)},
	"ru.toml": {Data: []byte(`
"t.plain" = "Твой ход."
"t.takes" = 'Бей {{word "t.accusative." .PieceKind}}.'
"t.accusative.rook" = "ладью"
"t.pinned" = '{{if eq .PieceKind "rook"}}Твоя {{.Piece}} связана{{else}}Твой {{.Piece}} связан{{end}}.'
"t.games" = { one = "{{.Count}} партия", few = "{{.Count}} партии", many = "{{.Count}} партий", other = "{{.Count}} партии" }
`)},
	"tr.toml": {Data: []byte(`"t.plain" = "Sıra sende."`)},
}

func printer(t testing.TB, tag language.Tag) i18n.Printer {
	t.Helper()
	bundle, err := i18n.Load(sample, i18ntest.Pseudo(sample))
	if err != nil {
		t.Fatal(err)
	}
	return bundle.Printer(tag)
}

func TestPrinter(t *testing.T) {
	en, ru := printer(t, language.BritishEnglish), printer(t, language.Russian)
	for _, c := range [][2]string{
		{en.T("t.plain"), "Your move."},
		{en.T("t.declined", "Other", "Bo", "Player", "{{.Other}}"), "{{.Other}} declined Bo's offer."},
		{en.T("t.unknown"), "t.unknown"},
		{en.N("t.unknown", 1), "t.unknown"},
		{en.N("t.moves", 1, "Player", "Al"), "Al has one move"},
		{en.N("t.moves", 0, "Player", "Al"), "Al has 0 moves"},
		{printer(t, language.Japanese).T("t.plain"), "Your move."},
		{ru.T("t.plain"), "Твой ход."},
		{ru.T("t.takes", "PieceKind", "rook"), "Бей ладью."},
		{ru.N("t.games", 21), "21 партия"},
		{ru.N("t.games", 5), "5 партий"},
		{ru.T("t.pinned", "Piece", "ладья", "PieceKind", "rook"), "Твоя ладья связана."},
		{ru.T("t.pinned", "Piece", "{{.X}}", "PieceKind", "knight"), "Твой {{.X}} связан."},
		{ru.T("t.declined", "Player", "Al", "Other", "Bo"), "Al declined Bo's offer."},
		{ru.N("t.moves", 21, "Player", "Al"), "Al has 21 moves"},
		{en.And(nil), ""},
		{en.And([]string{"a"}), "a"},
		{en.And([]string{"a", "b", "c", "d"}), "a, b, c and d"},
		{en.Or([]string{"a", "b"}), "a or b"},
		{en.Duration(0), "0 seconds"},
		{en.Duration(1500 * time.Millisecond), "1 second"},
		{en.Duration(61 * time.Second), "1 minute 1 second"},
		{en.Duration(36*time.Hour + time.Minute), "1 day 12 hours"},
		{en.Duration(48*time.Hour + 59*time.Minute), "2 days"},
		{en.Capitalised(""), ""},
		{en.Capitalised("the FEN is"), "The FEN is"},
		{ru.Capitalised("ладья на a1"), "Ладья на a1"},
		{printer(t, language.Turkish).Capitalised("iki"), "İki"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if !ru.Has("t.moves") || ru.Has("t.unknown") {
		t.Error("Has does not follow the English catalogue")
	}
}

func TestLoadRefusesFaultyCatalogues(t *testing.T) {
	for text, want := range map[string]string{
		`"t.plain" = "Again."`:   "t.plain is defined twice",
		`"t.open" = "{{if .A}}"`: "t.open",
		`"t.open" = "`:           "en.toml",
	} {
		if _, err := i18n.Load(sample, fstest.MapFS{"en.toml": {Data: []byte(text)}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestPseudoLanguage(t *testing.T) {
	en, pseudo := printer(t, language.English), printer(t, i18ntest.Tag)
	words := func(p i18n.Printer) string {
		return p.T("t.help", "Player", "Al") + p.Capitalised(p.Or([]string{p.N("t.moves", 1, "Player", ""), p.Duration(time.Hour)})[1:])
	}
	if got := i18ntest.English(words(pseudo)); got != words(en) {
		t.Errorf("turned back, it is %q, want %q", got, words(en))
	}
	left := strings.FieldsFunc(words(pseudo), func(r rune) bool { return r < 'A' || r > 'z' || r == '[' || r == ']' })
	if got, want := strings.Join(left, " "), "move `Nf ` help https example com a Al"; got != want {
		t.Errorf("left in English: %q, want %q", got, want)
	}
}

func BenchmarkPrinter(b *testing.B) {
	p := printer(b, language.English)
	for name, lookup := range map[string]func() string{
		"plain":  func() string { return p.T("t.plain") },
		"slots":  func() string { return p.T("t.declined", "Player", "Al", "Other", "Bo") },
		"plural": func() string { return p.N("t.games", 3) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lookup()
			}
		})
	}
}

func BenchmarkLoad1200Messages(b *testing.B) {
	var catalogues []fs.FS
	for i := range 12 {
		var text []byte
		for j := range 100 {
			text = fmt.Appendf(text, "\"p%d.message-%d\" = \"{{.Player}} has declined the offer, and the game goes on.\"\n", i, j)
		}
		catalogues = append(catalogues, fstest.MapFS{"en.toml": {Data: text}})
	}
	for b.Loop() {
		if _, err := i18n.Load(catalogues...); err != nil {
			b.Fatal(err)
		}
	}
}

package puzzles

import (
	"strings"
	"testing"

	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/i18n/i18ntest"
	"pawnpost/chess/puzzle"
)

func pseudoPrinter(t *testing.T) i18n.Printer {
	t.Helper()
	bundle, err := i18n.Load(catalogue, i18ntest.Pseudo(catalogue))
	if err != nil {
		t.Fatal(err)
	}
	return bundle.Printer(i18ntest.Tag)
}

func TestEveryThemeIsReadByItsShownNameAndInEnglish(t *testing.T) {
	p := pseudoPrinter(t)
	for _, theme := range puzzle.Themes() {
		shown, english := themeName(p, theme), themeName(p.English(), theme)
		if shown == english {
			t.Errorf("the catalogue has no name for %s", theme)
		}
		for _, text := range [...]string{shown, p.Capitalised(shown), english, string(theme)} {
			if got := parseTheme(p, text); got != theme {
				t.Errorf("%q was read as %q, want %s", text, got, theme)
			}
		}
	}
}

func TestPartOfANameFindsItsTheme(t *testing.T) {
	p := pseudoPrinter(t)
	const theme = "smotheredMate"
	shown := themeName(p, theme)
	firstWord, _, _ := strings.Cut(shown, " ")
	for _, text := range [...]string{firstWord, "smothered", "Smothered checkmates"} {
		if got := themeMeant(p, text); got != theme {
			t.Errorf("%q was taken to mean %q", text, got)
		}
		if got := themeChoices(p, text); len(got) != 1 || got[0].Value != theme || got[0].Label != p.Capitalised(shown) {
			t.Errorf("%q was offered %v", text, got)
		}
	}
}

func TestAnImportedThemeStaysAsItIs(t *testing.T) {
	p := pseudoPrinter(t)
	if name, read := themeName(p, "clubNight"), parseTheme(p, "clubNight"); name != "club night" || read != "clubNight" {
		t.Errorf("it is shown as %q and read as %q", name, read)
	}
}

package puzzles

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
)

// themeName words a theme. One that only an imported puzzle has is split at its capitals.
func themeName(p i18n.Printer, theme puzzle.Theme) string {
	if id := "puzzles.theme." + i18n.ID(theme); p.Has(id) {
		return p.T(id)
	}
	var name strings.Builder
	for i, r := range theme {
		if i > 0 && !unicode.IsLower(r) {
			name.WriteByte(' ')
		}
		name.WriteRune(unicode.ToLower(r))
	}
	return name.String()
}

// parseTheme reads a theme by the name that the member sees, by its English name, or as it is stored.
func parseTheme(p i18n.Printer, text string) puzzle.Theme {
	for _, language := range [...]i18n.Printer{p, p.English()} {
		for _, theme := range puzzle.Themes() {
			if strings.EqualFold(themeName(language, theme), text) {
				return theme
			}
		}
	}
	return puzzle.ParseTheme(text)
}

// themeMeant returns the one named theme that text can mean, or else "". It allows for the
// first words of a name alone, and for English plurals and numbers in words.
func themeMeant(p i18n.Printer, text string) puzzle.Theme {
	asked := themeStem(text)
	for _, language := range [...]i18n.Printer{p, p.English()} {
		var begun []puzzle.Theme
		for _, theme := range puzzle.Themes() {
			if stem := themeStem(themeName(language, theme)); stem == asked {
				return theme
			} else if strings.HasPrefix(stem, asked) {
				begun = append(begun, theme)
			}
		}
		if len(begun) == 1 {
			return begun[0]
		}
	}
	return ""
}

var themeSynonyms = strings.NewReplacer("checkmate", "mate", " one ", " 1 ", " two ", " 2 ", " three ", " 3 ", " four ", " 4 ", " five ", " 5 ", "ending", "endgame")

// themeStem returns the words of a theme in the singular, each between spaces.
func themeStem(text string) string {
	words := wordsOf(text)
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	return themeSynonyms.Replace(" " + strings.Join(words, " ") + " ")
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) })
}

// themeChoices offers the themes that have a name which holds what has been typed, however that is spaced.
func themeChoices(p i18n.Printer, partial string) (choices []discord.Choice) {
	asked, meant := strings.Join(wordsOf(partial), ""), themeMeant(p, partial)
	holds := func(name string) bool { return strings.Contains(strings.Join(wordsOf(name), ""), asked) }
	for _, theme := range puzzle.Themes() {
		if name := themeName(p, theme); theme == meant || holds(name) || holds(themeName(p.English(), theme)) || holds(string(theme)) {
			choices = append(choices, discord.Choice{Label: p.Capitalised(name), Value: string(theme)})
		}
	}
	return choices
}

func suggestThemes(_ context.Context, c *chat.Call) ([]discord.Choice, error) {
	return themeChoices(c.Printer, c.Text("theme")), nil
}

// ThemeOption is the option theme, for [Stock.ReadTheme].
var ThemeOption = chat.TextOption("theme", 40).Suggesting(suggestThemes)

// ReadTheme returns the theme that a member means, and whether any puzzle open to a shelf's owner has it, seen or not.
func (s *Stock) ReadTheme(ctx context.Context, p i18n.Printer, own storage.Shelf, text string) (theme puzzle.Theme, stocked bool, err error) {
	// An imported puzzle may have any word as a theme, so the text is first taken as it is.
	theme = parseTheme(p, text)
	stocked, err = s.hasTheme(ctx, own, theme)
	if meant := themeMeant(p, text); meant != "" && !stocked && err == nil {
		theme = meant
		stocked, err = s.hasTheme(ctx, own, theme)
	}
	return theme, stocked, err
}

func (s *Stock) hasTheme(ctx context.Context, own storage.Shelf, theme puzzle.Theme) (bool, error) {
	if !theme.Valid() {
		return false, nil
	}
	_, err := s.library.Pick(ctx, storage.PuzzleQuery{Shelf: own, Theme: theme, Most: puzzle.MaxRating})
	if errors.Is(err, storage.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

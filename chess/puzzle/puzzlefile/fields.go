package puzzlefile

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/internal/filefen"
	"pawnpost/chess/puzzle"
)

const fullPopularity = 100

func readPosition(fen string) (chess.Position, error) {
	p, err := filefen.Guess(fen)
	if err != nil && isVariants(fen) {
		return p, puzzle.ErrVariant
	}
	return p, err
}

// isVariants reports whether a FEN that orthodox chess refuses has pockets or a count of checks. One that
// only lacks a king is more likely a slip.
func isVariants(fen string) bool {
	return slices.ContainsFunc([]chess.Variant{chess.Crazyhouse, chess.ThreeCheck}, func(v chess.Variant) bool {
		_, err := chess.ParseFEN(fen, v)
		return err == nil && strings.ContainsAny(fen, "[~+")
	})
}

// readMove reads coordinates or algebraic notation.
func readMove(p chess.Position, text string) (chess.Move, error) {
	m, err := p.ParseUCI(text)
	if errors.Is(err, chess.ErrMalformedMove) {
		return p.ParseSAN(strings.TrimRight(text, "!?"))
	}
	return m, err
}

func readMoves(p chess.Position, texts []string) ([]chess.Move, error) {
	moves := make([]chess.Move, len(texts))
	for i, text := range texts {
		var err error
		if moves[i], err = readMove(p, text); err == nil {
			p, err = p.Play(moves[i])
		}
		if err != nil {
			return nil, cause.New("file.at-move Number Cause", "move %d: %w", i+1, err)
		}
	}
	return moves, nil
}

// words splits a list at spaces, commas and the like.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '|' })
}

// readThemes leaves out words that cannot be a theme, rather than mangle them.
func readThemes(text string) (themes []puzzle.Theme) {
	for _, word := range words(text) {
		if !puzzle.Theme(strings.Trim(word, `"'[]`)).Valid() {
			continue
		}
		if theme := puzzle.ParseTheme(word); len(themes) < puzzle.MaxThemes && !slices.Contains(themes, theme) {
			themes = append(themes, theme)
		}
	}
	return themes
}

// Ratings are whole numbers of up to four digits, so "1.807" and "1,807" have one meaning.
var number = regexp.MustCompile(`^([-+]?[1-9])[.,'’ \x{a0}\x{202f}](\d{3})([.,]\d+)?$`)

// readNumber reads a whole number as a spreadsheet may have written it. The key and format are those of its error.
func readNumber(key, format, text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	plain := strings.NewReplacer(",", ".", "−", "-").Replace(number.ReplaceAllString(text, "$1$2$3"))
	n, err := strconv.ParseFloat(plain, 64)
	if err != nil || !(math.Abs(n) < math.MaxInt32) {
		return 0, cause.New(key, format, fmt.Sprintf("%.20q", text))
	}
	return int(math.Round(n)), nil
}

// rate sets the rating, unless the text is empty.
func (e *Entry) rate(text string) (err error) {
	if e.Rated = text != ""; e.Rated {
		e.Rating, err = readNumber("file.bad-rating Text", "the rating %s is not a number", text)
	}
	return err
}

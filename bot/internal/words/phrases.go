package words

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/render"
)

// Pictures is the Wording to give to whatever package render draws or describes.
func Pictures(p i18n.Printer) render.Wording { return pictures{p} }

type pictures struct{ i18n.Printer }

func (p pictures) Date(t time.Time, layout string) string { return Date(p.Printer, t, layout) }

func (p pictures) Phrase(key string, values []any) string {
	kind, names, _ := strings.Cut(key, " ")
	return phrase(p.Printer, i18n.ID("words.picture."+kind), names, values)
}

// Fault is an error that Cause words by its ID, for code that has no printer at hand.
type Fault i18n.ID

func (f Fault) Error() string { return string(f) }

// Cause words an error about a member's FEN, PGN, puzzle file, arrows or game to review, as a clause in lower case.
// It may quote the member's text, which the caller must clip and escape. Any other error counts as a damaged file.
func Cause(p i18n.Printer, err error) string {
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		switch e := any(inner).(type) {
		case interface{ Phrase() (string, []any) }:
			key, values := e.Phrase()
			kind, names, _ := strings.Cut(key, " ")
			return phrase(p, i18n.ID("words.cause."+kind), names, values)
		case Fault:
			return p.T(i18n.ID(e))
		case *chess.FENError:
			return p.T("words.in-fen", "Cause", Cause(p, e.Unwrap()))
		case *pgn.Error:
			return p.T("words.in-game-and-line", "Game", strconv.Itoa(e.Game), "Line", strconv.Itoa(e.Line), "Cause", Cause(p, e.Err))
		case *puzzlefile.Error:
			if e.Title != "" {
				return p.T("words.in-titled-game", "Game", strconv.Itoa(e.Game), "Title", e.Title, "Cause", Cause(p, e.Err))
			} else if e.Line == 0 {
				return p.T("words.in-game", "Game", strconv.Itoa(e.Game), "Cause", Cause(p, e.Err))
			}
			return p.T("words.in-line", "Line", strconv.Itoa(e.Line), "Cause", Cause(p, e.Err))
		}
	}
	return p.T("words.damaged-file")
}

func phrase(p i18n.Printer, id i18n.ID, names string, values []any) string {
	if i := slices.Index(strings.Fields(names), "Count"); i >= 0 {
		return p.N(id, values[i].(int), slots(p, names, values...)...)
	}
	return p.T(id, slots(p, names, values...)...)
}

// slots words values, and pairs them with their names. A side, piece or wing comes with its [Kind].
func slots(p i18n.Printer, names string, values ...any) []string {
	pairs := make([]string, 0, 4*len(values))
	for i, name := range strings.Fields(names) {
		switch v := values[i].(type) {
		case chess.Color:
			pairs = append(pairs, name, Color(p, v), name+"Kind", Kind(v))
		case chess.Role:
			pairs = append(pairs, name, Role(p, v), name+"Kind", Kind(v))
		case chess.Piece:
			pairs = append(pairs, name, Piece(p, v), name+"Kind", Kind(v))
		case chess.Wing:
			pairs = append(pairs, name, Wing(p, v), name+"Kind", Kind(v))
		case error:
			pairs = append(pairs, name, Cause(p, v))
		case float64:
			pairs = append(pairs, name, strconv.FormatFloat(v, 'f', 0, 64))
		default:
			pairs = append(pairs, name, fmt.Sprint(v))
		}
	}
	return pairs
}

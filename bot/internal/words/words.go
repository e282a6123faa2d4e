// Package words words what packages chess and render give only in English: pieces, moves, refusals, pictures and errors.
package words

import (
	"embed"
	"fmt"
	"strings"
	"time"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/review"
	"pawnpost/chess/typed"
)

// Catalogue holds the package's messages.
//
//go:embed *.toml
var Catalogue embed.FS

// Color returns "White" or "Black".
func Color(p i18n.Printer, c chess.Color) string { return p.T("words.color." + kind(c)) }

// Role returns a name such as "knight".
func Role(p i18n.Printer, r chess.Role) string { return p.T("words.role." + kind(r)) }

// Piece returns a name such as "white knight".
func Piece(p i18n.Printer, piece chess.Piece) string { return p.T("words.piece." + kind(piece)) }

// Wing returns "kingside" or "queenside".
func Wing(p i18n.Printer, w chess.Wing) string { return p.T("words.wing." + kind(w)) }

// Verdict returns a name such as "blunder".
func Verdict(p i18n.Printer, v review.Verdict) string { return p.T("words.verdict." + kind(v)) }

// Notation returns a name such as "German notation".
func Notation(p i18n.Printer, n typed.Notation) string {
	return p.T("words.notation." + kebab(n.Name()))
}

// Date words what t.Format(layout) writes, for a layout that the catalogue has.
func Date(p i18n.Printer, t time.Time, layout string) string {
	return p.T("words.date."+kebab(layout), "Day", t.Format("2"), "Year", t.Format("2006"), "Time", t.Format("15:04"),
		"Weekday", p.T("words.weekday."+kind(t.Weekday())),
		"Month", p.T("words.month."+kind(t.Month())), "ShortMonth", p.T("words.short-month."+kind(t.Month())))
}

// Kind fills a slot such as PieceKind, by which a translation can choose the gender or case that goes with Piece.
func Kind(value fmt.Stringer) string { return string(kind(value)) }

// kind is the part of an ID that stands for a value: its English name.
func kind(value fmt.Stringer) i18n.ID { return kebab(value.String()) }

var hyphenate = strings.NewReplacer(" ", "-", "_", "-", ":", "-")

func kebab(name string) i18n.ID { return i18n.ID(hyphenate.Replace(strings.ToLower(name))) }

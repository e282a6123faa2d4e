package chat

import (
	"strconv"
	"strings"
	"unicode"

	"pawnpost/chess/game"
	"pawnpost/render"
)

// LegibleName names a player in a row of a picture. If the font lacks some of their name, that is by their
// username, or with none by what the font has, or else by the row's number.
func (v Voice) LegibleName(p game.Player, username string, row int) string {
	switch kept, whole := render.Legible(v.PlainName(p)); {
	case whole && kept != "":
		return kept
	case username != "":
		return username
	case strings.ContainsFunc(kept, unicode.IsLetter):
		return kept
	default:
		return v.T("chat.unnamed-row", "Number", strconv.Itoa(row))
	}
}

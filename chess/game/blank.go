package game

import (
	"strings"
	"unicode"
)

// The symbols that fonts draw as nothing.
const (
	emptyBraille = '\u2800'
	nullNotehead = '\U0001D159'
)

// Blank reports whether text shows nothing, and so cannot serve as a name: it has only
// spaces, fillers, controls and marks that need a letter to sit on.
func Blank(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r != emptyBraille && r != nullNotehead &&
			!unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point)
	})
}

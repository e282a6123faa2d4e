package puzzle

import (
	"slices"
	"strings"
	"unicode"
)

const maxThemeLength = 32

// motifs are the themes that say what there is to see, the best known first.
var motifs = [...]Theme{
	"mateIn1", "mateIn2", "mateIn3", "mate", "fork", "pin", "skewer", "hangingPiece", "discoveredAttack", "sacrifice",
	"backRankMate", "promotion", "opening", "middlegame", "endgame", "pawnEndgame", "rookEndgame", "deflection",
	"attraction", "trappedPiece", "doubleCheck", "quietMove", "defensiveMove", "smotheredMate", "mateIn4", "mateIn5",
	"advancedPawn", "anastasiaMate", "arabianMate", "attackingF2F7", "bishopEndgame", "bodenMate", "capturingDefender",
	"castling", "clearance", "cornerMate", "discoveredCheck", "doubleBishopMate", "dovetailMate", "enPassant",
	"epauletteMate", "exposedKing", "hookMate", "interference", "intermezzo", "killBoxMate", "kingsideAttack",
	"knightEndgame", "morphysMate", "operaMate", "pillsburysMate", "queenEndgame", "queenRookEndgame", "queensideAttack",
	"swallowstailMate", "underPromotion", "vukovicMate", "xRayAttack", "zugzwang",
}

// MyGames marks a win that the solver missed in a game of their own.
const MyGames Theme = "myGames"

// labels are the themes that say only how long a puzzle is, what it wins or who played it.
var labels = [...]Theme{"oneMove", "short", "long", "veryLong", "advantage", "crushing", "equality", "master", "masterVsMaster", "superGM"}

// Themes returns the themes that have a name here, the best known first. A puzzle
// may have others.
func Themes() []Theme { return slices.Concat(motifs[:4], []Theme{MyGames}, motifs[4:], labels[:]) }

// ParseTheme reads a theme in any letter case and spacing, so "Mate in 2" is
// "mateIn2". One that is not among [Themes] comes back as its letters and digits.
func ParseTheme(text string) Theme {
	word := strings.Map(func(r rune) rune {
		if isThemeRune(r) {
			return r
		}
		return -1
	}, text)
	for _, known := range [...][]Theme{motifs[:], labels[:], {MyGames}} {
		for _, theme := range known {
			if len(theme) == len(word) && strings.EqualFold(string(theme), word) {
				return theme
			}
		}
	}
	return Theme(word)
}

// Valid reports whether the theme is well formed.
func (t Theme) Valid() bool {
	return t != "" && len(t) <= maxThemeLength && !strings.ContainsFunc(string(t), func(r rune) bool { return !isThemeRune(r) })
}

// IsMotif reports whether the theme is something that a player can be good at.
func (t Theme) IsMotif() bool { return slices.Contains(motifs[:], t) }

func isThemeRune(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

package pasted

import (
	"fmt"
	"regexp"
	"strings"

	"pawnpost/chess"
)

// Mismatch refuses a paste that is of another variant than was asked for, or than it says itself.
type Mismatch struct{ Asked, Found chess.Variant }

func (m *Mismatch) Error() string {
	return fmt.Sprintf("that is %s, not %s", m.Found.Title(), m.Asked.Title())
}

var (
	variantName = regexp.MustCompile(`(?i)(?:/analysis/|/editor/|[?&]variant=|/variants/|\[\s*variant\W+)` +
		`(chess ?960|crazyhouse|atomic|antichess|horde|(?:three|3)[ -]?check|king[ -]?of[ -]?the[ -]?hill|koth|racing[ -]?kings)\b`)
	// A ninth rank with a king or a number is more likely a slip than a pocket.
	crazyhouseBoard = regexp.MustCompile(`^(?:[^/\s]+/){7}[^/\s]+(?:\[|/[pnbrqPNBRQ]+(?:\s|$))|^\S*[nbrqNBRQ]~`)
	checkCount      = regexp.MustCompile(`\s\+?\d+\+\d+\b`)
	// threeCheckFields has the count of checks before or after both counters. Anywhere else it is more likely a time control.
	threeCheckFields = regexp.MustCompile(`^(?:\S+\s+){4}(?:\d+\+\d+\s+\d+\s+\d+|(?:\d+\s+){0,2}\+\d+\+\d+)\b`)
	// openPocket is a FEN whose last bracket was taken for wrapping.
	openPocket = regexp.MustCompile(`/[\w~]+\[[A-Za-z-]*$`)
)

// namedIn returns the variant that a link or a Variant tag names, or else Standard.
func namedIn(text string) (variant chess.Variant) {
	if name := variantName.FindStringSubmatch(unescaped(text)); name != nil {
		variant, _ = chess.ParseVariant(name[1])
	}
	return variant
}

// evidentIn returns the variant that a FEN's pockets, promoted pieces or count of checks show, or else Standard.
func evidentIn(fen string) chess.Variant {
	switch {
	case crazyhouseBoard.MatchString(fen):
		return chess.Crazyhouse
	case threeCheckFields.MatchString(fen):
		return chess.ThreeCheck
	default:
		return chess.Standard
	}
}

// agreed returns the variant that all signs point to, or a *Mismatch. Standard is no sign.
func agreed(signs ...chess.Variant) (variant chess.Variant, _ error) {
	for _, sign := range signs {
		if variant == chess.Standard {
			variant = sign
		} else if sign != chess.Standard && sign != variant {
			return variant, &Mismatch{variant, sign}
		}
	}
	return variant, nil
}

// withVariant gives a PGN's tags the variant that was asked for, or that its FEN shows, unless they name it themselves.
func withVariant(header string, asked chess.Variant) (string, error) {
	var others strings.Builder
	var named, evident chess.Variant
	for _, t := range tag.FindAllStringSubmatch(header, -1) {
		if strings.EqualFold(t[1], "FEN") {
			evident = evidentIn(strings.TrimSpace(t[2]))
		}
		if !strings.EqualFold(t[1], "Variant") {
			others.WriteString(t[0])
			continue
		}
		g, err := firstGame(t[0] + " *")
		if err != nil {
			return "", err
		}
		named = g.Line.Start().Variant()
		if _, stated := chess.ParseVariant(t[2]); stated && named == chess.Standard && !asked.IsOrthodox() {
			return "", &Mismatch{asked, named}
		}
	}
	variant, err := agreed(asked, named, evident)
	if err != nil || variant == named {
		return header, err
	}
	return fmt.Sprintf("%s[Variant %q]\n", others.String(), variant.Title()), nil
}

// keepingPocket puts back the bracket that trimming took from the end of a FEN.
func keepingPocket(trimmed, whole string) string {
	if openPocket.MatchString(trimmed) && strings.Contains(whole, trimmed+"]") {
		return trimmed + "]"
	} else if strings.Contains(whole, trimmed+"[]") && strings.Contains(trimmed, "/") {
		return trimmed + "[]"
	}
	return trimmed
}

package pasted

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
)

const (
	rank     = `[\dpnbrqkPNBRQK][\dpnbrqkPNBRQK~]*`
	pockets  = `\[[A-Za-z-]*\]?`
	fieldGap = `[\s\p{Z}]+`
	blank    = `[-–—]`
)

var (
	// placement also matches pieces with a rank too few or a wrong letter, so that their writer is told.
	placement = regexp.MustCompile(rank + `(?:/\s?` + rank + `){7}\b~?(?:/\w+)*/?(?:` + pockets + `)?|\w+(?:/\w+){5,}`)
	// fields are those after the pieces, as far as they go.
	fields = regexp.MustCompile(`^` + fieldGap + `[wbWB]\b(?:` + fieldGap + `(?:[KQkqA-Ha-h]{1,4}\b|` + blank + `)(?:` + fieldGap + `(?:[a-h][36]\b|` + blank + `)` +
		`(?: +\d+\+\d+)?(?:[ \t\p{Z}]+\d+(?:` + fieldGap + `\d+)?)?(?: +\+\d+\+\d+)?)?)?`)
	soundPockets = regexp.MustCompile(`^\[(?:[pnbrqkPNBRQK-]+\]?|\])$`)
	rankShape    = regexp.MustCompile(`^` + rank + `$`)
	wrappedRank  = regexp.MustCompile(`/\s(\w{2,}|\d)`)
	startsMove   = regexp.MustCompile(`^(?:\.+|…) ?[\pL♔-♟]`)
	blackToMove  = regexp.MustCompile(`(?i)\bblack(?:'s (?:move|turn)| to (?:move|play|win|mate|draw)| (?:moves|plays|mates))\b|^\s*\d+ ?(?:\.\.|…)`)
)

// fenAmid returns where a text has its first FEN, or nil.
func fenAmid(text string) []int {
	for _, at := range placement.FindAllStringIndex(text, -1) {
		board, _, _ := strings.Cut(text[at[0]:at[1]], "[")
		if end := at[0] + len(board); !soundPockets.MatchString(text[end:at[1]]) && !fields.MatchString(text[at[1]:]) {
			at[1] = end // The bracket begins a note, or a forum's markup.
		}
		ranks := strings.FieldsFunc(board, func(r rune) bool { return r == '/' || r <= ' ' })
		sound := 0
		for _, r := range ranks {
			if rankShape.MatchString(r) {
				sound++
			}
		}
		if sound < len(ranks)-1 || !strings.ContainsAny(text[at[0]:at[1]], "pnbrqkPNBRQK") {
			continue
		}
		rest := fields.FindString(text[at[1]:])
		// The last number may be that of the first move, unless it completes the FEN on its line.
		if n := len(strings.Fields(checkCount.ReplaceAllString(rest, ""))); n > 3 && startsMove.MatchString(text[at[1]+len(rest):]) && (n == 4 || strings.Contains(rest, "\n")) {
			rest = strings.TrimRight(rest, "0123456789")
		}
		return []int{at[0], at[1] + len(rest)}
	}
	return nil
}

// Positions cuts a text before each line with a FEN but the first, as in a file of positions. A PGN stays whole.
func Positions(text string) (parts []string) {
	if tag.MatchString(text) {
		return []string{text}
	}
	start, end, begun := 0, 0, false
	for line := range strings.Lines(text) {
		if fenAmid(line) != nil {
			if begun {
				parts, start = append(parts, text[start:end]), end
			}
			begun = true
		}
		end += len(line)
	}
	return append(parts, text[start:])
}

// startOf reads a FEN as a PGN's is read. With the pieces alone, White is to move unless the talk or a check
// says otherwise, and a king and rook at home may castle.
func startOf(fen, talk string, asked chess.Variant) (chess.Position, error) {
	given := strings.Fields(wrappedRank.ReplaceAllString(fen, "/$1"))
	rules, err := agreed(asked, evidentIn(strings.Join(given, " ")))
	if err != nil {
		return chess.Position{}, err
	}
	if rules != chess.ThreeCheck && len(given) > 4 && strings.Contains(given[4], "+") {
		given = given[:4] // What follows is talk of a time control.
	}
	variant := ""
	if rules != chess.Standard || len(given) < 3 {
		variant = rules.String()
	}
	read := func(turn string) (chess.Position, error) {
		usual := []string{turn, "KQkq", "-"}
		whole := slices.Concat(given, usual[min(len(given)-1, len(usual)):])
		g, err := firstGame(fmt.Sprintf(`[Variant "%s"] [FEN "%s"]`, variant, strings.Join(whole, " ")))
		if bad, is := errors.AsType[*chess.FENError](err); is {
			return chess.Position{}, bad
		} else if err != nil {
			return chess.Position{}, err
		}
		return g.Line.Start(), nil
	}
	white, whiteErr := read("w")
	if black, err := read("b"); err == nil && (whiteErr != nil || blackToMove.MatchString(talk)) {
		return black, nil
	}
	return white, whiteErr
}

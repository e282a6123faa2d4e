// Package pasted finds the position and the moves in what somebody pasted. It fetches nothing.
package pasted

import (
	"regexp"
	"strings"

	"pawnpost/chess"
)

const wrapping = "\"'`“”„‘’«»<>[]()*|.,; \t\r\n\u00a0\u200b\ufeff"

var (
	fenTag = regexp.MustCompile(`(?i)\[\s*FEN\s*["“”']((?:[^"“”'\[\]]|\[[A-Za-z-]*\]?)*)`)
	// label is a word before a FEN, or the language of its code block.
	label = regexp.MustCompile(`(?i)^(?:fen|position|chess|te?xt|pgn)\b[*:=]*`)
	// underscores stand for spaces in links, and Discord may escape them.
	underscores = strings.NewReplacer(`\_`, " ", "_", " ", "%20", " ")
)

// FEN takes a FEN out of its quotes, code marks, PGN tag or link, and leaves it unchecked.
// The error is one of the refusals of a link.
func FEN(text string) (string, error) {
	if tag := fenTag.FindStringSubmatch(text); tag != nil {
		text = tag[1]
	} else if at := linkStart.FindStringIndex(text); at != nil {
		return fenInLink(text[at[0]:])
	}
	return unwrapped(label.ReplaceAllString(unwrapped(text), "")), nil
}

// Position reads a pasted FEN, in the variant that is asked for. If that is Standard, its link, a Variant tag,
// its pockets or its count of checks may say otherwise. The error is FEN's, a *Mismatch or a *chess.FENError.
func Position(text string, asked chess.Variant) (chess.Position, error) {
	fen, err := FEN(text)
	if err != nil {
		return chess.Position{}, err
	}
	variant, err := agreed(asked, namedIn(text), evidentIn(fen))
	if err != nil {
		return chess.Position{}, err
	}
	return chess.ParseFEN(fen, variant)
}

func unwrapped(text string) string {
	text = underscores.Replace(text)
	return keepingPocket(strings.Trim(text, wrapping), text)
}

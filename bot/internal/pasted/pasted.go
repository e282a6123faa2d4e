// Package pasted finds the position and the moves in what somebody pasted. It fetches nothing.
package pasted

import (
	"regexp"
	"strings"

	"pawnpost/chess"
)

const wrapping = "\"'`“”„‘’«»<>[]()*|.,; \t\r\n\u00a0\u200b\ufeff"

var (
	fenTag        = regexp.MustCompile(`(?i)\[\s*FEN\s*["“”']([^"“”'\]]*)`)
	namesChess960 = regexp.MustCompile(`(?i)(?:/analysis/|/editor/|\bvariant\W+)chess ?960\b`)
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

// Position reads a pasted FEN, as Chess960 if its link or a Variant tag says so.
// The error is FEN's, or a *chess.FENError.
func Position(text string, variant chess.Variant) (chess.Position, error) {
	fen, err := FEN(text)
	if err != nil {
		return chess.Position{}, err
	}
	if namesChess960.MatchString(unescaped(text)) {
		variant = chess.Chess960
	}
	return chess.ParseFEN(fen, variant)
}

func unwrapped(text string) string { return strings.Trim(underscores.Replace(text), wrapping) }

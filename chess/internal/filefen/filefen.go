// Package filefen reads the positions in files, whose writers often leave in castling
// rights and en passant squares that the pieces rule out.
package filefen

import (
	"strings"

	"pawnpost/chess"
)

const castling, enPassant = 2, 3

// Parse is chess.ParseFEN, but drops those rights. Castling rights that name a rook's
// file, and that standard chess does not allow, mean Chess960.
func Parse(fen string, variant chess.Variant) (chess.Position, error) {
	p, err := chess.ParseFEN(fen, variant)
	fields := strings.Fields(fen)
	if err == nil || len(fields) <= enPassant {
		return p, err
	}
	if strings.ContainsAny(fields[castling], "ABCDEFGHabcdefgh") {
		variant = chess.Chess960
	}
	allows := func(rights, square string) bool {
		_, err := chess.ParseFEN(strings.Join([]string{fields[0], fields[1], rights, square}, " "), variant)
		return err == nil
	}
	fields[castling] = strings.Map(func(right rune) rune {
		if strings.ContainsRune("KQkq", right) && !allows(string(right), "-") {
			return -1
		}
		return right
	}, fields[castling])
	if fields[castling] == "" {
		fields[castling] = "-"
	}
	if _, notSquare := chess.ParseSquare(fields[enPassant]); notSquare == nil && !allows("-", fields[enPassant]) {
		fields[enPassant] = "-"
	}
	return chess.ParseFEN(strings.Join(fields, " "), variant)
}

// Package filefen reads the positions in files, whose writers often leave in castling
// rights and en passant squares that the pieces rule out.
package filefen

import (
	"strings"

	"pawnpost/chess"
)

const castling, enPassant = 2, 3

// fileLetters name a castling rook by its file.
const fileLetters = "ABCDEFGHabcdefgh"

// Guess is Parse for a file that does not name its rules. They are Chess960's if the
// castling rights are not those of standard chess, and do not look left in by mistake.
func Guess(fen string) (chess.Position, error) {
	if p, err := chess.ParseFEN(fen, chess.Standard); err == nil {
		return p, nil
	}
	if fields := strings.Fields(fen); len(fields) > castling {
		p, err := chess.ParseFEN(fen, chess.Chess960)
		if strings.ContainsAny(fields[castling], fileLetters) || err == nil && shuffled(p) {
			return Parse(fen, chess.Chess960)
		}
	}
	return Parse(fen, chess.Standard)
}

// shuffled reports whether both home ranks are full, or else the kings and rooks that may castle
// fit one Chess960 start. One of them off its usual square has more likely just moved.
func shuffled(p chess.Position) bool {
	board, homes := p.Board(), chess.White.HomeRank().Bitboard()|chess.Black.HomeRank().Bitboard()
	if board.Occupied()&homes == homes {
		return true
	}
	var entitled chess.Bitboard
	for wing := chess.Kingside; wing <= chess.Queenside; wing++ {
		white, black := p.CastlingRook(chess.White, wing), p.CastlingRook(chess.Black, wing)
		if white != chess.NoSquare && black != chess.NoSquare && white.File() != black.File() {
			return false
		}
		for _, rook := range [...]chess.Square{white, black} {
			if rook != chess.NoSquare {
				entitled |= rook.Bitboard() | board.King(board.At(rook).Color).Bitboard()
			}
		}
	}
	white, black := board.King(chess.White), board.King(chess.Black)
	if entitled.Has(white) && entitled.Has(black) && white.File() != black.File() {
		return false
	}
	moved := 0
	for s := range entitled.Squares() {
		if board.At(s) != chess.Start().Board().At(s) {
			moved++
		}
	}
	return moved > 1
}

// Parse is chess.ParseFEN, but drops the rights that the pieces rule out in a variant.
func Parse(fen string, variant chess.Variant) (chess.Position, error) {
	p, err := chess.ParseFEN(fen, variant)
	fields := strings.Fields(fen)
	if err == nil || len(fields) <= enPassant {
		return p, err
	}
	allows := func(rights, square string) bool {
		_, err := chess.ParseFEN(strings.Join([]string{fields[0], fields[1], rights, square}, " "), variant)
		return err == nil
	}
	fields[castling] = strings.Map(func(right rune) rune {
		if strings.ContainsRune("KQkq"+fileLetters, right) && !allows(string(right), "-") {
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

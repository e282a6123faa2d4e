package chess

import (
	"strconv"
	"strings"
	"unicode"

	"pawnpost/chess/internal/cause"
)

const (
	maxFENLength = 256
	maxCounter   = 99999
)

// FENError says why a FEN is malformed or cannot be played from.
type FENError struct {
	// Cause is a clause in plain words, such as "Black has no king".
	Cause string
	err   error
}

// Unwrap returns the error whose text is Cause.
func (e *FENError) Unwrap() error { return e.err }

func (e *FENError) Error() string { return "invalid FEN: " + e.Cause }

// ParseFEN reads a position, or returns a *FENError. The counters may be missing,
// move number 0 reads as 1, and spacing is free. Castling rights may be written
// as in X-FEN or Shredder-FEN. An en passant square is kept only if that capture
// is legal. Crazyhouse's pockets stand in brackets after the board, or as a ninth rank. Three-check's
// count is the checks still needed, "3+2", or those given, "+0+1". Either may be missing.
func ParseFEN(fen string, variant Variant) (Position, error) {
	p, err := parseFEN(fen, variant)
	if err != nil {
		return Position{}, &FENError{err.Error(), err}
	}
	return p, nil
}

// ParseBoard reads the first field of a FEN, or returns a *FENError. It accepts
// any arrangement, with or without kings, and ignores further fields.
func ParseBoard(fen string) (Board, error) {
	var board Board
	fields, err := fenFields(fen)
	if err == nil {
		board, err = parsePlacement(fields[0])
	}
	if err != nil {
		return Board{}, &FENError{err.Error(), err}
	}
	return board, nil
}

func fenFields(fen string) ([]string, error) {
	if len(fen) > maxFENLength {
		return nil, cause.New("fen.too-long Count", "it is longer than %d bytes", maxFENLength)
	}
	var fields []string
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	for _, field := range strings.FieldsFunc(fen, isGap) {
		if len(fields) == 1 && (strings.HasSuffix(fields[0], "/") && strings.Count(fields[0], "/") < 8 || field[0] == '/') {
			fields[0] += field
		} else {
			fields = append(fields, field)
		}
	}
	if len(fields) == 0 {
		return nil, cause.New("fen.empty", "it is empty")
	}
	return fields, nil
}

func parseFEN(fen string, variant Variant) (p Position, err error) {
	fields, err := fenFields(fen)
	if err != nil {
		return p, err
	}
	p = Position{variant: variant, enPassant: NoSquare, moveNumber: 1}
	if fields, err = p.parsePieces(fields); err != nil {
		return p, err
	}
	if len(fields) < 4 {
		return p, [...]error{
			cause.New("fen.no-turn", "the side to move (w or b) is missing"),
			cause.New("fen.no-castling", "the castling field (such as KQkq, or -) is missing"),
			cause.New("fen.no-en-passant", "the en passant field (a square, or -) is missing"),
		}[len(fields)-1]
	}
	if len(fields) > 6 {
		return p, cause.New("fen.fields Count", "it has %d fields, and a FEN has at most 6", len(fields))
	}
	switch fields[1] {
	case "w", "W":
	case "b", "B":
		p.turn = Black
	default:
		return p, cause.New("fen.bad-turn Text", "the side to move is %s, not w or b", strconv.Quote(fields[1]))
	}
	if err = p.validate(); err != nil {
		return p, err
	}
	if err = p.parseCastling(fields[2]); err != nil {
		return p, err
	}
	if err = p.parseEnPassant(fields[3]); err != nil {
		return p, err
	}
	return p, p.parseCounters(fields[4:])
}

// parsePieces reads the board and whatever the variant adds to a FEN, and returns the fields of a standard one.
func (p *Position) parsePieces(fields []string) (_ []string, err error) {
	switch {
	case !p.variant.known():
		return nil, cause.New("fen.unknown-variant", "its variant is unknown")
	case p.variant == Crazyhouse:
		return fields, p.parseWithPockets(fields[0])
	}
	if p.board, err = parsePlacement(fields[0]); err == nil && p.variant == ThreeCheck {
		return p.takeChecks(fields)
	}
	return fields, err
}

func parsePlacement(field string) (Board, error) {
	var board Board
	rows := strings.Split(strings.TrimSuffix(field, "/"), "/")
	if len(rows) != 8 {
		return board, cause.New("fen.ranks Ranks", "the board needs 8 ranks with / between them, not %d", len(rows))
	}
	for i, row := range rows {
		rank, width := Rank(7-i), 0
		for _, symbol := range row {
			if '1' <= symbol && symbol <= '8' {
				width += int(symbol - '0')
				continue
			}
			piece := pieceOfSymbol(symbol)
			if piece.Role == NoRole {
				return board, cause.New("fen.bad-symbol Text Rank", "%s on rank %s is neither a piece letter nor a number from 1 to 8", strconv.QuoteRune(symbol), rank)
			}
			board = board.With(SquareAt(File(width), rank), piece)
			width++
		}
		if width != 8 {
			return board, cause.New("fen.squares Rank Squares", "rank %s needs 8 squares, not %d", rank, width)
		}
	}
	return board, nil
}

func pieceOfSymbol(symbol rune) Piece {
	switch {
	case 'A' <= symbol && symbol <= 'Z':
		return Piece{White, roleOfLetter(byte(symbol))}
	case 'a' <= symbol && symbol <= 'z':
		return Piece{Black, roleOfLetter(byte(unicode.ToUpper(symbol)))}
	default:
		return Piece{}
	}
}

// isBlank allows for the dashes that word processors put in a hyphen's place.
func isBlank(field string) bool { return field == "-" || field == "–" || field == "—" }

func (p *Position) parseCastling(field string) error {
	if isBlank(field) {
		return nil
	}
	for _, symbol := range field {
		side, letter := Black, symbol
		if 'A' <= symbol && symbol <= 'Z' {
			side, letter = White, unicode.ToLower(symbol)
		}
		king, rooks := p.board.King(side), p.board.Pieces(side, Rook)&side.HomeRank().Bitboard()
		rook := NoSquare
		switch {
		case letter == 'k':
			if onWing := rooks & wingOf(king, Kingside); onWing != 0 {
				rook = onWing.last()
			}
		case letter == 'q':
			rook = (rooks & wingOf(king, Queenside)).First()
		case 'a' <= letter && letter <= 'h':
			rook = (rooks & File(letter-'a').Bitboard()).First()
		default:
			return cause.New("fen.bad-castling Text", "%s in the castling field is not K, Q or a file's letter", strconv.QuoteRune(symbol))
		}
		if err := p.validateCastling(side, rook); err != nil {
			return cause.New("fen.impossible-castling Text Cause", "the castling field has %s, but %w", strconv.QuoteRune(symbol), err)
		}
		p.castling |= rook.bit()
	}
	return nil
}

func (p *Position) parseEnPassant(field string) error {
	if isBlank(field) {
		return nil
	}
	crossed, ok := squareNamed(strings.ToLower(field))
	if !ok {
		return cause.New("fen.bad-en-passant Text", "the en passant field is %s, not a square or -", strconv.Quote(field))
	}
	if err := p.validateDoubleStep(crossed); err != nil {
		return err
	}
	p.offerEnPassant(crossed)
	return nil
}

func (p *Position) parseCounters(fields []string) error {
	counters := [...]*int32{&p.quietPlies, &p.moveNumber}
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 31)
		if err != nil || n > maxCounter {
			return [...]error{
				cause.New("fen.bad-clock Text Most", "the halfmove clock is %s, not a number from 0 to %d", strconv.Quote(field), maxCounter),
				cause.New("fen.bad-move-number Text Most", "the move number is %s, not a number from 0 to %d", strconv.Quote(field), maxCounter),
			}[i]
		}
		*counters[i] = int32(n)
	}
	p.moveNumber = max(p.moveNumber, 1)
	return nil
}

package chess

import "pawnpost/chess/internal/cause"

// Position is all that decides which moves are legal, with the move counters.
// Positions can be compared with ==. The zero value is not a position: get one
// from [Start], [Variant.Start], [StartChess960] or [ParseFEN].
type Position struct {
	board Board
	// castling holds the rooks that may still castle.
	castling Bitboard
	// promoted and pockets are for Crazyhouse, and checks, those that each side has given, for Three-check.
	promoted Bitboard
	pockets  [2]Pocket
	checks   [2]uint8
	turn     Color
	variant  Variant
	// enPassant is NoSquare unless that capture is legal.
	enPassant  Square
	quietPlies int32
	moveNumber int32
}

// Board returns where the pieces stand.
func (p Position) Board() Board { return p.board }

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Variant returns the rules in force.
func (p Position) Variant() Variant { return p.variant }

// EnPassant returns the square on which a pawn can legally capture en passant,
// or NoSquare.
func (p Position) EnPassant() Square { return p.enPassant }

// QuietPlies returns the plies since the last capture or pawn move.
func (p Position) QuietPlies() int { return int(p.quietPlies) }

// MoveNumber returns the number of the move to be played, counting from 1.
func (p Position) MoveNumber() int { return int(p.moveNumber) }

// Checkers returns the pieces that give check.
func (p Position) Checkers() Bitboard { return p.checkers() }

// InCheck reports whether the side to move is in check.
func (p Position) InCheck() bool { return p.checkers() != 0 }

func (p *Position) king() Square {
	return (p.board.roles[King] & p.board.colors[p.turn&1]).First()
}

func (p *Position) checkers() Bitboard {
	switch king := p.king(); {
	case king == NoSquare || p.variant == Antichess:
		return 0
	case p.variant == Atomic:
		return p.board.atomicCheckers(king, p.turn.Other(), p.board.roles[NoRole])
	default:
		return p.board.attackers(king, p.turn.Other(), p.board.roles[NoRole])
	}
}

// Moved returns the role of the piece that a legal move moves or drops.
func (p Position) Moved(m Move) Role {
	if role := m.Drop(); role != NoRole || m == NoMove {
		return role
	}
	return p.board.roleAt(m.From())
}

// Captured returns the role that a legal move takes, or NoRole.
func (p Position) Captured(m Move) Role {
	switch {
	case m.IsEnPassant():
		return Pawn
	case m.IsCastling() || m == NoMove:
		return NoRole
	default:
		return p.board.roleAt(m.target())
	}
}

// Key identifies a position as the repetition rules see it. It can be a map key.
type Key struct {
	board     Board
	castling  Bitboard
	promoted  Bitboard
	pockets   [2]Pocket
	checks    [2]uint8
	turn      Color
	enPassant Square
	// rules is Standard for Chess960 too.
	rules Variant
}

// Key returns a value that is equal for two positions exactly when they have the
// same pieces, side to move, castling rights and legal en passant captures, and the same pockets,
// promoted pieces and checks given. Of two variants, only Standard and Chess960 share keys.
func (p Position) Key() Key {
	key := Key{board: p.board, castling: p.castling, turn: p.turn, enPassant: p.enPassant}
	if !p.variant.IsOrthodox() {
		key.promoted, key.pockets, key.checks, key.rules = p.promoted, p.pockets, p.checks, p.variant
	}
	return key
}

// Play returns the position after a move, or an error that wraps ErrIllegalMove.
func (p Position) Play(m Move) (Position, error) {
	if !p.isLegal(m) {
		return p, illegal(m.String())
	}
	p.apply(m)
	return p, nil
}

func illegal(move string) error {
	return cause.Under(ErrIllegalMove, "move.illegal Move", "illegal move %s", move)
}

// Pass returns the position with the other side to move, as a null move in
// analysis does. It fails in check, where the king could then be taken.
func (p Position) Pass() (Position, error) {
	if p.InCheck() {
		return p, cause.Under(ErrIllegalMove, "move.pass-in-check", "illegal move: a null move while in check")
	} else if p.won() != Undecided {
		return p, illegal(NoMove.String())
	}
	p.endTurn()
	return p, nil
}

// apply plays a legal move in place.
func (p *Position) apply(m Move) {
	if p.variant.IsOrthodox() {
		p.applyStandard(m)
	} else {
		p.applyVariant(m)
	}
}

func (p *Position) applyStandard(m Move) {
	b, us := &p.board, p.turn
	from, to := m.From(), m.target()
	role := b.roleAt(from)
	p.endTurn()
	p.castling &^= from.bit() | to.bit()
	if role == King {
		p.castling &^= us.HomeRank().Bitboard()
	}
	if m.IsCastling() {
		kingTo, rookTo := CastlingSquares(from, to)
		b.toggle(us, King, from.bit()^kingTo.bit())
		b.toggle(us, Rook, to.bit()^rookTo.bit())
		return
	}
	if b.roles[NoRole]&to.bit() != 0 {
		b.toggle(us.Other(), b.roleAt(to), to.bit())
		p.quietPlies = 0
	}
	b.toggle(us, role, from.bit()|to.bit())
	if role != Pawn {
		return
	}
	p.quietPlies = 0
	switch behind := to - us.forward(); {
	case m.IsEnPassant():
		b.toggle(us.Other(), Pawn, behind.bit())
	case m.Promotion() != NoRole:
		b.roles[Pawn] ^= to.bit()
		b.roles[m.Promotion()] ^= to.bit()
	case behind-us.forward() == from && p.enPassantCapturers(behind) != 0:
		p.enPassant = behind
	}
}

// endTurn stops the counters where a FEN's do, so that every position reads back.
func (p *Position) endTurn() {
	p.quietPlies = min(p.quietPlies+1, maxCounter)
	p.moveNumber = min(p.moveNumber+int32(p.turn), maxCounter)
	p.turn = p.turn.Other()
	p.enPassant = NoSquare
}

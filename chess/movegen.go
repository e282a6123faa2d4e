package chess

import "slices"

// moveBuffer holds the moves of any position. Standard chess has at most 218, and drops take that past 300.
type moveBuffer [512]Move

// moveCount is how much of a moveBuffer is filled.
type moveCount uint

func (out *moveBuffer) put(n moveCount, m Move) moveCount {
	out[n] = m
	return n + 1
}

// LegalMoves returns every legal move, in no promised order.
func (p Position) LegalMoves() []Move { return p.AppendLegalMoves(nil) }

// AppendLegalMoves appends every legal move to moves.
func (p Position) AppendLegalMoves(moves []Move) []Move {
	var buffer moveBuffer
	return append(moves, buffer[:p.generate(&buffer, everywhere, everywhere)]...)
}

// IsLegal reports whether the move can be played.
func (p Position) IsLegal(m Move) bool { return p.isLegal(m) }

func (p *Position) isLegal(m Move) bool {
	if m&kindBits == 0 && p.variant.IsOrthodox() {
		return p.reachers(m.From().bit(), m.target()) != 0 && p.staysSafe(m.From(), m.target())
	}
	var buffer moveBuffer
	return slices.Contains(buffer[:p.generate(&buffer, m.From().bit(), m.target().bit())], m)
}

func thirdRank(c Color) Bitboard { return firstRank << 16 << (24 * (c & 1)) }

func (p *Position) canMove() bool {
	var buffer moveBuffer
	return p.generate(&buffer, everywhere, everywhere) > 0
}

// standardMoves is generate by the rules of standard chess.
func (p *Position) standardMoves(out *moveBuffer, origins, targets Bitboard) (n moveCount) {
	b := &p.board
	ours, occupied := b.colors[p.turn&1], b.roles[NoRole]
	king := p.king() & 63
	checkers, pinned := p.checksAndPins(king)
	origins &= ours

	if origins&king.bit() != 0 {
		n = p.addKingMoves(out, king, targets, checkers != 0)
	}
	if checkers.several() {
		return n
	}
	if p.enPassant != NoSquare && targets&p.enPassant.bit() != 0 {
		n = p.addEnPassant(out, n, p.enPassantCapturers(p.enPassant)&origins)
	}
	targets &^= ours
	if checkers != 0 {
		targets &= checkers | between[king][checkers.First()&63]
	}

	free := origins &^ pinned
	if pawns := free & b.roles[Pawn]; pawns != 0 {
		n = p.addPawnMoves(out, n, pawns, targets)
	}
	for from := free & b.roles[Knight]; from != 0; from &= from - 1 {
		n = out.add(n, from.First(), knightAttacks[from.First()&63]&targets)
	}
	for from := free & (b.roles[Bishop] | b.roles[Queen]); from != 0; from &= from - 1 {
		n = out.add(n, from.First(), bishopAttacks(from.First(), occupied)&targets)
	}
	for from := free & (b.roles[Rook] | b.roles[Queen]); from != 0; from &= from - 1 {
		n = out.add(n, from.First(), rookAttacks(from.First(), occupied)&targets)
	}
	for rest := origins & pinned &^ b.roles[Knight]; rest != 0; rest &= rest - 1 {
		from := rest.First() & 63
		alongPin := targets & lineThrough[king][from]
		if role := b.roleAt(from); role == Pawn {
			n = p.addPawnMoves(out, n, from.bit(), alongPin)
		} else {
			n = out.add(n, from, Piece{Role: role}.Attacks(from, occupied)&alongPin)
		}
	}
	return n
}

// uncheckedMoves is standardMoves without castling, and with no regard for kings, of which there may be any number.
func (p *Position) uncheckedMoves(out *moveBuffer, origins, targets Bitboard) (n moveCount) {
	b := &p.board
	origins, targets = origins&b.colors[p.turn&1], targets&^b.colors[p.turn&1]
	pawns := origins & b.roles[Pawn]
	if n = p.addPawnMoves(out, 0, pawns, targets); targets.Has(p.enPassant) {
		n = p.addEnPassant(out, n, pawns)
	}
	for rest := origins &^ pawns; rest != 0; rest &= rest - 1 {
		from := rest.First()
		n = out.add(n, from, Piece{Role: b.roleAt(from)}.Attacks(from, b.roles[NoRole])&targets)
	}
	return n
}

func (p *Position) addEnPassant(out *moveBuffer, n moveCount, pawns Bitboard) moveCount {
	for from := pawns & pawnAttacks[p.turn.Other()&1][p.enPassant&63]; from != 0; from &= from - 1 {
		n = out.put(n, newMove(from.First(), p.enPassant)|enPassantKind)
	}
	return n
}

// checksAndPins returns the pieces that check the king, and the pieces of either
// side that stand alone between it and an enemy slider.
func (p *Position) checksAndPins(king Square) (checkers, pinned Bitboard) {
	b := &p.board
	king &= 63
	theirs := b.colors[p.turn.Other()&1]
	checkers = theirs & (pawnAttacks[p.turn&1][king]&b.roles[Pawn] | knightAttacks[king]&b.roles[Knight])
	sliders := theirs & b.slidersInLineWith(king)
	for ; sliders != 0; sliders &= sliders - 1 {
		slider := sliders.First()
		if screen := between[king][slider&63] & b.roles[NoRole]; screen == 0 {
			checkers |= slider.bit()
		} else if !screen.several() {
			pinned |= screen
		}
	}
	return checkers, pinned
}

func (p *Position) addKingMoves(out *moveBuffer, king Square, targets Bitboard, inCheck bool) (n moveCount) {
	b := &p.board
	ours := b.colors[p.turn&1]
	// The king cannot hide behind itself from a slider.
	occupied, theirs := b.roles[NoRole]&^king.bit(), b.colors[p.turn.Other()&1]
	pawns, step := theirs&b.roles[Pawn], p.turn.Other().forward()
	guarded := (pawns &^ fileA).stepped(step-1) | (pawns &^ fileH).stepped(step+1)
	knights, kings := theirs&b.roles[Knight], theirs&b.roles[King]
	diagonal, straight := theirs&(b.roles[Bishop]|b.roles[Queen]), theirs&(b.roles[Rook]|b.roles[Queen])
	// This is Board.attackers, with all that is the same for each square taken out of the loop.
	for to := kingAttacks[king&63] & targets &^ ours &^ guarded; to != 0; to &= to - 1 {
		if s := to.First() & 63; knightAttacks[s]&knights|kingAttacks[s]&kings|bishopAttacks(s, occupied)&diagonal|rookAttacks(s, occupied)&straight == 0 {
			n = out.put(n, newMove(king, to.First()))
		}
	}
	if inCheck {
		return n
	}
	for rook := p.castling & ours & targets; rook != 0; rook &= rook - 1 {
		if p.mayCastle(king, rook.First()) {
			n = out.put(n, newMove(king, rook.First())|castlingKind)
		}
	}
	return n
}

func (p *Position) addPawnMoves(out *moveBuffer, n moveCount, pawns, targets Bitboard) moveCount {
	forward := p.turn.forward()
	empty, prey := ^p.board.roles[NoRole], p.board.colors[p.turn.Other()&1]&targets
	single := pawns.stepped(forward) & empty
	double := (single & thirdRank(p.turn)).stepped(forward) & empty & targets
	single &= targets
	left := (pawns &^ fileA).stepped(forward-1) & prey
	right := (pawns &^ fileH).stepped(forward+1) & prey

	n = out.addSteps(n, single&^backRanks, forward)
	n = out.addSteps(n, double, 2*forward)
	n = out.addSteps(n, left&^backRanks, forward-1)
	n = out.addSteps(n, right&^backRanks, forward+1)
	if (single|left|right)&backRanks != 0 {
		n = out.addPromotions(n, single&backRanks, forward)
		n = out.addPromotions(n, left&backRanks, forward-1)
		n = out.addPromotions(n, right&backRanks, forward+1)
	}
	return n
}

// enPassantCapturers returns the pawns that can legally take on the square
// which an enemy pawn has just crossed.
func (p *Position) enPassantCapturers(crossed Square) (capturers Bitboard) {
	b, them := &p.board, p.turn.Other()
	victim := (crossed - p.turn.forward()).bit()
	pawns := pawnAttacks[them&1][crossed&63] & b.roles[Pawn] & b.colors[p.turn&1]
	for ; pawns != 0; pawns &= pawns - 1 {
		pawn := pawns.First().bit()
		occupied := b.roles[NoRole]&^pawn&^victim | crossed.bit()
		if b.attackers(p.king(), them, occupied)&^victim == 0 {
			capturers |= pawn
		}
	}
	return capturers
}

func (out *moveBuffer) add(n moveCount, from Square, targets Bitboard) moveCount {
	for ; targets != 0; targets &= targets - 1 {
		n = out.put(n, newMove(from, targets.First()))
	}
	return n
}

func (out *moveBuffer) addSteps(n moveCount, targets Bitboard, step Square) moveCount {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		n = out.put(n, newMove(to-step, to))
	}
	return n
}

func (out *moveBuffer) addPromotions(n moveCount, targets Bitboard, step Square) moveCount {
	for ; targets != 0; targets &= targets - 1 {
		to := targets.First()
		for role := Queen; role >= Knight; role-- {
			n = out.put(n, newMove(to-step, to)|Move(role)<<kindShift)
		}
	}
	return n
}

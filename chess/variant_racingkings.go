package chess

import "pawnpost/chess/internal/cause"

// FinishLine is the eighth rank, to which both kings race in Racing Kings.
const FinishLine = firstRank << 56

var racingKings = rules{
	name: "racingkings", title: "Racing Kings",
	start:  "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
	canWin: alwaysCanWin,
	won:    func(p Position) Result { return p.raceResult() },
	validate: func(p Position) error {
		b := &p.board
		if pawns := b.roles[Pawn]; pawns != 0 {
			return cause.New("fen.racing-pawn Square", "a pawn stands on %s, and Racing Kings has none", pawns.First())
		} else if err := p.validatePieces(); err != nil {
			return err
		}
		switch checkers := p.checkers(); {
		case checkers != 0:
			return cause.New("fen.racing-check Side Square", "%s is in check from %s, and Racing Kings allows no check", p.turn, checkers.First())
		case p.turn == Black && b.Pieces(Black, King)&FinishLine != 0:
			return alreadyWon(Black)
		default:
			return nil
		}
	},
}

// raceResult lets Black answer White's arrival, if Black can arrive too.
func (p *Position) raceResult() Result {
	arrived := p.board.roles[King] & FinishLine
	switch {
	case arrived == 0:
		return Undecided
	case arrived.several():
		return Draw
	case arrived&p.board.Side(Black) != 0:
		return BlackWins
	}
	var buffer moveBuffer
	if p.turn == Black && p.movesWithoutCheck(&buffer, p.board.roles[King], FinishLine) > 0 {
		return Undecided
	}
	return WhiteWins
}

func (p *Position) racingMoves(out *moveBuffer, origins, targets Bitboard) moveCount {
	if p.raceResult() != Undecided {
		return 0
	}
	return p.movesWithoutCheck(out, origins, targets)
}

func (p *Position) movesWithoutCheck(out *moveBuffer, origins, targets Bitboard) (n moveCount) {
	b := &p.board
	theirKing := b.King(p.turn.Other()) & 63
	for _, m := range out[:p.standardMoves(out, origins, targets)] {
		from, to := m.From(), m.target()
		occupied := b.roles[NoRole]&^from.bit() | to.bit()
		direct := Piece{Role: b.roleAt(from)}.Attacks(theirKing, occupied) & to.bit()
		if direct|b.officersAttacking(theirKing, b.Side(p.turn)&^from.bit(), occupied) == 0 {
			n = out.put(n, m)
		}
	}
	return n
}

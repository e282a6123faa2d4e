package miner

import (
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/material"
)

var motifs = [...]struct {
	theme puzzle.Theme
	shows func(solution) bool
}{
	{"advancedPawn", onAnyTurn(func(t turn) bool { return t.role() == chess.Pawn && t.To().Advance(t.before.Turn()) >= 6 })},
	{"attraction", solution.attracts},
	{"backRankMate", solution.matesOnBackRank},
	{"castling", onAnyTurn(turn.IsCastling)},
	{"discoveredAttack", solution.discovers},
	{"doubleCheck", onAnyTurn(func(t turn) bool { return t.after.Checkers().Count() > 1 })},
	{"enPassant", onAnyTurn(turn.IsEnPassant)},
	{"fork", func(s solution) bool { return s[:len(s)-1].has(turn.forks) }},
	{"hangingPiece", solution.takesHangingPiece},
	{"pin", func(s solution) bool { return len(s) > 1 && s.has(turn.usesPin) }},
	{"promotion", onAnyTurn(func(t turn) bool { return t.Promotion() != chess.NoRole })},
	{"quietMove", func(s solution) bool { return s[:len(s)-1].has(turn.isQuiet) }},
	{"sacrifice", solution.sacrifices},
	{"skewer", solution.skewers},
	{"smotheredMate", solution.smothers},
	{"underPromotion", onAnyTurn(func(t turn) bool { return t.Promotion() != chess.NoRole && t.Promotion() != chess.Queen })},
}

func onAnyTurn(test func(turn) bool) func(solution) bool {
	return func(s solution) bool { return s.has(test) }
}

// targets returns the enemy pieces that the moved piece attacks.
func (p ply) targets() chess.Bitboard {
	board := p.after.Board()
	return board.At(p.To()).Attacks(p.To(), board.Occupied()) & board.Side(p.after.Turn())
}

// forks: a safe piece attacks two that are worth more than itself or are undefended.
func (t turn) forks() bool {
	board, enemy := t.after.Board(), t.after.Turn()
	if t.role() == chess.King || material.Takings(board, t.To(), enemy) > 0 {
		return false
	}
	prongs := 0
	for s := range (t.targets() &^ both(board, chess.Pawn)).Squares() {
		if material.Worth(board.At(s).Role) > material.Worth(t.role()) || board.Attackers(s, enemy) == 0 && !board.Attackers(t.To(), enemy).Has(s) {
			prongs++
		}
	}
	return prongs > 1
}

// usesPin: a piece that shields its king cannot take what it attacks, or cannot run.
func (t turn) usesPin() bool {
	board, solver, enemy := t.after.Board(), t.before.Turn(), t.after.Turn()
	king := board.King(enemy)
	for pinner := range (board.Side(solver) & officers(board)).Squares() {
		ray := chess.Between(pinner, king)
		shield := ray & board.Occupied()
		if shield.Count() != 1 || shield&board.Side(enemy) == 0 || !board.At(pinner).Attacks(pinner, 0).Has(king) {
			continue
		}
		pinned := board.At(shield.First())
		reach := pinned.Attacks(shield.First(), board.Occupied())
		if t.To() != pinner && reach.Has(t.To()) && (material.Worth(t.role()) > material.Worth(pinned.Role) || board.Attackers(t.To(), solver) == 0) {
			return true
		}
		if t.targets()&shield != 0 && pinned.Role != chess.Pawn && material.Takings(board, shield.First(), solver) > 0 {
			return true
		}
	}
	return false
}

// isQuiet: a piece moves without check, capture or attack, and is not forced to.
func (t turn) isQuiet() bool {
	pushes := t.role() == chess.Pawn && t.To().Advance(t.before.Turn()) >= 5
	return !t.before.InCheck() && !t.after.InCheck() && t.taken() == chess.NoRole &&
		t.targets() == 0 && t.role() != chess.King && !pushes
}

// skewers: the greater piece steps off a line, and the one behind it falls.
func (s solution) skewers() bool {
	return s[1:].has(func(t turn) bool {
		return t.taken() > chess.Pawn && t.To() != t.prompt.To() && chess.Between(t.From(), t.To()).Has(t.prompt.From()) &&
			material.Worth(t.prompt.role()) > material.Worth(t.taken()) && material.Exchange(t.before, t.Move) > 0 && !isMate(t.after)
	})
}

// discovers: a move opens a line, for a check or for the capture that follows. A double
// check has a theme of its own.
func (s solution) discovers() bool {
	for i, t := range s {
		if t.IsCastling() {
			continue
		}
		if checkers := t.after.Checkers(); checkers != 0 && !checkers.Has(t.To()) {
			return true
		}
		if i+1 < len(s) {
			next := s[i+1]
			if next.taken() != chess.NoRole && next.From() != t.To() && next.To() != next.prompt.To() &&
				chess.Between(next.From(), next.To()).Has(t.From()) {
				return true
			}
		}
	}
	return false
}

// attracts: the king takes an offered piece and is checked there, or the queen does and is won.
func (s solution) attracts() bool {
	for i, t := range s[1:] {
		lured := t.prompt
		if lured.To() != s[i].To() || !t.targets().Has(lured.To()) {
			continue
		}
		if lured.role() == chess.King || lured.role() >= chess.Rook && i+2 < len(s) && s[i+2].To() == lured.To() {
			return true
		}
	}
	return false
}

// takesHangingPiece: the first move takes an undefended piece, not in trade, and keeps it.
func (s solution) takesHangingPiece() bool {
	first := s[0]
	if first.taken() <= chess.Pawn || first.prompt.taken().Value() >= first.taken().Value() || isMate(first.after) {
		return false
	}
	return material.Takings(first.after.Board(), first.To(), first.after.Turn()) == 0 &&
		material.Lead(s[min(1, len(s)-1)].after, s.solver()) >= material.Lead(first.after, s.solver())
}

// sacrifices: the solver is still two pawns' worth down after a chance to take back.
func (s solution) sacrifices() bool {
	start := material.Lead(s[0].before, s.solver())
	return s[1:].has(func(t turn) bool { return material.Lead(t.after, s.solver()) <= start-2 }) &&
		!s[1:].has(func(t turn) bool { return t.prompt.Promotion() != chess.NoRole })
}

// matedKing returns the square of the mated king and those around it.
func (s solution) matedKing() (king chess.Square, around chess.Bitboard) {
	board := s.last().after.Board()
	king = board.King(s.solver().Other())
	return king, board.At(king).Attacks(king, 0)
}

// matesOnBackRank: the check comes along the home rank, and the king's own men alone wall it in.
func (s solution) matesOnBackRank() bool {
	end, home := s.last().after, s.solver().Other().HomeRank().Bitboard()
	king, around := s.matedKing()
	for wall := range (around &^ home).Squares() {
		if !end.Board().Side(end.Turn()).Has(wall) || end.Board().Attackers(wall, s.solver()) != 0 {
			return false
		}
	}
	return home.Has(king) && end.Checkers()&home != 0 && s.mates()
}

func (s solution) smothers() bool {
	end := s.last().after
	_, around := s.matedKing()
	return end.Checkers()&both(end.Board(), chess.Knight) != 0 && around&^end.Board().Side(end.Turn()) == 0 && s.mates()
}

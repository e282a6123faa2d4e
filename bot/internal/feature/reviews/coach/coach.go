// Package coach says what was wrong with a move, as far as the board and the engine's lines prove it,
// and makes puzzles of what a player missed. It has no wording.
package coach

import (
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/review"
)

// Motif is what a line achieves.
type Motif uint8

// The motifs.
const (
	// None means that nothing is proved.
	None Motif = iota
	// Mate is any forced win in a variant.
	Mate
	Stalemate
	// FreePiece takes a piece for nothing, and Capture comes out ahead in an exchange.
	FreePiece
	Capture
	// Recapture takes a piece that has just taken, for nothing more.
	Recapture
	Fork
	Pin
	Skewer
	Discovery
	Promotion
	// Material is any other gain of two pawns' worth or more.
	Material
)

// Tactic is a motif with its particulars.
type Tactic struct {
	Motif Motif
	// Moves is the length of a Mate, or zero if it is too far off to count.
	Moves int
	// Victim is the piece that is won, and Square is where.
	Victim chess.Role
	Square chess.Square
	// Price is the piece that makes a Capture, or the one that the victim of a Recapture had taken.
	Price chess.Role
}

// MateInOne is the plainest tactic.
var MateInOne = Tactic{Motif: Mate, Moves: 1}

func (t Tactic) takesAtOnce() bool {
	return t.Motif == FreePiece || t.Motif == Capture || t.Motif == Recapture
}

// Fault is what was wrong with a move: what it missed, and what it allowed. Either may be None.
type Fault struct{ Missed, Allowed Tactic }

const (
	// countedMate is the longest mate whose length a short search gets right.
	countedMate = 5
	// plainGain is the material, in pawns, that a person sees as a win.
	plainGain = 2
	// pawnsCost is the most that a score may fall for a lost pawn to be the reason.
	pawnsCost engine.Centipawns = 250
	// tacticsCost is the least that a score must fall to bear out a gain that takes several moves.
	tacticsCost engine.Centipawns = 150
	// queensCost is the least that a score must fall for a queen to have been missed.
	queensCost engine.Centipawns = 400
	// beyond is more than any advantage short of a mate.
	beyond engine.Centipawns = 100_000
)

// Explain returns the fault of one of a review's moves. That of a move with no verdict can only be a plain miss:
// a mate in one or a free queen, passed over by a player who wins anyway.
func Explain(r review.Review, m review.Move) Fault {
	if m.Given {
		return Fault{}
	}
	var previous ply
	if m.Ply > 1 {
		before := r.Moves[m.Ply-2]
		previous = ply{before.Position, before.Played}
	}
	var f Fault
	if m.Verdict != review.Fine {
		f = materialFault(previous, m)
	} else if m.Position.Captured(m.Best) == chess.Queen && fall(m) >= queensCost && !isMate(m.Before) && !isMate(m.After) {
		if missed := materialFault(previous, m).Missed; missed.Motif == FreePiece {
			f.Missed = missed
		}
	}
	if passesMate(m) {
		f.Missed = MateInOne
	} else if m.Verdict != review.Fine && m.MissedMate() {
		// A piece for the taking is plainer than the distant mate that follows from it.
		if mate := mateOf(m.Before); mate.Moves > 0 || !f.Missed.takesAtOnce() {
			f.Missed = mate
		}
	}
	if m.Verdict != review.Fine && m.AllowedMate() {
		f.Allowed = mateOf(m.After.Negate())
	} else if m.Verdict != review.Fine && m.Reply.Start().Outcome().Ending == chess.Stalemate {
		f.Allowed = Tactic{Motif: Stalemate}
	}
	return f
}

func isMate(s engine.Score) bool {
	_, forced := s.Mate()
	return forced
}

// passesMate looks at every legal move, and so only where the engine saw a mate.
func passesMate(m review.Move) (passed bool) {
	if isMate(m.Before) {
		_, passed = m.PassedMate()
	}
	return passed
}

func mateOf(s engine.Score) Tactic {
	if moves, _ := s.Mate(); moves <= countedMate {
		return Tactic{Motif: Mate, Moves: moves}
	}
	return Tactic{Motif: Mate}
}

func fall(m review.Move) engine.Centipawns {
	return m.Before.Centipawns(beyond) - m.After.Centipawns(beyond)
}

// countsMaterial reports whether pieces are won, lost and traded as in standard chess, with a king on each side.
func countsMaterial(v chess.Variant) bool {
	return v.IsOrthodox() || v == chess.KingOfTheHill || v == chess.ThreeCheck
}

// materialFault compares the material after the better line with that after the move and its punishment.
// What both lines win or lose is not the move's doing.
func materialFault(previous ply, m review.Move) (f Fault) {
	if !countsMaterial(m.Position.Variant()) {
		return f
	}
	played := ply{m.Position, m.Played}
	better, actual := gain(m.BestLine), played.spoils()-gain(m.Reply)
	if m.MissedMate() {
		better = max(ply{m.Position, m.Best}.nets(), 0) // What a mate gives up on the way is no loss.
	}
	if m.AllowedMate() {
		actual = played.spoils()
	}
	sameCapture := m.Played.To() == m.Best.To() && played.spoils() > 0
	if won := better - max(actual, played.nets(), 0); won >= plainGain && !sameCapture {
		// In a bad position, what the better line seems to win may be the opponent's sacrifice.
		if t := tacticOf(previous, m.BestLine, better); t.takesAtOnce() || m.Before.Centipawns(beyond) > 0 && fall(m) >= tacticsCost {
			f.Missed = t
		}
	}
	lost, t := min(better, 0)-actual, tacticOf(played, m.Reply, played.spoils()-actual)
	if t.Motif == Recapture && t.Victim.Value() <= t.Price.Value() {
		t = Tactic{Motif: Material} // The trade is fair, and the loss comes after it.
	}
	if t.Victim == chess.Pawn && lost >= 1 && fall(m) <= pawnsCost ||
		t.Victim != chess.Pawn && lost >= plainGain && (t.takesAtOnce() || fall(m) >= tacticsCost) {
		f.Allowed = t
	}
	return f
}

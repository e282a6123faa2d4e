package coach

import (
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/miner"
)

// tacticOf names how a line wins so much material, after the opponent's move that prompts it. A motif is
// named only if it accounts for the gain, to within a pawn or two.
func tacticOf(prompt ply, line chess.Line, won int) Tactic {
	plies := pliesOf(line)
	if len(plies) == 0 {
		return Tactic{}
	}
	explains := func(nets int) bool { return nets > 0 && nets >= won-plainGain && nets <= won+plainGain }
	first := plies[0]
	takes := first.taken() > chess.Pawn && first.nets() >= plainGain || first.taken() == chess.Pawn && first.nets() == 1 && won == 1
	if takes && explains(first.nets()) {
		return captureOf(prompt, first)
	}
	if len(plies) >= 3 && plies[2].taken() > chess.Pawn {
		if nets := first.spoils() - plies[1].spoils() + plies[2].nets(); nets >= plainGain && explains(nets) {
			if motif := motifOf(plies[:3]); motif != None {
				return Tactic{Motif: motif, Victim: plies[2].taken(), Square: plies[2].To()}
			}
		}
	}
	if takes && won > first.nets() {
		return captureOf(prompt, first)
	}
	for i := 0; i < len(plies); i += 2 {
		if plies[i].Promotion() == chess.Queen && plies[i].nets() == plies[i].spoils() {
			return Tactic{Motif: Promotion, Square: plies[i].To()}
		}
	}
	return Tactic{Motif: Material}
}

func captureOf(prompt, capture ply) Tactic {
	t := Tactic{Motif: FreePiece, Victim: capture.taken(), Square: capture.To()}
	switch {
	case capture.IsEnPassant():
		t.Square = chess.SquareAt(capture.To().File(), capture.From().Rank())
	case capture.nets() < capture.spoils():
		t.Motif, t.Price = Capture, capture.role()
	case prompt.taken() != chess.NoRole && prompt.To() == capture.To():
		t.Motif, t.Price = Recapture, prompt.taken()
	}
	return t
}

// motifOf names the trick by which a move, whatever the answer, prepares the capture that follows.
func motifOf(plies []ply) Motif {
	first, answer, capture := plies[0], plies[1], plies[2]
	shown := miner.Classify(puzzle.Puzzle{Before: first.before, Solution: []chess.Move{first.Move, answer.Move, capture.Move}})
	board, attacker := first.after().Board(), first.before.Turn()
	attackers := board.Attackers(capture.To(), attacker)
	samePiece, stoodStill := capture.From() == first.To(), answer.To() != capture.To()
	traded := answer.To() == first.To() && first.taken().Value() >= first.role().Value()
	switch uncovered := first.after().Checkers() &^ first.To().Bitboard(); {
	case !stoodStill || first.IsCastling() || traded:
		return None
	case samePiece && attackers.Has(first.To()) && shown.Has("fork"):
		return Fork
	case samePiece && shown.Has("skewer"):
		return Skewer
	case samePiece && uncovered != 0, !samePiece && attackers.Has(capture.From()) && chess.Between(capture.From(), capture.To()).Has(first.From()):
		return Discovery
	case attackers.Has(first.To()) && isPinned(board, capture.To()):
		return Pin
	}
	return None
}

// isPinned reports whether the piece on a square alone shields its king from another.
func isPinned(b chess.Board, s chess.Square) bool {
	side := b.At(s).Color
	return b.With(s, chess.Piece{}).Attackers(b.King(side), side.Other()) != b.Attackers(b.King(side), side.Other())
}

package miner

import "pawnpost/chess"

// after plays a move that is known to be legal.
func after(p chess.Position, m chess.Move) chess.Position {
	next, _ := p.Play(m)
	return next
}

func isMate(p chess.Position) bool { return p.InCheck() && p.Outcome().Ending == chess.Checkmate }

// officers returns the queens, rooks, bishops and knights of both sides.
func officers(b chess.Board) chess.Bitboard {
	return b.Occupied() &^ both(b, chess.Pawn) &^ both(b, chess.King)
}

func both(b chess.Board, role chess.Role) chess.Bitboard {
	return b.Pieces(chess.White, role) | b.Pieces(chess.Black, role)
}

package typed_test

import (
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

func TestRefusals(t *testing.T) {
	const (
		lonePawn      = "4k3/8/8/8/4P3/8/8/4K3 w - - 0 1"
		pawnsMeet     = "4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1"
		enPassantRule = " That is allowed only right after an enemy pawn moves two squares and lands beside yours."
		rightLost     = " any more. That takes a king and a rook that have never moved."
	)
	for _, c := range []struct {
		fen, text string
		kind      typed.ReasonKind
		want      string
	}{
		{start, "@everyone", typed.Unreadable, `I couldn't read that as a move. Try e4, Nf3, g1f3, O-O or "knight to f3".`},
		{lonePawn, "Qd4", typed.NoSuchPiece, "You have no queen left."},
		{lonePawn, "Bxc4", typed.NoSuchPiece, "You have no bishop left."},
		{lonePawn, "d4", typed.NoSuchPiece, "You have no pawn on the d-file."},
		{start, "N3e4", typed.NoSuchPiece, "You have no knight on rank 3."},
		{start, "e3e4", typed.EmptySquare, "There is no piece on e3."},
		{start, "e7e5", typed.OpponentsPiece, "The pawn on e7 is Black's. You are playing White."},
		{start, "Bg1f3", typed.WrongPiece, "The piece on g1 is a knight, not a bishop."},
		{lonePawn, "pawn takes queen", typed.NoSuchVictim, "Your opponent has no queen to take."},

		{lonePawn, "e4", typed.AlreadyThere, "Your pawn is already on e4."},
		{start, "Ng3", typed.WrongWay, "Your knight on g1 can't reach g3. A knight moves in an L: two squares one way, then one to the side."},
		{start, "be5", typed.WrongWay, "Your bishop on c1 can't reach e5. A bishop moves along one diagonal at a time."},
		{pawnOrBishop, "Bf2", typed.WrongWay, "Your bishop on f1 can't reach f2. A bishop moves diagonally, so it stays on squares of one colour."},
		{castles, "Rb2", typed.WrongWay, "Your rook on a1 can't reach b2. A rook moves in a straight line: up, down or sideways."},
		{start, "Qe3", typed.WrongWay, "Your queen on d1 can't reach e3. A queen moves in a straight line: up, down, sideways or diagonally."},
		{castles, "Ke3", typed.WrongWay, "Your king on e1 can't reach e3. A king moves one square in any direction."},
		{lonePawn, "e4d4", typed.WrongWay, "Your pawn on e4 can't reach d4. A pawn moves straight ahead, and takes one square diagonally forward."},
		{start, "bc4", typed.Blocked, "Your bishop on f1 can't reach c4: your pawn on e2 is in the way."},
		{"4k3/8/8/8/8/4n3/4P3/4K3 w - - 0 1", "e4", typed.Blocked, "Your pawn on e2 can't reach e4: the knight on e3 is in the way."},
		{start, "Nd2", typed.OwnPiece, "Your knight on b1 can't go to d2: your own pawn is there."},

		{"4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1", "Ne4", typed.Pinned, "Your knight on c3 is pinned by the bishop on b4. That move would leave your king in check."},
		{"4k3/8/8/8/1b6/8/P7/4K3 w - - 0 1", "a3", typed.InCheck, "Your king is in check from the bishop on b4. Move your king, take that piece or block the check."},
		{"4k3/8/8/8/8/5n2/P7/4K3 w - - 0 1", "a3", typed.InCheck, "Your king is in check from the knight on f3. Move your king or take that piece."},
		{"4k3/8/8/8/1b6/5n2/6P1/4K3 w - - 0 1", "gxf3", typed.DoubleCheck, "Your king is in check from both the knight on f3 and the bishop on b4. Only a king move gets out of a double check."},
		{"4k3/8/8/8/8/8/8/r3K3 w - - 0 1", "Kf1", typed.IntoCheck, "Your king can't go to f1: it would be in check from the rook on a1."},
		{"8/8/8/8/8/4k3/8/4K3 w - - 0 1", "Ke2", typed.KingsTouch, "Your king can't go to e2: it would be next to the other king on e3."},
		{"4k3/8/8/K2pP2r/8/8/8/8 w - d6 0 1", "exd6", typed.EnPassantExposes, "Taking en passant on d6 would leave your king in check from the rook on h5."},

		{"4k3/8/8/8/8/8/8/R3K2R w Q - 0 1", "e1g1", typed.CastlingRightLost, "You can't castle kingside" + rightLost},
		{"4k3/8/8/8/8/8/8/RN2K2R w Q - 0 1", "castle", typed.CastlingBlocked, "You can't castle queenside: your knight on b1 is in the way."},
		{"4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "O-O", typed.CastlingInCheck, "You can't castle kingside while your king is in check from the rook on e7."},
		{"4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "Kg1", typed.CastlingThroughCheck, "You can't castle kingside: your king would cross f1, which the rook on f8 attacks."},
		{"4k1r1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", typed.CastlingIntoCheck, "You can't castle kingside: your king would end on g1, in check from the rook on g8."},
		{"4k3/8/8/8/8/8/8/rRK5 w B - 0 1 960", "O-O-O", typed.CastlingIntoCheck, "You can't castle queenside: your king would end on c1, in check from the rook on a1."},
		{"4k3/8/8/8/8/8/8/RK1N4 w A - 0 1 960", "b1a1", typed.CastlingBlocked, "You can't castle queenside: your knight on d1 is in the way."},

		{lonePawn, "e3", typed.PawnBackwards, "Your pawn on e4 can't go back to e3. Pawns only move forward."},
		{start, "e5", typed.PawnTooFar, "Your pawn on e2 can't reach e5. A pawn moves one square, or two from its starting square."},
		{lonePawn, "e6", typed.PawnDoubleStep, "Your pawn on e4 can't reach e6. A pawn may move two squares only from its starting square."},
		{pawnsMeet, "pawn takes e5", typed.PawnBlocked, "Your pawn on e4 is blocked by the pawn on e5. Pawns take only diagonally."},
		{lonePawn, "exd5", typed.PawnNothingToTake, "Your pawn on e4 has nothing to take on d5. A pawn moves diagonally only when it takes."},
		{scandinavian, "d5", typed.PawnNotNamed, "No pawn can step straight to d5. To take with your pawn on e4, type exd5."},
		{"4k3/8/8/4Pp2/8/8/8/4K3 w - - 0 1", "ef", typed.EnPassantLapsed, "Your pawn on e5 can't take the pawn on f5 en passant now." + enPassantRule},
		{"4k3/8/8/8/3Pp3/8/8/4K3 b - - 0 1", "en passant", typed.EnPassantLapsed, "Your pawn on e4 can't take the pawn on d4 en passant now." + enPassantRule},
		{passing, "exd5", typed.EnPassantLanding, "To take the pawn on d5 en passant, your pawn lands on d6. Type exd6."},
		{start, "en passant", typed.NoEnPassant, "You have no pawn that can take en passant." + enPassantRule},
		{promotes, "e8=K", typed.BadPromotion, "Your pawn can't become a king on e8. Choose a queen, rook, bishop or knight."},
		{promotes, "e8 pawn", typed.BadPromotion, "Your pawn can't stay a pawn on e8. Choose a queen, rook, bishop or knight."},
		{lonePawn, "e5=Q", typed.EarlyPromotion, "Your pawn can't promote on e5. It has to reach rank 8 first."},
		{castles, "a1a8q", typed.OnlyPawnsPromote, "Your rook on a1 can't promote. Only pawns do."},
		{castles, "Ra8=Q", typed.OnlyPawnsPromote, "Your rook on a1 can't promote. Only pawns do."},
	} {
		r := typed.Read(position(t, c.fen), c.text, typed.Options{Explicit: true})
		if r.Verdict != typed.Refuse || r.Reason.Kind != c.kind || r.Reason.String() != c.want {
			t.Errorf("%q in %s:\n got %s %s %q\nwant refuse %s %q", c.text, c.fen, r.Verdict, r.Reason.Kind, r.Reason, c.kind, c.want)
		}
	}
}

func TestReasonHoldsTheFactsForAnArrow(t *testing.T) {
	got := typed.Read(position(t, "4k3/8/8/8/1b6/2N5/8/4K3 w - - 0 1"), "Ne4", typed.Options{}).Reason
	want := typed.Reason{
		Kind:  typed.Pinned,
		Piece: chess.Piece{Color: chess.White, Role: chess.Knight}, From: chess.C3, To: chess.E4,
		Culprit:    typed.Placed{Piece: chess.Piece{Color: chess.Black, Role: chess.Bishop}, Square: chess.B4},
		Accomplice: typed.Placed{Square: chess.NoSquare},
		Threatened: chess.E1,
	}
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestExamplesUseTheMembersLetters(t *testing.T) {
	got := typed.Read(chess.Start(), "hallo", typed.Options{Explicit: true, Notation: typed.German}).Reason.String()
	if want := `I couldn't read that as a move. Try e4, Sf3, g1f3, O-O or "knight to f3".`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

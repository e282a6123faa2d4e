package typed

import (
	"cmp"
	"fmt"

	"pawnpost/chess"
)

// String returns the reason in one or two short sentences for a beginner, and ""
// for the zero Reason. It holds no markup and nothing of the typed text.
func (r Reason) String() string {
	return cmp.Or(r.amended(), r.aboutNames(), r.aboutPath(), r.aboutKing(), r.aboutCastling(), r.aboutPawn(), r.aboutVariant(), r.aboutDrop())
}

// String returns a name such as "bishop on b4".
func (p Placed) String() string { return fmt.Sprintf("%s on %s", p.Role, p.Square) }

func (r Reason) mover() Placed { return Placed{r.Piece, r.From} }

// culprit returns "the bishop on b4" or "your pawn on e2".
func (r Reason) culprit() string {
	if r.Culprit.Color == r.Piece.Color {
		return "your " + r.Culprit.String()
	}
	return "the " + r.Culprit.String()
}

func (r Reason) aboutNames() string {
	switch r.Kind {
	case Unreadable:
		return fmt.Sprintf(`I couldn't read that as a move. Try e4, %s, g1f3, O-O or "knight to f3".`, r.Notation.translate("Nf3"))
	case NoSuchPiece:
		return fmt.Sprintf("You have no %s %s.", r.Piece.Role, region(r.Searched))
	case EmptySquare:
		return fmt.Sprintf("There is no piece on %s.", r.From)
	case OpponentsPiece:
		return fmt.Sprintf("The %s is %s's. You are playing %s.", r.mover(), r.Piece.Color, r.Piece.Color.Other())
	case WrongPiece:
		return fmt.Sprintf("The piece on %s is a %s, not a %s.", r.Culprit.Square, r.Culprit.Role, r.Named)
	case NoSuchVictim:
		return fmt.Sprintf("Your opponent has no %s to take.", r.Named)
	default:
		return ""
	}
}

func region(squares chess.Bitboard) string {
	switch first := squares.First(); squares {
	case first.File().Bitboard():
		return fmt.Sprintf("on the %s-file", first.File())
	case first.Rank().Bitboard():
		return fmt.Sprintf("on rank %s", first.Rank())
	default:
		return "left"
	}
}

func (r Reason) aboutPath() string {
	switch r.Kind {
	case AlreadyThere:
		return fmt.Sprintf("Your %s is already on %s.", r.Piece.Role, r.To)
	case WrongWay:
		return fmt.Sprintf("Your %s can't reach %s. %s", r.mover(), r.To, r.howItMoves())
	case Blocked:
		return fmt.Sprintf("Your %s can't reach %s: %s is in the way.", r.mover(), r.To, r.culprit())
	case OwnPiece:
		return fmt.Sprintf("Your %s can't go to %s: your own %s is there.", r.mover(), r.To, r.Culprit.Role)
	default:
		return ""
	}
}

func (r Reason) howItMoves() string {
	switch r.Piece.Role {
	case chess.Pawn:
		return "A pawn moves straight ahead, and takes one square diagonally forward."
	case chess.Knight:
		return "A knight moves in an L: two squares one way, then one to the side."
	case chess.Bishop:
		if r.From.IsLight() != r.To.IsLight() {
			return "A bishop moves diagonally, so it stays on squares of one colour."
		}
		return "A bishop moves along one diagonal at a time."
	case chess.Rook:
		return "A rook moves in a straight line: up, down or sideways."
	case chess.Queen:
		return "A queen moves in a straight line: up, down, sideways or diagonally."
	default:
		return "A king moves one square in any direction."
	}
}

func (r Reason) aboutKing() string {
	switch r.Kind {
	case Pinned:
		return fmt.Sprintf("Your %s is pinned by %s. That move would leave your king in check.", r.mover(), r.culprit())
	case InCheck:
		ways := "Move your king, take that piece or block the check."
		if chess.Between(r.Culprit.Square, r.Threatened) == 0 {
			ways = "Move your king or take that piece."
		}
		return fmt.Sprintf("Your king is in check from %s. %s", r.culprit(), ways)
	case DoubleCheck:
		return fmt.Sprintf("Your king is in check from both %s and the %s. Only a king move gets out of a double check.", r.culprit(), r.Accomplice)
	case IntoCheck:
		return fmt.Sprintf("Your king can't go to %s: it would be in check from %s.", r.To, r.culprit())
	case KingsTouch:
		return fmt.Sprintf("Your king can't go to %s: it would be next to the other king on %s.", r.To, r.Culprit.Square)
	case EnPassantExposes:
		return fmt.Sprintf("Taking en passant on %s would leave your king in check from %s.", r.To, r.culprit())
	default:
		return ""
	}
}

func (r Reason) aboutCastling() string {
	var cause string
	switch r.Kind {
	case CastlingRightLost:
		cause = " any more. That takes a king and a rook that have never moved"
	case CastlingBlocked:
		cause = fmt.Sprintf(": %s is in the way", r.culprit())
	case CastlingInCheck:
		cause = " while your king is in check from " + r.culprit()
	case CastlingThroughCheck:
		cause = fmt.Sprintf(": your king would cross %s, which %s attacks", r.To, r.culprit())
	case CastlingIntoCheck:
		cause = fmt.Sprintf(": your king would end on %s, in check from %s", r.To, r.culprit())
	default:
		return ""
	}
	return fmt.Sprintf("You can't castle %s%s.", r.Wing, cause)
}

func (r Reason) aboutPawn() string {
	const enPassantRule = "That is allowed only right after an enemy pawn moves two squares and lands beside yours."
	switch r.Kind {
	case PawnBackwards:
		return fmt.Sprintf("Your %s can't go back to %s. Pawns only move forward.", r.mover(), r.To)
	case PawnTooFar:
		return fmt.Sprintf("Your %s can't reach %s. A pawn moves one square, or two from its starting square.", r.mover(), r.To)
	case PawnDoubleStep:
		return fmt.Sprintf("Your %s can't reach %s. A pawn may move two squares only from its starting square.", r.mover(), r.To)
	case PawnBlocked:
		return fmt.Sprintf("Your %s is blocked by %s. Pawns take only diagonally.", r.mover(), r.culprit())
	case PawnNothingToTake:
		return fmt.Sprintf("Your %s has nothing to take on %s. A pawn moves diagonally only when it takes.", r.mover(), r.To)
	case PawnNotNamed:
		return fmt.Sprintf("No pawn can step straight to %s. To take with your %s, type %sx%[1]s.", r.To, r.mover(), r.From.File())
	case EnPassantLapsed:
		return fmt.Sprintf("Your %s can't take %s en passant now. %s", r.mover(), r.culprit(), enPassantRule)
	case EnPassantLanding:
		return fmt.Sprintf("To take %s en passant, your pawn lands on %s. Type %sx%[2]s.", r.culprit(), r.To, r.From.File())
	case NoEnPassant:
		return "You have no pawn that can take en passant. " + enPassantRule
	case BadPromotion:
		verb := "become a king"
		if r.Named == chess.Pawn {
			verb = "stay a pawn"
		}
		return fmt.Sprintf("Your pawn can't %s on %s. Choose a queen, rook, bishop or knight.", verb, r.To)
	case EarlyPromotion:
		return fmt.Sprintf("Your pawn can't promote on %s. It has to reach rank %s first.", r.To, r.Piece.Color.Other().HomeRank())
	case OnlyPawnsPromote:
		return fmt.Sprintf("Your %s can't promote. Only pawns do.", r.mover())
	default:
		return ""
	}
}

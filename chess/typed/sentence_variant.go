package typed

import (
	"fmt"

	"pawnpost/chess"
)

func (r Reason) aboutVariant() string {
	switch r.Kind {
	case Decided:
		return "The game is over in that position, so no move can follow."
	case MustCapture:
		return fmt.Sprintf("You have to capture: your %s can take on %s.", r.Culprit.Role, r.Threatened)
	case BlowsUpOwnKing:
		return fmt.Sprintf("That would blow up your own king, which stands next to %s.", r.To)
	case KingCannotCapture:
		return fmt.Sprintf("Your king can't take on %s. In Atomic a king never captures, as it would blow itself up.", r.To)
	case BlastExposes:
		return fmt.Sprintf("The explosion on %s would leave your king in check from %s.", r.To, r.culprit())
	case GivesCheck:
		if r.Culprit.Square == r.From {
			return fmt.Sprintf("No move may give check in Racing Kings. From %s, your %s would attack the king on %s.", r.To, r.Piece.Role, r.Threatened)
		}
		return fmt.Sprintf("No move may give check in Racing Kings. That one would let %s attack the king on %s.", r.culprit(), r.Threatened)
	case NoCastling:
		if r.Variant == chess.Horde {
			return "The horde has no king, so it can't castle."
		}
		return "There is no castling in this variant."
	default:
		return ""
	}
}

func (r Reason) aboutDrop() string {
	switch r.Kind {
	case NoDrops:
		return "You can't drop pieces in this game, only in Crazyhouse. Move one that is on the board."
	case NotInPocket:
		if r.Piece.Role == chess.NoRole {
			return "Your pocket is empty. You can drop only what you have captured."
		}
		return fmt.Sprintf("You have no %s in your pocket. You can drop only what you have captured.", r.Piece.Role)
	case DropOnPiece:
		return fmt.Sprintf("You can't drop on %s: a %s is there. Choose an empty square.", r.To, r.Culprit.Role)
	case PawnDropRank:
		return fmt.Sprintf("You can't drop a pawn on %s. Pawns are never dropped on the first or last rank.", r.To)
	case DropInCheck:
		return fmt.Sprintf("A drop on %s doesn't stop the check from %s.", r.To, r.culprit())
	default:
		return ""
	}
}

// amended rewords the standard reasons that a variant would make untrue.
func (r Reason) amended() string {
	const atomicWays = "Get out of check, or blow up the other king."
	drops, atomic, horde := r.Variant == chess.Crazyhouse, r.Variant == chess.Atomic, isHorde(r.Variant, r.Piece.Color)
	tooFar := r.Kind == PawnTooFar || r.Kind == PawnDoubleStep
	switch {
	case r.Kind == Unreadable && drops:
		return fmt.Sprintf(`I couldn't read that as a move. Try e4, %s, "knight to f3" or "drop knight on f3".`, r.Notation.translate("Nf3"))
	case r.Kind == Unreadable && !hasCastling(r.Variant, chess.White):
		return fmt.Sprintf(`I couldn't read that as a move. Write it like %s, g1f3 or "knight to f3".`, r.Notation.translate("Nf3"))
	case r.Kind == NoSuchPiece && r.Searched == anywhere && (drops || horde):
		return fmt.Sprintf("You have no %s on the board.", r.Piece.Role)
	case r.Kind == InCheck && atomic:
		return fmt.Sprintf("Your king is in check from %s. %s", r.culprit(), atomicWays)
	case r.Kind == DoubleCheck && atomic:
		return fmt.Sprintf("Your king is in check from both %s and the %s. %s", r.culprit(), r.Accomplice, atomicWays)
	case r.Kind == CastlingRightLost && (drops || atomic):
		return fmt.Sprintf("You can't castle %s any more. That takes a king and a rook that have stood on their squares since the start.", r.Wing)
	case tooFar && horde:
		return fmt.Sprintf("Your %s can't reach %s. A pawn of the horde moves one square, or two from the first or second rank.", r.mover(), r.To)
	case tooFar && drops:
		return fmt.Sprintf("Your %s can't reach %s. A pawn moves one square, or two from the rank where your pawns start.", r.mover(), r.To)
	case r.Kind == NoEnPassant && r.Variant == chess.Horde:
		return "You have no pawn that can take en passant. That is allowed only right after an enemy pawn moves two squares from its second rank and lands beside yours."
	case r.Kind == BadPromotion && r.Variant == chess.Antichess:
		return fmt.Sprintf("Your pawn can't stay a pawn on %s. Choose a queen, rook, bishop, knight or king.", r.To)
	default:
		return ""
	}
}

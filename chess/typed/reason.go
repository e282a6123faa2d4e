package typed

import "pawnpost/chess"

// ReasonKind is the rule that a move breaks. Its value can be stored.
type ReasonKind string

// NoReason is the kind of the zero Reason.
const NoReason ReasonKind = ""

// The text names no move, or a piece that is not there.
const (
	Unreadable     ReasonKind = "unreadable"
	NoSuchPiece    ReasonKind = "no_such_piece"   // the player has no Piece within Searched
	EmptySquare    ReasonKind = "empty_square"    // nothing stands on From
	OpponentsPiece ReasonKind = "opponents_piece" // Piece is not the player's
	WrongPiece     ReasonKind = "wrong_piece"     // Culprit is not the Named role
	NoSuchVictim   ReasonKind = "no_such_victim"  // the opponent has no Named role
)

// The piece cannot get there.
const (
	AlreadyThere ReasonKind = "already_there"
	WrongWay     ReasonKind = "wrong_way" // Piece does not move like that
	Blocked      ReasonKind = "blocked"   // by Culprit
	OwnPiece     ReasonKind = "own_piece" // Culprit stands on To
)

// The king would not be safe from Culprit.
const (
	Pinned           ReasonKind = "pinned"
	InCheck          ReasonKind = "in_check"
	DoubleCheck      ReasonKind = "double_check" // from Culprit and Accomplice
	IntoCheck        ReasonKind = "into_check"
	KingsTouch       ReasonKind = "kings_touch"
	EnPassantExposes ReasonKind = "en_passant_exposes"
)

// Castling on Wing fails.
const (
	CastlingRightLost    ReasonKind = "castling_right_lost"
	CastlingBlocked      ReasonKind = "castling_blocked"
	CastlingInCheck      ReasonKind = "castling_in_check"
	CastlingThroughCheck ReasonKind = "castling_through_check" // Culprit attacks To, on the king's way
	CastlingIntoCheck    ReasonKind = "castling_into_check"
)

// A rule for pawns is broken.
const (
	PawnBackwards     ReasonKind = "pawn_backwards"
	PawnTooFar        ReasonKind = "pawn_too_far"
	PawnDoubleStep    ReasonKind = "pawn_double_step" // it has left its starting square
	PawnBlocked       ReasonKind = "pawn_blocked"     // Culprit stands ahead, and pawns take only diagonally
	PawnNothingToTake ReasonKind = "pawn_nothing_to_take"
	PawnNotNamed      ReasonKind = "pawn_not_named"     // a capture was written as a lone square
	EnPassantLapsed   ReasonKind = "en_passant_lapsed"  // Culprit did not just advance two squares
	EnPassantLanding  ReasonKind = "en_passant_landing" // the text aims at Culprit, but the pawn lands on To
	NoEnPassant       ReasonKind = "no_en_passant"
	BadPromotion      ReasonKind = "bad_promotion" // to the Named king or pawn
	EarlyPromotion    ReasonKind = "early_promotion"
	OnlyPawnsPromote  ReasonKind = "only_pawns_promote"
)

// A variant's own rule is broken.
const (
	Decided           ReasonKind = "decided"      // the variant's own ending has been reached
	MustCapture       ReasonKind = "must_capture" // the player's Culprit can take on Threatened
	BlowsUpOwnKing    ReasonKind = "blows_up_own_king"
	KingCannotCapture ReasonKind = "king_cannot_capture"
	BlastExposes      ReasonKind = "blast_exposes" // the king, to Culprit
	GivesCheck        ReasonKind = "gives_check"   // by Culprit, which may be the piece that moves
	NoCastling        ReasonKind = "no_castling"
)

// Piece cannot be dropped on To. From is NoSquare.
const (
	NoDrops      ReasonKind = "no_drops"
	NotInPocket  ReasonKind = "not_in_pocket" // with NoRole, the pocket is empty
	DropOnPiece  ReasonKind = "drop_on_piece" // Culprit stands on To
	PawnDropRank ReasonKind = "pawn_drop_rank"
	DropInCheck  ReasonKind = "drop_in_check" // from Culprit
)

// Placed is a piece on a square. Its Role is NoRole if there is none.
type Placed struct {
	chess.Piece
	Square chess.Square
}

// Reason is why a move cannot be played, with the facts needed to draw it. A
// square that plays no part in a reason is NoSquare.
type Reason struct {
	Kind ReasonKind
	// Piece is what would move from From to To: the king when castling.
	Piece    chess.Piece
	From, To chess.Square
	// Culprit is the piece that pins, checks, blocks or attacks.
	Culprit Placed
	// Accomplice is the second piece of a double check.
	Accomplice Placed
	// Threatened is the square of the king that is or would be in danger, or of a capture that has to be made.
	Threatened chess.Square
	// Named is the role that the text wrongly names.
	Named chess.Role
	// Searched is the file, rank or whole board that lacks the piece.
	Searched chess.Bitboard
	// Wing is the side of a refused castling.
	Wing chess.Wing
	// Notation is the piece letters for any move that the sentence suggests.
	Notation Notation
	// Variant is the rules by which the sentence is worded.
	Variant chess.Variant
}

// because returns a reason with no facts yet.
func because(kind ReasonKind) Reason {
	nobody := Placed{Square: chess.NoSquare}
	return Reason{
		Kind: kind, From: chess.NoSquare, To: chess.NoSquare, Threatened: chess.NoSquare,
		Culprit: nobody, Accomplice: nobody,
	}
}

func (r Reason) as(kind ReasonKind) Reason {
	r.Kind = kind
	return r
}

// blame returns the reason with the piece on a square as its culprit.
func (r Reason) blame(kind ReasonKind, b chess.Board, culprit chess.Square) Reason {
	r.Culprit = Placed{b.At(culprit), culprit}
	return r.as(kind)
}

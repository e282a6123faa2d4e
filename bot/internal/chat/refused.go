package chat

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
)

// Refused is the facts of a refused move, as a button carries them. It has nothing
// of what was typed.
type Refused struct {
	Reason typed.Reason
	// path leads from the game's position to the reason's: each move's place in sortedMoves.
	path []int
}

// reasonKinds numbers the kinds for buttons, which last: add only to its end.
var reasonKinds = [...]typed.ReasonKind{
	typed.Unreadable, typed.NoSuchPiece, typed.EmptySquare, typed.OpponentsPiece, typed.WrongPiece, typed.NoSuchVictim,
	typed.AlreadyThere, typed.WrongWay, typed.Blocked, typed.OwnPiece,
	typed.Pinned, typed.InCheck, typed.DoubleCheck, typed.IntoCheck, typed.KingsTouch, typed.EnPassantExposes,
	typed.CastlingRightLost, typed.CastlingBlocked, typed.CastlingInCheck, typed.CastlingThroughCheck, typed.CastlingIntoCheck,
	typed.PawnBackwards, typed.PawnTooFar, typed.PawnDoubleStep, typed.PawnBlocked, typed.PawnNothingToTake, typed.PawnNotNamed,
	typed.EnPassantLapsed, typed.EnPassantLanding, typed.NoEnPassant, typed.BadPromotion, typed.EarlyPromotion, typed.OnlyPawnsPromote,
	typed.Decided, typed.MustCapture, typed.BlowsUpOwnKing, typed.KingCannotCapture, typed.BlastExposes, typed.GivesCheck, typed.NoCastling,
	typed.NoDrops, typed.NotInPocket, typed.DropOnPiece, typed.PawnDropRank, typed.DropInCheck,
}

// regions numbers where a piece can be looked for: nowhere, anywhere, a file or a rank.
func regions() []chess.Bitboard {
	all := []chess.Bitboard{0, ^chess.Bitboard(0)}
	for i := range 8 {
		all = append(all, chess.File(i).Bitboard(), chess.Rank(i).Bitboard())
	}
	return all
}

func sortedMoves(p chess.Position) []chess.Move {
	moves := p.LegalMoves()
	slices.SortFunc(moves, func(a, b chess.Move) int { return strings.Compare(a.String(), b.String()) })
	return moves
}

// pack writes a reason that holds after some moves from a position, in 62 characters at most. Each move
// takes a byte. A position with drops can have more than 256, so the ninth bits follow a dot, if any is set.
func pack(r typed.Reason, p chess.Position, after []chess.Move) (packed string, fits bool) {
	kind := slices.Index(reasonKinds[:], r.Kind)
	data := []byte{
		byte(kind), byte(r.From), byte(r.To), byte(r.Culprit.Square), byte(r.Accomplice.Square), byte(r.Threatened),
		byte(r.Piece.Color), byte(r.Piece.Role), byte(r.Named), byte(r.Wing), byte(max(slices.Index(regions(), r.Searched), 0)),
	}
	var ninthBits uint64
	for i, m := range after {
		place := slices.Index(sortedMoves(p), m)
		data, ninthBits = append(data, byte(place)), ninthBits|uint64(place>>8&1)<<i
		p, _ = p.Play(m)
	}
	if packed = base64.RawURLEncoding.EncodeToString(data); ninthBits != 0 {
		packed += "." + strconv.FormatUint(ninthBits, 36)
	}
	return packed, kind >= 0 && len(after) <= game.MaxPlanPlies
}

// ParseRefused reads the detail of an AskWhy control.
func ParseRefused(detail string) (Refused, bool) {
	const square, role = byte(chess.NoSquare), byte(chess.King)
	most := []byte{byte(len(reasonKinds) - 1), square, square, square, square, square, byte(chess.Black), role, role, byte(chess.Queenside), byte(len(regions()) - 1)}
	detail, rest, _ := strings.Cut(detail, ".")
	data, err := base64.RawURLEncoding.DecodeString(detail)
	ninthBits, bitsErr := strconv.ParseUint(cmp.Or(rest, "0"), 36, 64)
	if err != nil || bitsErr != nil || len(data) < len(most) {
		return Refused{}, false
	}
	for i := range most {
		if data[i] > most[i] {
			return Refused{}, false
		}
	}
	var path []int
	for i, low := range data[len(most):] {
		path = append(path, int(ninthBits>>i&1)<<8|int(low))
	}
	return Refused{path: path, Reason: typed.Reason{
		Kind: reasonKinds[data[0]], From: chess.Square(data[1]), To: chess.Square(data[2]),
		Culprit: typed.Placed{Square: chess.Square(data[3])}, Accomplice: typed.Placed{Square: chess.Square(data[4])}, Threatened: chess.Square(data[5]),
		Piece: chess.Piece{Color: chess.Color(data[6]), Role: chess.Role(data[7])}, Named: chess.Role(data[8]),
		Wing: chess.Wing(data[9]), Searched: regions()[data[10]],
	}}, true
}

// In returns the reason and its position, given the game's.
func (r Refused) In(p chess.Position) (_ chess.Position, reason typed.Reason, fits bool) {
	for _, place := range r.path {
		moves := sortedMoves(p)
		if place >= len(moves) {
			return p, reason, false
		}
		p, _ = p.Play(moves[place])
	}
	reason = r.Reason
	reason.Variant = p.Variant()
	reason.Culprit.Piece, reason.Accomplice.Piece = p.Board().At(reason.Culprit.Square), p.Board().At(reason.Accomplice.Square)
	return p, reason, true
}

// AskWhy carries a Refused.
const AskWhy Verb = "why"

// Why returns the button that explains a reason, if there is one. The reason holds
// after some moves from the scene's position, as in a conditional line.
func (s Scene) Why(label string, r typed.Reason, after []chess.Move) []discord.Button {
	packed, fits := pack(r, s.Position(), after)
	if !fits {
		return nil
	}
	return []discord.Button{Button(label, discord.Plain, OnTurn(AskWhy, s.Game.Game, packed))}
}

package chess

import (
	"strings"

	"pawnpost/chess/internal/cause"
)

// SAN returns a move in standard algebraic notation, with its check or mate
// sign. A move has the mate sign too if either side wins by a variant's own ending after it, so in Antichess
// the loser's last move does. NoMove is "--", and a move that is not legal comes out in coordinates.
func (p Position) SAN(m Move) string {
	if m == NoMove {
		return "--"
	}
	if !p.isLegal(m) {
		return m.String()
	}
	text := p.unsignedSAN(m)
	switch p.apply(m); {
	case !p.variant.IsOrthodox() && (p.won() == WhiteWins || p.won() == BlackWins):
		return text + "#"
	case p.checkers() == 0:
		return text
	case p.canMove():
		return text + "+"
	default:
		return text + "#"
	}
}

func (p *Position) unsignedSAN(m Move) string {
	if m.Drop() != NoRole {
		return strings.TrimPrefix(m.String(), Pawn.Letter())
	}
	if m.IsCastling() {
		if m.target() > m.From() {
			return "O-O"
		}
		return "O-O-O"
	}
	text, captures := "", p.Captured(m) != NoRole
	if role := p.board.roleAt(m.From()); role != Pawn {
		text = role.Letter() + p.disambiguation(m, role)
	} else if captures {
		text = m.From().File().String()
	}
	if captures {
		text += "x"
	}
	text += m.To().String()
	if m.Promotion() != NoRole {
		text += "=" + m.Promotion().Letter()
	}
	return text
}

// disambiguation names as little of the origin as tells the move from its rivals.
func (p *Position) disambiguation(m Move, role Role) string {
	var buffer moveBuffer
	var rivals Bitboard
	from := m.From()
	for _, rival := range buffer[:p.generate(&buffer, p.board.roles[role]&^from.bit(), m.target().bit())] {
		rivals |= rival.From().bit()
	}
	switch {
	case rivals == 0:
		return ""
	case rivals&from.File().Bitboard() == 0:
		return from.File().String()
	case rivals&from.Rank().Bitboard() == 0:
		return from.Rank().String()
	default:
		return from.String()
	}
}

// ParseSAN returns the legal move written in algebraic notation. It allows what
// chess programs vary in: check and capture signs, a missing "=", needless
// disambiguation, long algebraic, and castling with zeros. The error wraps
// ErrMalformedMove, ErrIllegalMove or ErrAmbiguousMove.
func (p Position) ParseSAN(text string) (Move, error) {
	origins, targets, promotion, ok := p.sanPattern(text)
	if !ok {
		if drop, isDrop := dropWritten(strings.TrimRight(text, "+#")); isDrop {
			return p.legalDrop(drop, text)
		}
		return NoMove, malformed(text)
	}
	// Nearly always, one piece has a plain move there.
	if to := targets.First(); promotion == NoRole && to != p.enPassant && to != NoSquare && p.variant.IsOrthodox() {
		if from := p.reachers(origins, to); from != 0 && !from.several() && p.staysSafe(from.First(), to) {
			return newMove(from.First(), to), nil
		}
	}
	return p.onlyMatch(text, origins, targets, promotion)
}

func (p *Position) onlyMatch(text string, origins, targets Bitboard, promotion Role) (Move, error) {
	var buffer moveBuffer
	found := NoMove
	for _, m := range buffer[:p.generate(&buffer, origins, targets)] {
		if m.Promotion() != promotion {
			continue
		}
		if found != NoMove {
			return NoMove, cause.Under(ErrAmbiguousMove, "move.ambiguous Move First Second", "ambiguous move %s: %s or %s", text, p.SAN(found), p.SAN(m))
		}
		found = m
	}
	if found == NoMove {
		return NoMove, illegal(text)
	}
	return found, nil
}

// sanPattern turns the syntax into the squares between which the move must go.
func (p *Position) sanPattern(text string) (origins, targets Bitboard, promotion Role, ok bool) {
	for text != "" && (text[len(text)-1] == '+' || text[len(text)-1] == '#') {
		text = text[:len(text)-1]
	}
	switch text {
	case "O-O", "0-0":
		return p.board.roles[King], p.CastlingRook(p.turn, Kingside).Bitboard(), NoRole, true
	case "O-O-O", "0-0-0":
		return p.board.roles[King], p.CastlingRook(p.turn, Queenside).Bitboard(), NoRole, true
	}
	if last := len(text) - 1; last > 0 && !isRank(text[last]) {
		if promotion = pieceOfSymbol(rune(text[last])).Role; promotion == NoRole {
			return 0, 0, NoRole, false
		}
		text = strings.TrimSuffix(text[:last], "=")
	}
	split := max(len(text)-2, 0)
	to, ok := squareNamed(text[split:])
	if !ok {
		return 0, 0, NoRole, false
	}
	origins, ok = p.sanOrigins(text[:split], to)
	return origins, to.bit() &^ p.board.colors[p.turn&1], promotion, ok
}

// sanOrigins reads what stands before the target square.
func (p *Position) sanOrigins(text string, to Square) (origins Bitboard, ok bool) {
	if text == "x" || text == "-" || text == ":" {
		return 0, false // "xd5" names no piece, and must not pass for the push d5.
	}
	role := Pawn
	if text != "" && 'A' <= text[0] && text[0] <= 'Z' {
		role, text = roleOfLetter(text[0]), text[1:]
	}
	origins = p.board.roles[role] & p.board.colors[p.turn&1]
	if text != "" && isFile(text[0]) {
		origins, text = origins&File(text[0]-'a').Bitboard(), text[1:]
	} else if role == Pawn {
		origins &= to.File().Bitboard()
	}
	if text != "" && isRank(text[0]) {
		origins, text = origins&Rank(text[0]-'1').Bitboard(), text[1:]
	}
	return origins, role != NoRole && (text == "" || text == "x" || text == "-" || text == ":")
}

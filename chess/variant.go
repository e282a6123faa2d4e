package chess

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Variant is a set of rules.
type Variant uint8

// The variants. Chess960 differs from Standard only in where castling kings and rooks may start.
// The others follow the rules of lichess.org.
const (
	Standard Variant = iota
	Chess960
	KingOfTheHill
	ThreeCheck
	Crazyhouse
	Atomic
	Antichess
	Horde
	RacingKings
)

// rules are what a variant changes. A hook that is nil leaves that part as in standard chess.
// They take positions by value, which keeps those of standard games off the heap.
type rules struct {
	// name is the variant's String, title its Title, and aliases its other names, as ParseVariant simplifies them.
	name, title string
	aliases     []string
	// start is its first position as FEN, if that is not the usual one.
	start string
	// played amends the position that standard rules give after a move.
	played func(before Position, m Move, after Position) Position
	// won returns the result, if the variant's own goal has decided the game.
	won func(Position) Result
	// canWin reports whether a side has the pieces to.
	canWin func(Position, Color) bool
	// validate refuses arrangements that no game can reach.
	validate func(Position) error
}

// variants is written once, by init.
var variants [RacingKings + 1]rules

func init() {
	variants = [...]rules{
		Standard: {name: "standard", title: "Standard"}, Chess960: {name: "chess960", title: "Chess960"},
		KingOfTheHill: kingOfTheHill, ThreeCheck: threeCheck, Crazyhouse: crazyhouse, Atomic: atomic,
		Antichess: antichess, Horde: horde, RacingKings: racingKings,
	}
}

// generate writes the legal moves from any of origins to any of targets and returns their number. Castling's
// target is the rook, and a drop's origin is its target. This is no hook, as that would put every buffer on the heap.
func (p *Position) generate(out *moveBuffer, origins, targets Bitboard) moveCount {
	if p.variant.IsOrthodox() {
		return p.standardMoves(out, origins, targets)
	}
	return p.variantMoves(out, origins, targets)
}

func (p *Position) variantMoves(out *moveBuffer, origins, targets Bitboard) moveCount {
	switch p.variant {
	case Crazyhouse:
		return p.crazyhouseMoves(out, origins, targets)
	case Atomic:
		return p.atomicMoves(out, origins, targets)
	case Antichess:
		return p.antichessMoves(out, origins, targets)
	case Horde:
		return p.hordeMoves(out, origins, targets)
	case RacingKings:
		return p.racingMoves(out, origins, targets)
	default:
		if p.won() != Undecided {
			return 0
		}
		return p.standardMoves(out, origins, targets)
	}
}

// applyVariant is apply for a variant that is not orthodox.
func (p *Position) applyVariant(m Move) {
	if played := variants[p.variant].played; played == nil {
		p.applyStandard(m)
	} else {
		before := *p
		if m.Drop() == NoRole {
			p.applyStandard(m)
		}
		*p = played(before, m, *p)
	}
	// The variant has its own say on whether en passant is legal. No step from the first rank allows it.
	p.enPassant = NoSquare
	if from, to := m.From(), m.target(); from^to == 16 && p.board.roles[Pawn]&^backRanks&to.bit() != 0 && from.bit()&backRanks == 0 {
		p.offerEnPassant((from + to) / 2)
	}
}

// offerEnPassant keeps a square that a pawn has just crossed, if it can legally be taken there.
func (p *Position) offerEnPassant(crossed Square) {
	if pawns := pawnAttacks[p.turn.Other()&1][crossed&63] & p.board.Pieces(p.turn, Pawn); pawns != 0 {
		var buffer moveBuffer
		if p.enPassant = crossed; p.generate(&buffer, pawns, crossed.bit()) == 0 {
			p.enPassant = NoSquare
		}
	}
}

func (p *Position) won() Result {
	if won := variants[p.variant].won; won != nil {
		return won(*p)
	}
	return Undecided
}

// alwaysCanWin is canWin where a dead position is rare, or hard to tell.
func alwaysCanWin(Position, Color) bool { return true }

// hasMoreThanKing is canWin where any piece may do it.
func hasMoreThanKing(p Position, c Color) bool { return p.board.Side(c)&^p.board.roles[King] != 0 }

// Variants lists them all, Standard first.
func Variants() []Variant {
	all := make([]Variant, len(variants))
	for i := range all {
		all[i] = Variant(i)
	}
	return all
}

// ParseVariant reads a variant's name or title in any case, with or without spaces and hyphens.
func ParseVariant(text string) (_ Variant, known bool) {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
	for v, r := range variants {
		if plain == r.name || plain == r.name+"chess" || slices.Contains(r.aliases, plain) {
			return Variant(v), true
		}
	}
	return Standard, false
}

func (v Variant) known() bool { return int(v) < len(variants) }

// String returns a name of small letters and digits, such as "standard" or "kingofthehill".
func (v Variant) String() string {
	if !v.known() {
		return fmt.Sprintf("variant%d", uint8(v))
	}
	return variants[v].name
}

// Title returns the English name that PGN's Variant tag has, such as "King of the Hill".
func (v Variant) Title() string {
	if !v.known() {
		return v.String()
	}
	return variants[v].title
}

// IsOrthodox reports whether pieces move and games end as in standard chess, as they do in Chess960.
func (v Variant) IsOrthodox() bool { return v <= Chess960 }

// Start returns the position in which a variant's games begin. For Chess960 it is the usual arrangement.
// An unknown variant has none, and gives the zero Position.
func (v Variant) Start() Position {
	if !v.known() {
		return Position{}
	}
	p := Start()
	if p.variant = v; variants[v].start != "" {
		p, _ = ParseFEN(variants[v].start, v) // A test reads each.
	}
	return p
}

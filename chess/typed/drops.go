package typed

import (
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
)

// dropping reads "N@f3", "@e4", "drop a knight on f3", "knight from my pocket to f3", "N at f3" and "drop on f3".
// All but the first could be talk or a member's name, so they are read only in Crazyhouse.
func dropping(names []pieceName) step {
	who := piece(names, func(d *draft, name pieceName) { d.role, d.named = name.role, d.capital })
	verb, on := word("drop", "drops", "dropping"), optional(word("on", "onto", "at", "to", "@"))
	pocket := sequence(word("from"), optional(word("my", "the")), word("pocket", "hand", "reserve"))
	loose := either(
		sequence(word("@"), note(func(d *draft) { d.role = chess.Pawn })),
		sequence(verb, optional(word("a", "my", "the")), who, optional(pocket), on),
		sequence(who, either(verb, pocket), on),
		sequence(verb, on, note((*draft).spellOut)),
		sequence(either(sequence(who, word("at")), sequence(word("@"), who)), note((*draft).doubt)),
	)
	return sequence(
		either(sequence(who, word("@")), sequence(loose, onlyIn(chess.Crazyhouse))),
		square(target), note(func(d *draft) { d.drops = true }),
	)
}

// leaning is how much a text that can be a move on the board sounds like a drop.
type leaning uint8

const (
	toBoard  leaning = iota // "Nf3", "knight to f3"
	toEither                // "knight f3", "put my knight on f3", "*e4"
	toPocket                // "put a knight on f3", which is a drop unless a knight can go there
	toDrop                  // "N*f3"
)

var (
	starredWord   = regexp.MustCompile(`\S*[\pL♔-♟]\\?\*[a-hA-H][1-8]\S*`)
	dropStar      = regexp.MustCompile(`([\pL♔-♟])\\?\*([a-hA-H][1-8])`)
	puts          = regexp.MustCompile(`(?i)\b(put|place) `)
	putsAt        = regexp.MustCompile(`(?i)\b((?:put|place) .+) at ([a-h] ?[1-8]\W*)$`)
	nameAndSquare = regexp.MustCompile(`(?i)^([a-z]{4,} [a-h] ?[1-8]|[a-h] ?[1-8] [a-z]{4,})$`)
)

// leaningOf returns a text without the asterisk of a drop, and which way its signs and verbs lean.
func leaningOf(text string) (string, leaning) {
	switch {
	case dropStar.MatchString(text):
		return dropStar.ReplaceAllString(text, "$1$2"), toDrop
	case putsOne.MatchString(text):
		return text, toPocket
	case puts.MatchString(text):
		return text, toEither
	default:
		return text, toBoard
	}
}

// peelIn is peel, but where there are drops it takes "put a knight at f3" for "put a knight on f3".
func peelIn(v chess.Variant, text string) message {
	if v == chess.Crazyhouse && len(text) <= maxMoveBytes {
		text = putsAt.ReplaceAllString(text, "$1 on $2")
	}
	return peel(text)
}

// starSign stands for the asterisk of "N*f3" while emphasis is removed. Folding leaves none in a text.
const starSign = "＊"

// markStars replaces the asterisks that are no emphasis, as they have no partner in their word.
func markStars(text string) string {
	if !strings.Contains(text, "*") {
		return text
	}
	return starredWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.Count(word, "*")%2 == 0 {
			return word
		}
		return dropStar.ReplaceAllString(word, "${1}"+starSign+"${2}")
	})
}

// asDrops returns the drops that intents could stand for which name only a piece and a square.
func asDrops(intents []intent) (drops []intent) {
	for _, in := range intents {
		plain := !in.drops && !in.captures && !in.castles && !in.promotes && in.promotion == chess.NoRole && in.script <= foreignScript
		if plain && in.role != chess.NoRole && (in.from == anywhere || in.straight) && in.to.Count() == 1 {
			in.drops, in.from = true, anywhere
			drops = append(drops, in)
		}
	}
	return drops
}

// orDrop amends the reading of a move on the board where the same text could mean a drop.
// A text that leans to the board never drops a piece unasked, nor does one that leans to a drop move one.
func (m message) orDrop(p chess.Position, onBoard Reading, intents []intent, o Options) Reading {
	drops := asDrops(intents)
	if len(drops) == 0 || onBoard.Verdict == Ignore {
		return onBoard
	}
	drop := m.read(p, drops, o)
	canMove, canDrop := len(onBoard.moves()) > 0, len(drop.moves()) > 0
	switch {
	case drop.Verdict == Ignore:
		return onBoard
	case m.leans == toDrop && canMove && !canDrop:
		return Reading{Verdict: Ask, Choices: onBoard.moves(), Question: OtherReading, Reason: drop.Reason}
	case m.leans == toDrop, m.leans == toPocket && !canMove && drop.Reason.Kind != NotInPocket:
		return drop
	case canDrop && !canMove:
		return Reading{Verdict: Ask, Choices: drop.moves(), Question: OtherReading, Reason: onBoard.Reason}
	case canDrop && (m.leans != toBoard || onBoard.Question == Ambiguous):
		return Reading{Verdict: Ask, Choices: slices.Concat(onBoard.moves(), drop.moves()), Question: Ambiguous}
	default:
		return onBoard
	}
}

// whyNotDrop returns the first rule that a drop breaks. With NoRole, any piece in the pocket will do.
func whyNotDrop(p chess.Position, role chess.Role, to chess.Square) Reason {
	for held := chess.Queen; role == chess.NoRole && held >= chess.Pawn; held-- {
		if p.Pocket(p.Turn()).Count(held) > 0 {
			role = held
		}
	}
	r := because(NoReason)
	r.Piece, r.To = chess.Piece{Color: p.Turn(), Role: role}, to
	switch b := p.Board(); {
	case p.Variant() != chess.Crazyhouse:
		return r.as(NoDrops)
	case p.Pocket(p.Turn()).Count(role) == 0:
		return r.as(NotInPocket)
	case b.Occupied().Has(to):
		return r.blame(DropOnPiece, b, to)
	case role == chess.Pawn && backRanks.Has(to):
		return r.as(PawnDropRank)
	}
	r.Threatened = p.Board().King(p.Turn())
	if attackers := p.Board().With(to, r.Piece).Attackers(r.Threatened, p.Turn().Other()); attackers != 0 {
		return r.blame(DropInCheck, p.Board(), attackers.First())
	}
	return r
}

package reviews

import (
	"cmp"
	"fmt"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// sides says whose errors come first. Buttons carry its values.
type sides rune

const (
	// bothSides takes the errors as they were played.
	bothSides sides = 'b'
	// ownFirst begins with the member's, and oneFirst with those of someone else.
	ownFirst sides = 'm'
	oneFirst sides = 'o'
)

// order is the order of a review's errors, and how far the member has got. It is the Mode of the viewer's places.
type order struct {
	sides sides
	first chess.Color
	// ply is that of the error which the member last went to, or zero.
	ply int
}

// orderFor puts a member's own errors first, and the computer's last.
func orderFor(players [2]ids.Member, member ids.Member) order {
	if side := slices.Index(players[:], member); side >= 0 {
		return order{sides: ownFirst, first: chess.Color(side)}
	}
	if side := slices.Index(players[:], game.Computer); side >= 0 {
		return order{sides: oneFirst, first: chess.Color(side).Other()}
	}
	return order{sides: bothSides}
}

const modeFormat = "%c%1d%d"

func (o order) mode() string { return fmt.Sprintf(modeFormat, o.sides, uint8(o.first), o.ply) }

// parseOrder takes a mode that it cannot read for the plain order.
func parseOrder(mode string) (o order) {
	_, err := fmt.Sscanf(mode, modeFormat, &o.sides, &o.first, &o.ply)
	if err != nil || o.first > chess.Black || !slices.Contains([]sides{bothSides, ownFirst, oneFirst}, o.sides) {
		return order{sides: bothSides}
	}
	return o
}

// rank is a place in the order.
type rank struct {
	second bool
	ply    int
}

func (o order) putsSecond(s stop) bool { return o.sides != bothSides && s.side() != o.first }

func (o order) rank(s stop) rank { return rank{o.putsSecond(s), s.Ply} }

func (r rank) compare(other rank) int {
	switch {
	case r.second == other.second:
		return cmp.Compare(r.ply, other.ply)
	case r.second:
		return 1
	default:
		return -1
	}
}

package render

import (
	"strings"

	"pawnpost/chess"
)

// variantState is what a position has besides its board. The zero value is that of standard chess.
type variantState struct {
	rules    chess.Variant
	pockets  [2]chess.Pocket
	checks   [2]int
	promoted chess.Bitboard
}

func variantStateOf(p chess.Position) variantState {
	v := variantState{rules: p.Variant(), promoted: p.Promoted()}
	for _, side := range bothSides {
		v.pockets[side], v.checks[side] = p.Pocket(side), p.ChecksGiven(side)
	}
	return v
}

// countsMaterial is false where the usual values of the pieces say nothing of who is better.
func (v variantState) countsMaterial() bool {
	return v.rules.IsOrthodox() || v.rules == chess.KingOfTheHill || v.rules == chess.ThreeCheck
}

// exploded reports whether the last move captured in Atomic. No other move leaves its target empty.
func (d Diagram) exploded() bool {
	return d.variant.rules == chess.Atomic && d.LastMove != chess.NoMove && !d.Board.Occupied().Has(d.LastMove.To())
}

// pocketed are the roles that a pocket can hold, in the order in which it is shown, with their phrases.
var pocketed = [...]struct {
	role        chess.Role
	key, format string
}{
	{chess.Pawn, "pocket.pawns Count", "%d pawn(s)"},
	{chess.Knight, "pocket.knights Count", "%d knight(s)"},
	{chess.Bishop, "pocket.bishops Count", "%d bishop(s)"},
	{chess.Rook, "pocket.rooks Count", "%d rook(s)"},
	{chess.Queen, "pocket.queens Count", "%d queen(s)"},
}

func (d Diagram) describeVariant() (sentences []string) {
	switch v, w := d.variant, d.Wording; v.rules {
	case chess.KingOfTheHill:
		return []string{say(w, "board.hill Squares", "The hill: %s.", strings.Join(squareNames(chess.Hill), ", "))}
	case chess.RacingKings:
		return []string{say(w, "board.finish-line", "The finish line is rank 8.")}
	case chess.ThreeCheck:
		return []string{say(w, "board.checks White Black Most", "Checks given: White %d, Black %d, of %d.", v.checks[chess.White], v.checks[chess.Black], chess.ChecksToWin)}
	case chess.Crazyhouse:
		if v.promoted != 0 {
			sentences = append(sentences, say(w, "board.promoted Squares", "Promoted from pawns: %s.", strings.Join(squareNames(v.promoted), ", ")))
		}
		return append(sentences, d.describePocket(chess.White), d.describePocket(chess.Black))
	default:
		return nil
	}
}

func (d Diagram) describePocket(side chess.Color) string {
	var held []string
	for _, kind := range pocketed {
		if count := d.variant.pockets[side].Count(kind.role); count > 0 {
			held = append(held, say(d.Wording, kind.key, kind.format, count))
		}
	}
	if len(held) == 0 {
		return say(d.Wording, "pocket.none Side", "%v's pocket is empty.", side)
	}
	return say(d.Wording, "pocket.holds Side Pieces", "%v's pocket: %s.", side, strings.Join(held, ", "))
}

package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pawnpost/chess"
)

// ErrNoVariant means that the engine does not know the rules of the position's variant.
var ErrNoVariant = errors.New("the engine does not play this variant")

// crazyhousePlies is how much of a game of Crazyhouse an engine is told, to see repetitions. It is
// well short of 50 moves, after which an engine may see a draw that these rules do not have.
const crazyhousePlies = 60

// variants returns the engine's own name for each variant that it lists under UCI_Variant. Only a variant's exact
// name counts: "giveaway" and "suicide" are not quite Antichess. Orthodox chess falls back on the default.
func (o options) variants() map[chess.Variant]string {
	names := map[chess.Variant]string{}
	if !o.has(optionVariant) {
		return names
	}
	orthodox := o[optionVariant].value
	for _, name := range o[optionVariant].choices {
		switch plain := strings.ToLower(name); plain {
		case "chess", "standard":
			orthodox = name
		case "3check":
			names[chess.ThreeCheck] = name
		default:
			if v, _ := chess.ParseVariant(plain); v.String() == plain {
				names[v] = name
			}
		}
	}
	names[chess.Standard], names[chess.Chess960] = orthodox, orthodox
	return names
}

// Plays reports whether the engine says that it knows a variant.
func (u *UCI) Plays(v chess.Variant) bool {
	if v == chess.Chess960 {
		return u.options.has(optionChess960)
	}
	return v == chess.Standard || u.variants[v] != ""
}

// refusal returns why the engine must not be handed a game, or nil.
func (u *UCI) refusal(game chess.Line) error {
	switch start := game.Start(); {
	case start.Variant() == chess.Chess960 && !u.Plays(chess.Chess960):
		return ErrNoChess960
	case !u.Plays(start.Variant()):
		return fmt.Errorf("%w: %s", ErrNoVariant, start.Variant().Title())
	case !start.Variant().IsOrthodox() && castlesUnusually(start):
		return fmt.Errorf("%w: %s with castling as in Chess960", ErrNoVariant, start.Variant().Title())
	}
	return nil
}

func castlesUnusually(p chess.Position) bool {
	for color := chess.White; color <= chess.Black; color++ {
		for _, wing := range []chess.Wing{chess.Kingside, chess.Queenside} {
			rook := p.CastlingRook(color, wing)
			if rook != chess.NoSquare && (p.Board().King(color).File() != chess.E1.File() || !slices.Contains([]chess.File{0, 7}, rook.File())) {
				return true
			}
		}
	}
	return false
}

// engineFEN is the position's FEN, whose pockets and checks are in Fairy-Stockfish's own form.
// It counts no quiet plies in Crazyhouse, where they never draw.
func engineFEN(p chess.Position) string {
	if p.Variant() != chess.Crazyhouse {
		return p.FEN()
	}
	fields := strings.Fields(p.FEN())
	fields[len(fields)-2] = "0"
	return strings.Join(fields, " ")
}

// recounted takes the length of a forced win in Racing Kings from a line that plays it out to its end.
// Fairy-Stockfish gives the loser of a race one more move, even where that cannot matter.
func (v Variation) recounted(side chess.Color, end chess.Position) Variation {
	if _, forced := v.Score.Mate(); !forced || end.Variant() != chess.RacingKings {
		return v
	}
	if v.Score.Centipawns(1) < 0 && end.Outcome().Result == chess.WinFor(side.Other()) {
		v.Score = MateIn(-(len(v.Moves) + 1) / 2)
	}
	return v
}

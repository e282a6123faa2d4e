package record

import (
	"fmt"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

// VerifyGame compares a game's recorded outcome with what the rules make of its moves.
func VerifyGame(g game.Game) error {
	if g.Given < 0 || g.OwnPlies() < 0 {
		return fmt.Errorf("%d of its %d plies are recorded as given", g.Given, g.Line.Len())
	}
	for earlier := g.Line; earlier.Len() > 0; {
		earlier = earlier.Undo(1)
		if outcome := earlier.Outcome(); outcome.Over() {
			return fmt.Errorf("it goes on after %s at ply %d", outcome.Ending, earlier.Len())
		}
	}
	want, possible := ruling(g)
	switch {
	case !possible:
		return fmt.Errorf("it is recorded as %s, which its moves do not allow", describe(g.Outcome))
	case g.Outcome != want:
		return fmt.Errorf("it is recorded as %s, but the rules say %s", describe(g.Outcome), describe(want))
	default:
		return nil
	}
}

// ruling returns the outcome that an arbiter set, or that follows from the board or,
// where the board decides nothing, from the recorded ending.
func ruling(g game.Game) (outcome chess.Outcome, possible bool) {
	switch g.Outcome.Ending {
	case game.Ruled:
		return g.Outcome, g.Outcome.Result != chess.Undecided
	case game.Voided:
		return chess.Outcome{Ending: game.Voided}, true
	}
	if decided := g.Line.Outcome(); decided.Over() {
		return decided, true
	}
	ending := g.Outcome.Ending
	draw := chess.Outcome{Result: chess.Draw, Ending: ending}
	switch ending {
	case "", game.Aborted, game.Unstarted:
		return chess.Outcome{Ending: ending}, true
	case game.Resignation:
		return chess.Outcome{Result: chess.WinFor(g.EndedBy.Other()), Ending: ending}, true
	case game.Timeout:
		// Stored wins may have been scored by material alone, whatever moves were forced.
		winner := g.ToMove().Other()
		return chess.Outcome{Result: chess.WinFor(winner), Ending: ending}, g.Position().HasMatingMaterial(winner)
	case game.TimeoutWithoutMaterial:
		return draw, !g.Position().LosesOnTime()
	case game.Agreement, game.TimeoutWithOffer, game.TooLong:
		return draw, true
	case chess.ThreefoldRepetition, chess.FiftyMoves:
		claim, _ := g.Line.Claim()
		return draw, claim == ending
	default:
		return chess.Outcome{}, false
	}
}

func describe(o chess.Outcome) string {
	if o == (chess.Outcome{}) {
		return "in progress"
	}
	return fmt.Sprintf("%s by %q", o.Result, o.Ending)
}

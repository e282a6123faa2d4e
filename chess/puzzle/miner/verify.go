package miner

import (
	"context"
	"errors"
	"fmt"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
)

// ErrUnsound means that a search disagrees with a puzzle.
var ErrUnsound = errors.New("unsound puzzle")

// Verify searches each of the solver's moves afresh. It returns an error that wraps
// ErrUnsound unless each is the only one that wins, or is mate, and a mate takes just
// as many moves as the puzzle says.
func Verify(ctx context.Context, e engine.Engine, p puzzle.Puzzle, opts Options) error {
	s, ok := replay(p)
	if !ok {
		return fmt.Errorf("%w: its moves cannot be played", ErrUnsound)
	}
	for i, t := range s {
		if isMate(t.after) {
			break
		}
		best, rival, err := bestTwo(ctx, e, engine.Request{Line: chess.NewLine(t.before), Limits: engine.Limits{Nodes: opts.nodes()}, Fresh: true})
		if err != nil {
			return err
		}
		flaw := ""
		switch {
		case best.Moves[0] != t.Move:
			flaw = fmt.Sprintf("is worse than %s (%v)", t.before.SAN(best.Moves[0]), best.Score)
		case !reaches(best.Score, winning):
			flaw = fmt.Sprintf("does not win (%v)", best.Score)
		case reaches(rival.Score, winning):
			flaw = fmt.Sprintf("wins, but so does %s (%v)", t.before.SAN(rival.Moves[0]), rival.Score)
		case s.mates() && best.Score != engine.MateIn(len(s)-i):
			flaw = fmt.Sprintf("is not mate in %d (%v)", len(s)-i, best.Score)
		default:
			continue
		}
		return fmt.Errorf("%w: in %s, %s %s", ErrUnsound, t.before, t.before.SAN(t.Move), flaw)
	}
	return nil
}

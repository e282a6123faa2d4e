package review

import (
	"fmt"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// Record is all that needs keeping of a review: plain data, from which [New] derives the rest.
type Record struct {
	// Engine is fit to show. It names both engines if one took over from another.
	Engine string `json:"engine"`
	// Positions are the start, and then the position after each move.
	Positions []Evaluation `json:"positions"`
}

// Evaluation is what the engine made of a position, for the side to move. It is empty for
// a win or a draw on the board.
type Evaluation struct {
	Centipawns engine.Centipawns `json:"cp,omitempty"`
	// Mate, unless zero, is the moves to a forced mate, negative for the side that is mated.
	Mate int `json:"mate,omitempty"`
	// Best is the engine's move in UCI. Before and after an error, the next few
	// follow it, with spaces between.
	Best string `json:"best,omitempty"`
	// Finding is about the move that was played here.
	Finding Finding `json:"finding,omitempty"`
}

const (
	// keptPlies is the length of a line that shows what was better, or what punishes an error.
	keptPlies = 6
	// keptMate is the longest mate, in moves, whose line is kept to its end.
	keptMate = 5
)

func newEvaluation(p chess.Position, line engine.Variation) Evaluation {
	plies := keptPlies
	if moves, _ := line.Score.Mate(); moves <= keptMate && p.Variant().IsOrthodox() {
		plies = max(plies, 2*moves-1)
	} else if moves <= keptMate {
		plies = max(plies, 2*moves) // The loser may make the last move.
	}
	var words []string
	for _, m := range line.Moves[:min(len(line.Moves), plies)] {
		words = append(words, p.UCI(m))
		p, _ = p.Play(m) // An engine's lines are legal, and New checks them again.
	}
	e := Evaluation{Best: strings.Join(words, " ")}
	if e.Mate, _ = line.Score.Mate(); e.Mate == 0 {
		e.Centipawns = line.Score.Centipawns(100 * decisive)
	}
	return e
}

func (e Evaluation) score(p chess.Position) engine.Score {
	switch winner, won := p.Outcome().Result.Winner(); {
	case won && winner == p.Turn():
		return engine.MateIn(0).Negate()
	case won:
		return engine.MateIn(0)
	case e.Mate != 0:
		return engine.MateIn(e.Mate)
	}
	return engine.Advantage(e.Centipawns)
}

// line replays Best from its position.
func (e Evaluation) line(p chess.Position) (chess.Line, error) {
	line := chess.NewLine(p)
	for word := range strings.FieldsSeq(e.Best) {
		m, err := line.Position().ParseUCI(word)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			return line, fmt.Errorf("%w: in %s: %w", ErrMismatch, p, err)
		}
	}
	return line, nil
}

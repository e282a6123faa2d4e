package computer

import (
	"context"
	"errors"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// DrawAnswer is what the computer says to an offer of a draw.
type DrawAnswer uint8

// The answers.
const (
	// DeclineEarly means that the game is close, but too young to give up on.
	DeclineEarly DrawAnswer = iota + 1
	// DeclineAhead means that the computer stands better.
	DeclineAhead
	// Accept means that the computer stands worse, cannot win, or sees a level game late on.
	Accept
)

const (
	// Up to levelScore a game is level, and from losingScore down it is being lost.
	levelScore  engine.Centipawns = 50
	losingScore engine.Centipawns = -150
	// Scores swing further in variants, of which some begin far from level.
	losingInVariant engine.Centipawns = -400
	// A game is late from lateMove on, or with at most latePieces on the board in orthodox chess.
	lateMove   = 30
	latePieces = 12
)

// AnswerDraw answers an offer made to the computer, which plays side, on either's turn.
// Every level judges alike.
func AnswerDraw(ctx context.Context, e engine.Engine, line chess.Line, side chess.Color) (DrawAnswer, error) {
	request := bestEffort(line)
	if err := request.Validate(); err != nil {
		return 0, err
	}
	p := line.Position()
	if !p.HasMatingMaterial(side) {
		return Accept, nil
	}
	analysis, err := e.Search(ctx, request)
	if err != nil {
		return 0, err
	}
	if len(analysis.Lines) == 0 {
		return 0, errors.New("the engine gave no score")
	}
	lead := analysis.Lines[0].Score.Centipawns(decisive)
	if p.Turn() != side {
		lead = -lead
	}
	losing, late := losingInVariant, p.MoveNumber() >= lateMove
	if p.Variant().IsOrthodox() {
		losing, late = losingScore, late || p.Board().Occupied().Count() <= latePieces
	}
	switch {
	case lead > levelScore:
		return DeclineAhead, nil
	case lead <= losing || late:
		return Accept, nil
	}
	return DeclineEarly, nil
}

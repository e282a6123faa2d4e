package game

import "pawnpost/chess"

// MaxGiven is the most plies that a game can be continued from.
const MaxGiven = 600

// The ways in which the moves to continue from can be wrong.
const (
	ErrGivenTooLong Refusal = "too many moves to continue from"
	ErrGivenIsOver  Refusal = "the moves to continue from end the game"
	ErrGivenPasses  Refusal = "the moves to continue from have a null move"
)

// OwnPlies returns how many plies the players have made themselves.
func (g Game) OwnPlies() int { return g.Line.Len() - g.Given }

// GivenLine returns the line as it was when the game began.
func (g Game) GivenLine() chess.Line { return g.Line.Undo(g.OwnPlies()) }

// checkGiven refuses a line that no game could have followed, or could go on from.
func checkGiven(line chess.Line) error {
	if line.Len() > MaxGiven {
		return ErrGivenTooLong
	}
	for ; line.Len() > 0; line = line.Undo(1) {
		switch {
		case line.LastMove() == chess.NoMove:
			return ErrGivenPasses
		case line.Outcome().Over():
			return ErrGivenIsOver
		}
	}
	return nil
}

package record

import (
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

func TestATimeoutBeforeAForcedCaptureVerifiesEitherWay(t *testing.T) {
	start, err := chess.ParseFEN("7k/8/8/8/8/8/6q1/7K w - - 0 1", chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	for outcome, sound := range map[chess.Outcome]bool{
		{Result: chess.Draw, Ending: game.TimeoutWithoutMaterial}: true,
		{Result: chess.BlackWins, Ending: game.Timeout}:           true,
		{Result: chess.WhiteWins, Ending: game.Timeout}:           false,
	} {
		if err := VerifyGame(game.Game{Line: chess.NewLine(start), Outcome: outcome}); (err == nil) != sound {
			t.Errorf("%v: got %v", outcome, err)
		}
	}
}

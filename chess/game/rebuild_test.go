package game

import (
	"testing"
	"time"

	"pawnpost/chess"
)

func TestRebuildFollowsATakebackAndChargesNoTime(t *testing.T) {
	const s = time.Second
	old := newTable(t, fiveThree, "e4 e5").wait(10*s).play("Nf3").wait(20*s).play("Nc6").do(ann, Game.Draw).wait(time.Minute)
	truth, offer := newTable(t, fiveThree, "e4 e5 Nf3 d6 d4"), old.DrawOffer.ID
	old.take(old.Rebuild(truth.Line, chess.Outcome{}, chess.White, 20, old.now), nil).wantOn()
	equal(t, "same line", old.Line.Equal(truth.Line), true)
	equal(t, "turn", old.Turn, 21)
	equal(t, "readings", old.Readings, []time.Duration{300 * s, 300 * s, 293 * s, 303 * s, 296 * s})
	equal(t, "offer", old.DrawOffer, Offer{})
	equal(t, "a new offer is far from the lost ones", old.do(bo, Game.Draw).DrawOffer.ID > offer+MaxPlies, true)

	resigned := chess.Outcome{Result: chess.WhiteWins, Ending: Resignation}
	old.take(old.Rebuild(truth.Line, resigned, chess.Black, 30, old.now), nil).wantOutcome(chess.WhiteWins, Resignation)
}

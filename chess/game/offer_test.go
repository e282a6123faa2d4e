package game

import (
	"testing"
	"time"

	"pawnpost/chess"
)

const nineteenPlies = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4"

func TestDrawOfferStandsUntilAnswered(t *testing.T) {
	for _, answer := range []action{Game.Draw, accept(1)} {
		tb := newTable(t, untimed, "e4 e5").do(ann, Game.Draw).wantNotice(DrawOffered, chess.White)
		equal(t, "offer", tb.notices[0].Offer, 1)
		tb.refuse(ann, Game.Draw, ErrOfferStands).refuse(ann, accept(1), ErrOwnOffer).refuse(ann, decline(1), ErrOwnOffer)
		tb.refuse(bo, accept(0), ErrOfferGone).refuse(bo, accept(2), ErrOfferGone)
		tb.play("Nf3").do(bo, answer).wantOutcome(chess.Draw, Agreement)
	}
}

func TestTwentyPliesPassAfterARefusal(t *testing.T) {
	declined := newTable(t, untimed, "").do(ann, Game.Draw).do(bo, decline(1)).wantNotice(DrawDeclined, chess.Black)
	movedOn := newTable(t, untimed, "Nh3").do(ann, Game.Draw).play("Nh6 Ng1 Ng8")
	declined.refuse(bo, accept(1), ErrOfferGone).play(nineteenPlies).refuse(ann, Game.Draw, ErrOfferTooSoon).
		play("b5").do(ann, Game.Draw).refuse(bo, accept(1), ErrOfferGone)
	// Two of the twenty have passed since Nh6 refused the offer.
	movedOn.refuse(bo, accept(1), ErrOfferGone).play("a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4").
		refuse(ann, Game.Draw, ErrOfferTooSoon).play("a5").do(ann, Game.Draw)
}

func TestARefusalBarsOnlyOffersOfThatPlayer(t *testing.T) {
	newTable(t, untimed, "e4").do(ann, Game.Draw).do(bo, decline(1)).do(bo, Game.Draw).do(ann, Game.Draw).
		wantOutcome(chess.Draw, Agreement)
}

func TestTakebackUndoesTheAskersLastMove(t *testing.T) {
	tb := newTable(t, untimed, "e4 e5 Nf3").do(ann, Game.Takeback).wantNotice(TakebackAsked, chess.White).wantMoves("e4 e5 Nf3")
	tb.refuse(ann, Game.Takeback, ErrOfferStands).refuse(ann, accept(1), ErrOwnOffer)
	tb.do(bo, accept(1)).wantMoves("e4 e5").wantNotice(NewBoard, chess.White).refuse(bo, accept(1), ErrOfferGone)
	equal(t, "latest", tb.Latest, Latest{Undone: 1})
	tb.takeBack(ann).wantMoves("")
	equal(t, "latest", tb.Latest, Latest{Undone: 2})
	equal(t, "turn", tb.Turn, 6)
	tb.refuse(ann, Game.Takeback, ErrNothingToTakeBack).refuse(bo, Game.Takeback, ErrNothingToTakeBack)
	tb.play("d4").refuse(bo, Game.Takeback, ErrNothingToTakeBack)
}

func TestTakebackRequestEnds(t *testing.T) {
	newTable(t, untimed, "e4 e5").do(bo, Game.Takeback).play("Nf3").refuse(ann, accept(1), ErrOfferGone)
	newTable(t, untimed, "e4 e5").do(ann, Game.Takeback).play("Nf3").refuse(bo, accept(1), ErrOfferGone)
	newTable(t, untimed, "e4").do(ann, Game.Takeback).do(bo, decline(1)).wantNotice(TakebackDeclined, chess.Black).
		wantMoves("e4").refuse(ann, Game.Takeback, ErrAskedThisTurn).play("e5").do(ann, Game.Takeback)
}

func TestOffersOfBothKindsAreToldApart(t *testing.T) {
	both := func() *table { return newTable(t, untimed, "e4 e5").do(ann, Game.Draw).do(ann, Game.Takeback) }
	both().do(bo, decline(1)).do(bo, accept(2)).wantMoves("").wantOn()
	both().do(bo, decline(2)).do(bo, accept(1)).wantOutcome(chess.Draw, Agreement)
}

func TestTakebackRewindsOffers(t *testing.T) {
	newTable(t, untimed, "e4 e5").do(bo, Game.Draw).takeBack(bo).refuse(ann, accept(1), ErrOfferGone)
	// A refusal is forgotten with the move that made or preceded it, and only then.
	newTable(t, untimed, "e4").do(ann, Game.Draw).play("e5").takeBack(bo).do(ann, Game.Draw)
	newTable(t, untimed, "e4 e5").do(ann, Game.Draw).do(bo, decline(1)).takeBack(bo).do(ann, Game.Draw)
	newTable(t, untimed, "e4").do(ann, Game.Draw).do(bo, decline(1)).play("e5").takeBack(bo).refuse(ann, Game.Draw, ErrOfferTooSoon)
}

func TestTakebackRestartsTheDeadline(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5 Nf3").wait(71*time.Hour).tick().wantNotice(Reminder, chess.Black)
	tb.takeBack(bo).wantDeadlineIn(3*Day).wait(60*time.Hour).tick().wantNotice(Reminder, chess.Black)
	equal(t, "readings", tb.Readings, []time.Duration{3 * Day})
}

func TestTakebackRewindsLiveClocks(t *testing.T) {
	const s = time.Second
	tb := newTable(t, fiveThree, "e4 e5").wait(13 * s).play("Nf3").wait(23 * s).play("Nc6").wait(33 * s).play("Bb5").wait(5 * s)
	tb.wantLeft(260*s, 275*s).takeBack(ann).wantLeft(290*s, 280*s).wantDeadlineIn(290 * s)
	tb.takeBack(ann).wantLeft(300*s, 300*s).takeBack(bo).wantDeadlineIn(FirstMoveTime)
}

func TestSupersededNotices(t *testing.T) {
	tb := newTable(t, Terms{Control: threeDays.Control, ClaimTimeout: true}, "e4 e5")
	supersedes := func(next func()) {
		t.Helper()
		notice := tb.notices[0]
		before := tb.Superseded(notice)
		next()
		equal(t, string(notice.Kind), [...]bool{before, tb.Superseded(notice)}, [...]bool{false, true})
	}
	supersedes(func() { tb.play("Nf3") })
	tb.do(ann, Game.Draw)
	supersedes(func() { tb.do(bo, decline(1)) })
	tb.do(ann, Game.Takeback)
	supersedes(func() { tb.play("Nc6") })
	tb.wait(60 * time.Hour).tick()
	supersedes(func() { tb.play("Bb5") })
	tb.runOut().tick()
	supersedes(func() { tb.do(ann, Game.GiveTime) })
	supersedes(func() { tb.do(ann, Game.Resign) })
}

package game

import (
	"testing"
	"time"

	"pawnpost/chess"
)

func TestPerMoveGivesTheFullAllowanceEachTurn(t *testing.T) {
	tb := newTable(t, threeDays, "").wantDeadlineIn(3*Day).wait(2*Day).wantLeft(Day, 3*Day)
	tb.play("e4").wantLeft(3*Day, 3*Day).wait(time.Hour).play("e5").wantDeadlineIn(3 * Day)
	equal(t, "readings", tb.Readings, []time.Duration{Day, 71 * time.Hour})
}

func TestNoClock(t *testing.T) {
	tb := newTable(t, untimed, "e4 e5").wantNothingDue().wait(1000 * Day).tick().wantSilence().play("Nf3")
	tb.refuse(ann, Game.GiveTime, ErrNoClock)
	equal(t, "readings", tb.Readings, nil)
}

func TestLiveClocksStartOnceBothHaveMoved(t *testing.T) {
	const s = time.Second
	tb := newTable(t, fiveThree, "").wait(100*s).play("e4").wait(100*s).play("e5").wantLeft(300*s, 300*s)
	tb.wait(10*s).wantLeft(290*s, 300*s).play("Nf3").wait(s).play("Nc6").wantLeft(293*s, 302*s).wantDeadlineIn(293 * s)
	equal(t, "readings", tb.Readings, []time.Duration{300 * s, 300 * s, 293 * s, 302 * s})
	tb.wait(50*s).do(bo, Game.Resign).wait(time.Hour).wantLeft(243*s, 302*s)
}

func TestClockWaitsForItsBoard(t *testing.T) {
	const s = time.Second
	for _, c := range []struct{ handled, shown, starts time.Duration }{
		{0, 4 * s, 4 * s}, {0, 10 * s, 10 * s}, {0, 45 * s, 45 * s}, {0, -s, 0}, {60 * s, 63 * s, 63 * s}, {60 * s, Day, Day},
	} {
		tb := newTable(t, fiveThree, "e4 e5")
		g, _, err := tb.Move(ann, tb.parse("Nf3")[0], Now{At: epoch, Handled: epoch.Add(c.handled)})
		if err != nil {
			t.Fatal(err)
		}
		tb.Game = g.Show(g.Turn-1, epoch)
		tb.wantNothingDue()
		tb.Game = g.Show(g.Turn, epoch.Add(c.shown)).Show(g.Turn, epoch)
		tb.wantLeft(303*s, 300*s).wantDeadlineIn(c.starts + 300*s)
	}
}

func TestAMoveBeforeItsBoardCostsNoTime(t *testing.T) {
	const s = time.Second
	tb := newTable(t, fiveThree, "e4 e5")
	g, _, err := tb.Move(ann, tb.parse("Nf3")[0], tb.now)
	if err != nil {
		t.Fatal(err)
	}
	tb.Game = g
	tb.wait(time.Hour).tick().wantOn().wantLeft(303*s, 300*s).play("Nc6").wantLeft(303*s, 303*s)
}

func TestAMoveIsJudgedByWhenItWasWritten(t *testing.T) {
	tb := newTable(t, fiveThree, "e4 e5").wait(5 * time.Minute)
	tb.now.Handled = tb.now.At.Add(time.Hour)
	tb.tick().wantSilence().play("Nf3").wantLeft(3*time.Second, 5*time.Minute)
	tb.runOut().refuse(bo, move(tb.parse("Nc6")[0]), ErrTimeUp).refuse(bo, Game.Draw, ErrTimeUp).refuse(ann, Game.GiveTime, ErrTimeUp)
}

func hours(from, until int) Span {
	span := Span{From: epoch.Add(time.Duration(from) * time.Hour)}
	if until != 0 {
		span.Until = epoch.Add(time.Duration(until) * time.Hour)
	}
	return span
}

func TestOutagesAreChargedToNobody(t *testing.T) {
	for name, c := range map[string]struct {
		outages []Span
		credit  int
	}{
		"within the turn":       {[]Span{hours(1, 3)}, 2},
		"before the turn":       {[]Span{hours(-5, -1)}, 0},
		"across its start":      {[]Span{hours(-5, 1)}, 1},
		"across the deadline":   {[]Span{hours(70, 100)}, 30},
		"after the deadline":    {[]Span{hours(73, 100)}, 0},
		"brought into the turn": {[]Span{hours(73, 75), hours(1, 3)}, 4},
		"overlapping":           {[]Span{hours(4, 9), hours(1, 6), hours(2, 3), hours(1, 6)}, 8},
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t, threeDays, "e4 e5")
			tb.now.Outages = c.outages
			allowance := 3*Day + time.Duration(c.credit)*time.Hour
			tb.wantDeadlineIn(allowance).wait(allowance-time.Minute).wantLeft(time.Minute, 3*Day).tick().wantOn()
			tb.runOut().tick().wantOutcome(chess.BlackWins, Timeout)
		})
	}
}

func TestAnOutageThatGoesOnLeavesNothingDue(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5")
	tb.now.Outages = []Span{hours(24, 0)}
	tb.wantNothingDue().wait(100*Day).tick().wantSilence().wantLeft(2*Day, 3*Day).play("Nf3")
}

func TestHoldStopsBothClocks(t *testing.T) {
	const m = time.Minute
	tb := newTable(t, Terms{Control: live(5*m, 0)}, "e4 e5").wait(2 * m)
	tb.take(tb.Hold(epoch.Add(m)).Hold(epoch), nil).wantNothingDue().wait(60*m).tick().wantLeft(4*m, 5*m)
	tb.play("Nf3").wantNothingDue().wait(60 * m)
	equal(t, "on hold", tb.OnHold(), true)
	tb.take(tb.Release(tb.now.At).Release(epoch), nil).wantLeft(4*m, 5*m).wantDeadlineIn(5 * m)
	equal(t, "on hold", tb.OnHold(), false)
	equal(t, "holds after the next move", tb.play("Nc6").Clock.Holds, nil)
}

package game

import (
	"errors"
	"testing"
	"time"

	"pawnpost/chess"
)

func TestVacationAllowance(t *testing.T) {
	var v Vacation
	step := func(next Vacation, err error) func(want error) {
		return func(want error) {
			t.Helper()
			if !errors.Is(err, want) || err != nil && next != v {
				t.Fatalf("got %+v, %v, want error %v", next, err, want)
			}
			v = next
		}
	}
	day := func(n int) time.Time { return epoch.AddDate(0, 0, n) }

	step(v.End(day(0)))(ErrNotOnVacation)
	step(v.Start(10*Day, VacationAllowance, day(0)))(nil)
	step(v.Start(Day, VacationAllowance, day(1)))(ErrOnVacation)
	equal(t, "remaining", v.Remaining(VacationAllowance, day(1)), 20*Day)
	step(v.End(day(4)))(nil)
	equal(t, "remaining after an early end", v.Remaining(VacationAllowance, day(4)), 26*Day)
	equal(t, "remaining of a lowered allowance", v.Remaining(Day, day(4)), 0)

	step(v.Start(99*Day, VacationAllowance, day(10)))(nil)
	equal(t, "active", [...]bool{v.Active(day(9)), v.Active(day(35)), v.Active(day(36))}, [...]bool{false, true, false})
	step(v.Start(0, VacationAllowance, day(40)))(ErrNoVacationLeft)

	step(v.Start(0, VacationAllowance, day(365)))(nil)
	equal(t, "next year's", v.Latest, Span{day(365), day(395)})
}

func TestVacationStopsOnlyThatPlayersClock(t *testing.T) {
	away := hours(24, 11*24)
	tb := newTable(t, threeDays, "e4 e5").wait(Day)
	tb.take(tb.Pause(ann, away)).wantNotice(Paused, chess.White).wantDeadlineIn(12 * Day)
	tb.wait(5*Day).tick().wantSilence().wantLeft(2*Day, 3*Day)
	span, _ := tb.Away(chess.White, tb.now.At)
	equal(t, "away", span, away)
	tb.take(tb.Resume(bo, tb.now.At)).wantSilence()
	tb.take(tb.Resume(ann, tb.now.At)).wantNotice(Resumed, chess.White).wantDeadlineIn(2 * Day)
	tb.take(tb.Resume(ann, tb.now.At)).wantSilence()

	tb = newTable(t, threeDays, "e4 e5").wait(Day)
	tb.take(tb.Pause(bo, away)).wantDeadlineIn(2 * Day).play("Nf3").wantDeadlineIn(13 * Day)
	tb.runOut().tick().wantOutcome(chess.WhiteWins, Timeout)
}

func TestPauseIsIgnored(t *testing.T) {
	for _, terms := range []Terms{untimed, fiveThree, {Control: perMove(23 * time.Hour)}} {
		tb := newTable(t, terms, "e4 e5")
		tb.take(tb.Pause(ann, hours(0, 24))).wantSilence()
	}
	tb := newTable(t, Terms{Control: perMove(Day)}, "e4 e5")
	tb.take(tb.Pause(cy, hours(0, 24))).wantSilence()
	tb.take(tb.Pause(ann, Vacation{}.Latest)).wantSilence().wantDeadlineIn(Day)
	tb.take(tb.Pause(ann, hours(0, 24))).take(tb.Pause(ann, hours(0, 24))).wantSilence().wantDeadlineIn(2 * Day)
}

func TestVacationDoesNotSaveAFallenFlag(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").runOut()
	tb.take(tb.Pause(ann, Span{tb.now.At, tb.now.At.Add(Day)})).tick().wantOutcome(chess.BlackWins, Timeout)
}

func TestAConditionalReplyDoesNotEndAVacation(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").plan(bo, "Nf3 Nc6")
	tb.take(tb.Pause(bo, hours(0, 240))).play("Nf3 Bb5").wantMoves("e4 e5 Nf3 Nc6 Bb5").wantDeadlineIn(13 * Day)
}

func TestTheEndOfAVacationIsToldOnce(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").wait(Day)
	tb.take(tb.Pause(ann, hours(24, 240))).take(tb.Pause(bo, hours(24, 48))).wait(Day).tick().wantSilence()
	tb.wait(time.Hour).tick().wantNotice(VacationOver, chess.Black).tick().wantSilence()
	tb.wait(8*Day).tick().wantNotice(VacationOver, chess.White).tick().wantSilence().wantDeadlineIn(47 * time.Hour)

	tb = newTable(t, threeDays, "e4 e5")
	tb.take(tb.Pause(ann, hours(0, 24))).wait(time.Hour)
	tb.take(tb.Resume(ann, tb.now.At)).wait(Day).tick().wantSilence().wantDeadlineIn(2 * Day)
}

// The release left a vacation on the clock after its end, early or not.
func TestAnEndedVacationOnTheClockKeepsItsTime(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").wait(2 * Day)
	tb.Clock.Vacations[chess.White] = []Span{hours(0, 24)}
	tb.wantDeadlineIn(2*Day).tick().wantNotice(VacationOver, chess.White).tick().wantSilence().wantDeadlineIn(2 * Day)
}

func TestAVacationBegunOverduePausesTheTimeThatIsGiven(t *testing.T) {
	away := func() *table {
		tb := newTable(t, claiming(threeDays), "e4 e5").runOut().tick()
		return tb.take(tb.Pause(ann, Span{tb.now.At, tb.now.At.Add(10 * Day)})).wait(Day)
	}
	away().do(bo, Game.ClaimWin).wantOutcome(chess.BlackWins, Timeout)
	away().do(bo, Game.GiveTime).wantDeadlineIn(10 * Day)
}

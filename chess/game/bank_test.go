package game

import (
	"testing"
	"time"

	"pawnpost/chess"
)

func bank(days int, bonus time.Duration) TimeControl {
	return TimeControl{Bank: time.Duration(days) * Day, Bonus: bonus}
}

func periods(moves, days int) TimeControl {
	return TimeControl{Bank: time.Duration(days) * Day, Period: moves}
}

func TestEveryMoveAddsTheBonus(t *testing.T) {
	tb := newTable(t, Terms{Control: bank(10, Day)}, "").wantDeadlineIn(10 * Day)
	tb.wait(3*Day).play("e4").wantLeft(8*Day, 10*Day).play("e5").wantLeft(8*Day, 11*Day).wantDeadlineIn(8 * Day)
	equal(t, "readings", tb.Readings, []time.Duration{8 * Day, 11 * Day})
	equal(t, "moves to a refill", tb.MovesToRefill(chess.White), 0)
	tb.runOut().tick().wantOutcome(chess.BlackWins, Timeout)
}

func TestEachPeriodAddsToWhatWasSaved(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(2, 10)}, "")
	toRefill := func() [2]int { return [2]int{tb.MovesToRefill(chess.White), tb.MovesToRefill(chess.Black)} }
	equal(t, "moves to a refill", toRefill(), [2]int{2, 2})
	tb.wait(3*Day).play("e4").wantLeft(7*Day, 10*Day)
	equal(t, "moves to a refill", toRefill(), [2]int{1, 2})
	tb.play("e5").wait(Day).play("Nf3").wantLeft(16*Day, 10*Day)
	equal(t, "moves to a refill", toRefill(), [2]int{2, 1})
	tb.play("Nc6 Bb5 a6").wantLeft(16*Day, 20*Day).play("Ba4 Nf6").wantLeft(26*Day, 30*Day)
}

func TestAPeriodCountsEachSidesOwnMoves(t *testing.T) {
	tb := newTableAt(t, "4k3/7p/8/8/8/8/P7/4K3 b - - 0 30", Terms{Control: periods(2, 10)})
	tb.play("h6 a3").wantLeft(10*Day, 10*Day).play("h5").wantLeft(10*Day, 20*Day)
}

func TestTheRefillComesTooLateForTheMoveThatEarnsIt(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(2, 10)}, "e4 e5").runOut()
	tb.refuse(ann, move(tb.parse("Nf3")[0]), ErrTimeUp)
}

func TestATakebackTakesBackWhatTheMoveEarned(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(2, 10)}, "e4 e5")
	for range 3 {
		tb.play("Nf3 Nc6").wantLeft(20*Day, 20*Day).takeBack(ann).wantLeft(10*Day, 10*Day)
	}
	tb = newTable(t, Terms{Control: bank(10, Day)}, "e4").takeBack(ann).wantLeft(10*Day, 10*Day)
	tb.play("e4 e5").wait(4*Day).play("Nf3").takeBack(ann).wantLeft(11*Day, 11*Day)
	tb.play("Nf3").do(bo, Game.GiveTime).takeBack(ann).wantLeft(12*Day, 11*Day)
}

func TestABankRemindsWhenAFifthOfItIsLeft(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(10, 50)}, "").wait(10 * Day).play("e4 e5")
	tb.wait(32*Day).tick().wantSilence().wait(1).tick().wantNotice(Reminder, chess.White)
	tb.wait(7 * Day).tick().wantSilence()
}

func TestAFirstMoveCannotTakeAllOfALargeBank(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(10, 50)}, "").wantDeadlineIn(14*Day).wantLeft(50*Day, 50*Day)
	tb.play("e4").do(ann, Game.GiveTime).wantDeadlineIn(15 * Day)
	tb.wait(12*Day+1).tick().wantNotice(Reminder, chess.Black).runOut().tick().wantOutcome(chess.Undecided, Unstarted)
}

func TestABankIsCorrespondence(t *testing.T) {
	tb := newTable(t, Terms{Control: bank(1, 0)}, "e4 e5")
	tb.take(tb.Pause(ann, Span{epoch, epoch.Add(5 * Day)})).wantDeadlineIn(6 * Day)

	tb = newTable(t, Terms{Control: bank(10, Day)}, "e4 e5")
	tb.do(bo, addPlan(tb.parse("Nf3 Nc6"))).wait(Day).play("Nf3").wantMoves("e4 e5 Nf3 Nc6").wantLeft(11*Day, 12*Day)

	c, err := Challenge{From: Player{ID: ann}, Start: chess.Start(), Terms: tb.Terms}.Issue(epoch)
	equal(t, "error", err, nil)
	equal(t, "expiry", c.Expires, epoch.Add(7*Day))
}

func TestAnEmptyBankStaysOverdueUntilItGainsTime(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(3, 10), ClaimTimeout: true}, "e4 e5")
	tb.runOut().tick().wantNotice(Overdue, chess.White).play("Nf3 Nc6").wantNothingDue().wait(10 * Day)
	claimed := *tb
	claimed.do(bo, Game.ClaimWin).wantOutcome(chess.BlackWins, Timeout)
	given := *tb
	given.do(bo, Game.GiveTime).wantDeadlineIn(Day).wait(time.Minute).tick().wantSilence()
	tb.play("Bb5 a6").wantDeadlineIn(10*Day).refuse(bo, Game.ClaimWin, ErrNotOverdue)
}

func TestRebuildingEarnsEachBonusOnce(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(2, 10)}, "e4 e5 Nf3")
	known := newTable(t, untimed, "e4 e5 Bc4 Bc5 c3").Line
	tb.take(tb.Rebuild(known, chess.Outcome{}, chess.White, 9, tb.now), nil).wantLeft(20*Day, 20*Day)
}

func TestAVacationDoesNotSaveAnEmptyBank(t *testing.T) {
	tb := newTable(t, Terms{Control: periods(10, 50), ClaimTimeout: true}, "e4 e5").runOut().tick().play("Nf3")
	tb.take(tb.Pause(ann, Span{tb.now.At, tb.now.At.Add(5 * Day)})).wait(Day).play("Nc6").wait(Day)
	given := *tb
	tb.do(bo, Game.ClaimWin).wantOutcome(chess.BlackWins, Timeout)
	given.do(bo, Game.GiveTime).wantDeadlineIn(3*Day + Day)
}

package game

import (
	"os"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

func claiming(terms Terms) Terms {
	terms.ClaimTimeout = true
	return terms
}

func TestOneReminderWhenFourFifthsAreGone(t *testing.T) {
	tb := newTable(t, Terms{Control: perMove(10 * time.Hour)}, "e4 e5").wait(8 * time.Hour).tick().wantSilence()
	tb.wait(time.Second).tick().wantNotice(Reminder, chess.White).wait(time.Hour).tick().wantSilence()
	tb.play("Nf3").wait(7 * time.Hour).play("Nc6").wait(2 * time.Hour).tick().wantSilence()
	tb.wait(7*time.Hour).tick().wantNotice(Reminder, chess.White)
	newTable(t, fiveThree, "e4 e5").wait(299 * time.Second).tick().wantSilence()
}

func TestTimeoutLoses(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5 Nf3").runOut().tick().wantOutcome(chess.WhiteWins, Timeout).wantNotice(NewBoard, chess.Black)
	tb.wantLeft(3*Day, 0).tick().wantSilence()
	newTable(t, fiveThree, "e4 e5").do(ann, Game.Draw).runOut().tick().wantOutcome(chess.BlackWins, Timeout)
	newTable(t, fiveThree, "e4 e5").do(bo, Game.Draw).runOut().tick().wantOutcome(chess.Draw, TimeoutWithOffer)
}

func TestTimeoutDrawsWithoutMatingMaterial(t *testing.T) {
	data, err := os.ReadFile("../testdata/timeouts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fen, result, _ := strings.Cut(strings.TrimSpace(row), "\t")
		t.Run(fen, func(t *testing.T) {
			tb := newTableAt(t, fen, threeDays).play("Kf1 Kf8 Ke1 Ke8").runOut().tick()
			equal(t, "result", tb.Outcome.Result.String(), result)
			equal(t, "ending", tb.Outcome.Ending, map[string]chess.Ending{"0-1": Timeout, "1/2-1/2": TimeoutWithoutMaterial}[result])
		})
	}
}

func TestUnstartedGamesAreAborted(t *testing.T) {
	for terms, limit := range map[Terms]time.Duration{
		fiveThree: 2 * time.Minute, claiming(fiveThree): 2 * time.Minute, threeDays: 3 * Day, claiming(threeDays): 3 * Day,
	} {
		for _, moves := range []string{"", "e4"} {
			newTable(t, terms, moves).wait(limit).tick().wantOn().wait(time.Millisecond).tick().wantOutcome(chess.Undecided, Unstarted)
		}
	}
}

func TestClaimModeLeavesItToTheOpponent(t *testing.T) {
	overdue := func() *table {
		tb := newTable(t, claiming(threeDays), "e4 e5").refuse(bo, Game.ClaimWin, ErrNotOverdue)
		return tb.runOut().tick().wantNotice(Overdue, chess.White).wantNothingDue().wait(9 * Day).tick().wantSilence().wantOn()
	}
	overdue().refuse(ann, Game.ClaimWin, ErrNotOverdue).do(bo, Game.ClaimWin).wantOutcome(chess.BlackWins, Timeout)
	overdue().play("Nf3").refuse(bo, Game.ClaimWin, ErrNotOverdue).refuse(ann, Game.ClaimWin, ErrNotOverdue).wantLeft(3*Day, 3*Day)
	overdue().do(bo, Game.GiveTime).refuse(bo, Game.ClaimWin, ErrNotOverdue).wantDeadlineIn(Day).runOut().tick().wantNotice(Overdue, chess.White)
	newTableAt(t, "4k3/8/8/8/8/8/3Q4/4K3 w - - 0 1", claiming(fiveThree)).play("Kf1 Kf8").runOut().tick().
		do(bo, Game.ClaimWin).wantOutcome(chess.Draw, TimeoutWithoutMaterial)
}

func TestClaimHeedsAnOutageLearntLater(t *testing.T) {
	tb := newTable(t, claiming(threeDays), "e4 e5").runOut().tick()
	tb.now.Outages = []Span{hours(1, 3)}
	tb.refuse(bo, Game.ClaimWin, ErrNotOverdue).wait(2*time.Hour).do(bo, Game.ClaimWin)
}

func TestGiveTime(t *testing.T) {
	const s = time.Second
	tb := newTable(t, fiveThree, "e4 e5").wait(100*s).do(bo, Game.GiveTime).wantNotice(TimeGiven, chess.Black).wantDeadlineIn(230 * s)
	equal(t, "amount", tb.notices[0].Amount, 30*s)
	tb.do(ann, Game.GiveTime).wantLeft(230*s, 330*s)

	newTable(t, Terms{Control: perMove(10 * s)}, "e4 e5").do(bo, Game.GiveTime).wantLeft(20*s, 10*s)
	// A gift to the waiting player lasts for their next move, and no longer.
	newTable(t, threeDays, "e4 e5").do(ann, Game.GiveTime).play("Nf3").wantDeadlineIn(4 * Day).play("Nc6 Bb5").wantDeadlineIn(3 * Day)

	tb = newTable(t, threeDays, "e4 e5")
	for range 25 {
		tb.do(bo, Game.GiveTime)
	}
	tb.wantDeadlineIn(28*Day).refuse(bo, Game.GiveTime, ErrEnoughTime)
}

package game

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

func (tb *table) plan(player PlayerID, lines ...string) *table {
	tb.t.Helper()
	for _, line := range lines {
		tb.do(player, addPlan(tb.parse(line)))
	}
	return tb
}

func (tb *table) wantPlans(side chess.Color, lines ...string) *table {
	tb.t.Helper()
	var want [][]chess.Move
	for _, line := range lines {
		want = append(want, tb.parse(line))
	}
	equal(tb.t, "planned lines", tb.PlannedLines(side), want)
	return tb
}

func TestAMatchingMoveIsAnsweredInTheSameTurn(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").plan(bo, "Nf3 Nc6 Bb5 a6").wait(Day)
	tb.play("Nf3").wantMoves("e4 e5 Nf3 Nc6").wantNotice(NewBoard, chess.White).wantDeadlineIn(3*Day).wantPlans(chess.Black, "Bb5 a6")
	equal(t, "latest", tb.Latest, Latest{Played: 2})
	equal(t, "readings", tb.Readings[2:], []time.Duration{2 * Day, 3 * Day})
	tb.play("Bb5").wantMoves("e4 e5 Nf3 Nc6 Bb5 a6").wantPlans(chess.Black).wantPlans(chess.White)
}

func TestLinesBranch(t *testing.T) {
	branched := func() *table {
		return newTable(t, untimed, "e4 e5").plan(bo, "Nf3 Nc6 Bb5 a6", "Nf3 Nc6 Bc4 Bc5", "f4 exf4")
	}
	branched().play("f4").wantMoves("e4 e5 f4 exf4").wantPlans(chess.Black)
	branched().play("Nf3").wantPlans(chess.Black, "Bb5 a6", "Bc4 Bc5").play("Bc4").wantMoves("e4 e5 Nf3 Nc6 Bc4 Bc5")
	branched().play("Bc4 Nc6 Nf3").wantMoves("e4 e5 Bc4 Nc6 Nf3").wantPlans(chess.Black)
	branched().do(ann, clearPlans).play("Nf3").do(bo, clearPlans).play("Bb5").wantMoves("e4 e5 Nf3 Nc6 Bb5")
	newTable(t, untimed, "").plan(bo, "e4 e5", "e4 e5 Nf3 Nc6", "e4 e5", "e4 e5 Nf3 Nc6").wantPlans(chess.Black, "e4 e5 Nf3 Nc6")
}

func TestALineOnYourOwnTurnWaitsForYourMove(t *testing.T) {
	newTable(t, untimed, "").plan(ann, "e4 e5 Nf3", "d4 d5 c4").wantMoves("").play("d4 d5").wantMoves("d4 d5 c4")
}

func TestContradictionsAreRefused(t *testing.T) {
	tb := newTable(t, untimed, "e4 e5").plan(bo, "Nf3 Nc6 Bb5 a6 Ba4 Nf6")
	for line, saved := range map[string]string{"Nf3 d6": "Nf3 Nc6", "Nf3 Nc6 Bb5 Nf6 d3 d6": "Nf3 Nc6 Bb5 a6"} {
		g, err := tb.AddPlan(bo, tb.parse(line), tb.now)
		contradiction, ok := errors.AsType[*Contradiction](err)
		if !ok {
			t.Fatalf("%s: got %v", line, err)
		}
		equal(t, line, contradiction.Saved, tb.parse(saved))
		equal(t, "game", g, tb.Game)
	}
}

func TestLinesAreCheckedOnEntry(t *testing.T) {
	tb := newTable(t, untimed, "")
	e4 := tb.parse("e4")[0]
	tb.refuse(bo, addPlan(nil), ErrPlanEnd).refuse(ann, addPlan(tb.parse("e4")), ErrPlanEnd)
	tb.refuse(bo, addPlan(tb.parse("e4 e5 Nf3")), ErrPlanEnd).refuse(bo, addPlan([]chess.Move{e4, e4}), ErrIllegalMove)
	newTable(t, fiveThree, "").refuse(bo, addPlan(tb.parse("e4 e5")), ErrLivePlan)

	thirty := strings.Repeat(shuffle, 7) + "e4 e5"
	tb.refuse(ann, addPlan(tb.parse(thirty+" d4")), ErrPlanTooLong).plan(bo, thirty)
	for _, file := range "abcdefgh" {
		for _, second := range []string{"Nf3", "Nh3", "Nc3", "Na3"} {
			if line := tb.parse(string(file) + "4 Nc6 " + second + " Nb8"); len(tb.PlannedLines(chess.Black)) < 30 {
				tb.do(bo, addPlan(line))
			} else {
				tb.refuse(bo, addPlan(line), ErrTooManyPlans)
			}
		}
	}
	tb.plan(bo, "a4 Nc6 Nf3 Nb8 e4 e5").plan(ann, "e4 e5 Nf3")
}

func TestTwoPlayersLinesRunAgainstEachOther(t *testing.T) {
	tb := newTable(t, threeDays, "").plan(bo, "e4 e5 Nf3 Nc6 Bb5 a6").plan(ann, "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O")
	tb.play("e4").wantMoves("e4 e5 Nf3 Nc6 Bb5 a6 Ba4").wantNotice(NewBoard, chess.Black).wantPlans(chess.White, "Nf6 O-O")
	equal(t, "latest", tb.Latest, Latest{Played: 7})
	equal(t, "turn", tb.Turn, 2)
}

func TestALineCanMate(t *testing.T) {
	tb := newTable(t, threeDays, "f3 e5").plan(bo, "g4 Qh4").play("g4").wantOutcome(chess.BlackWins, chess.Checkmate)
	equal(t, "ended by", tb.EndedBy, chess.Black)
}

func TestLinesNeverAnswerWhereADrawCanBeClaimed(t *testing.T) {
	newTable(t, untimed, "").plan(bo, strings.Repeat(shuffle, 5)).plan(ann, strings.Repeat(shuffle, 5)+"e4").
		play("Nf3").wantMoves(shuffle+shuffle).do(ann, Game.ClaimDraw)
	newTableAt(t, "7k/8/6K1/8/8/8/8/R7 w - - 99 99", untimed).plan(bo, "Ra2 Kg8").play("Ra2").wantMoves("Ra2")
}

func TestTakebackRewindsLines(t *testing.T) {
	const line = "Nf3 Nc6 Bb5 a6"
	planned := func() *table { return newTable(t, untimed, "e4 e5").plan(bo, line) }
	planned().play("Nf3").takeBack(ann).wantPlans(chess.Black, line).play("Nf3").wantMoves("e4 e5 Nf3 Nc6")
	planned().play("Nf3 Bb5").takeBack(ann).wantPlans(chess.Black, "Bb5 a6")
	planned().play("d4 exd4").takeBack(ann).wantPlans(chess.Black, line)
	// A reply that is taken back is not played again by itself.
	planned().play("Nf3").takeBack(bo).wantMoves("e4 e5 Nf3").play("d6 Bb5").wantMoves("e4 e5 Nf3 d6 Bb5+")
	// A line goes with the position that it was entered for, and a cleared one stays gone.
	planned().takeBack(bo).play("e5 Nf3").wantMoves("e4 e5 Nf3")
	planned().play("Nf3").do(bo, clearPlans).takeBack(ann).wantPlans(chess.Black)
	equal(t, "spent lines", planned().play("d4 exd4 c3").Plans, [2][]Plan{})
}

func TestRemovingALineLeavesTheOthers(t *testing.T) {
	tb := newTable(t, Terms{}, "e4").plan(ann, "e5 Nf3", "e5 Nf3 Nc6 Bb5", "e5 Nf3 d6 d4", "c5 c3")
	remove := func(line string) action {
		return func(g Game, player PlayerID, now Now) (Game, []Notice, error) {
			g, err := g.RemovePlan(player, tb.parse(line), now)
			return g, nil, err
		}
	}
	tb.do(bo, remove("c5 c3")).do(ann, remove("e5 Nf3 Nc6 Bb5")).wantPlans(chess.White, "e5 Nf3 d6 d4", "c5 c3")
	// The shorter line that the removed one had covered does not come back.
	tb.do(ann, remove("e5 Nf3 d6 d4")).wantPlans(chess.White, "c5 c3")
	tb.play("e5").wantMoves("e4 e5")
}

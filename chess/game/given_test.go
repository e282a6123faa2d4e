package game

import (
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

// accepted issues Ann's challenge, and has Bo accept it.
func accepted(t *testing.T, c Challenge, lot chess.Color) *table {
	t.Helper()
	c.From = Player{ann, "Ann"}
	c, err := c.Issue(epoch)
	equal(t, "error", err, nil)
	tb := &table{t: t, now: Now{At: epoch}}
	g, notices, err := c.Accept(Player{bo, "Bo"}, lot, tb.now)
	equal(t, "error", err, nil)
	return tb.take(g, notices)
}

func continued(t *testing.T, terms Terms, moves string) *table {
	t.Helper()
	return accepted(t, Challenge{Start: chess.Start(), Given: newTable(t, untimed, moves).Line, Terms: terms}, chess.White)
}

func TestGivenMovesAreNotThePlayersOwn(t *testing.T) {
	terms := fiveThree
	terms.Rated = true
	tb := continued(t, terms, "e4 e5 Nf3").wantDeadlineIn(FirstMoveTime)
	equal(t, "rated", tb.Terms.Rated, false)
	tb.refuse(ann, Game.Takeback, ErrNothingToTakeBack).refuse(bo, Game.Takeback, ErrNothingToTakeBack)
	tb.wait(time.Minute).play("Nc6").wantLeft(5*time.Minute, 5*time.Minute).refuse(ann, Game.Takeback, ErrNothingToTakeBack)
	aborted := *tb
	aborted.do(ann, Game.Abort).wantOutcome(chess.Undecided, Aborted)
	tb.takeBack(bo).wantMoves("e4 e5 Nf3").wantLeft(5*time.Minute, 5*time.Minute)
	tb.play("d6 d4").refuse(ann, Game.Abort, ErrUnderWay).wait(time.Minute).play("exd4")
	equal(t, "readings of the own moves", tb.Readings[tb.Given:], []time.Duration{5 * time.Minute, 5 * time.Minute, 243 * time.Second})
}

func TestGivenMovesEarnNoTime(t *testing.T) {
	tb := continued(t, Terms{Control: periods(2, 10)}, "e4 e5 Nf3").wantLeft(10*Day, 10*Day)
	tb.play("Nc6 Bb5").wantLeft(10*Day, 10*Day).play("a6").wantLeft(10*Day, 20*Day)
}

func TestGivenMovesCountForRepetition(t *testing.T) {
	continued(t, untimed, shuffle).play(shuffle).do(ann, Game.ClaimDraw).wantOutcome(chess.Draw, chess.ThreefoldRepetition)
}

func TestARematchGoesOnFromTheSameMoves(t *testing.T) {
	c, err := continued(t, threeDays, "e4 e5 f4").play("exf4 Nf3").do(bo, Game.Resign).Rematch(2, ann, epoch)
	equal(t, "error", err, nil)
	equal(t, "Black", accepted(t, c, chess.White).wantMoves("e4 e5 f4").Players[chess.Black].ID, ann)
}

func TestMovesThatCannotBeContinued(t *testing.T) {
	line := func(moves string) chess.Line {
		l := chess.NewLine(chess.Start())
		for _, m := range newTable(t, untimed, "").parse(moves) {
			l, _ = l.Play(m)
		}
		return l
	}
	passed, _ := line("e4").Pass()
	for given, want := range map[chess.Line]error{
		line("f3 e5 g4 Qh4"):                        ErrGivenIsOver,
		line(strings.Repeat(shuffle, 4) + "e4"):     ErrGivenIsOver,
		line(strings.Repeat(shuffle, MaxGiven/4+1)): ErrGivenTooLong,
		passed:                               ErrGivenPasses,
		chess.NewLine(line("e4").Position()): ErrIllegalMove,
	} {
		_, err := Challenge{From: Player{ID: ann}, Start: chess.Start(), Given: given}.Issue(epoch)
		equal(t, "error", err, want)
	}
}

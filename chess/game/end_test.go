package game

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestOnlyThePlayerToMoveMoves(t *testing.T) {
	tb := newTable(t, untimed, "").wantNotice(NewBoard, chess.White)
	e4 := move(tb.parse("e4")[0])
	equal(t, "awaited", [...]bool{tb.Awaits(ann), tb.Awaits(bo), tb.Awaits(cy)}, [...]bool{true, false, false})
	tb.refuse(bo, e4, ErrNotYourTurn).refuse(ann, move(chess.NoMove), ErrIllegalMove)
	tb.do(ann, e4).wantNotice(NewBoard, chess.Black).refuse(bo, e4, ErrIllegalMove)
	equal(t, "latest", tb.Latest, Latest{Played: 1})
}

func TestSpectatorsAndFinishedGamesAreRefusedEverything(t *testing.T) {
	tb := newTable(t, threeDays, "e4 e5").do(bo, Game.Draw)
	over := newTable(t, threeDays, "e4 e5").do(bo, Game.Draw).do(bo, Game.Resign).wantNothingDue()
	for _, act := range []action{
		move(tb.parse("Nf3")[0]), Game.Resign, Game.Abort, Game.Draw, Game.ClaimDraw, Game.Takeback, Game.ClaimWin,
		Game.GiveTime, accept(1), decline(1), addPlan(tb.parse("Nf3 Nc6 Bb5")), clearPlans,
	} {
		tb.refuse(cy, act, ErrNotPlayer).refuse(0, act, ErrNotPlayer)
		over.refuse(ann, act, ErrOver)
	}
}

func TestEndingsAtOnce(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		result           chess.Result
		ending           chess.Ending
	}{
		{"mate", chess.StartFEN, "f3 e5 g4 Qh4", chess.BlackWins, chess.Checkmate},
		{"mate outranks 75 moves", "7k/8/6K1/8/8/8/8/R7 w - - 149 99", "Ra8", chess.WhiteWins, chess.Checkmate},
		{"75 moves", "7k/8/6K1/8/8/8/8/R7 w - - 149 99", "Ra2", chess.Draw, chess.SeventyFiveMoves},
		{"stalemate", "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", chess.Draw, chess.Stalemate},
		{"fivefold", chess.StartFEN, strings.Repeat(shuffle, 4), chess.Draw, chess.FivefoldRepetition},
		{"bare kings", "7k/8/8/8/8/8/r7/K7 w - - 0 1", "Kxa2", chess.Draw, chess.InsufficientMaterial},
		{"one knight", "7k/8/8/8/8/8/r7/KN6 w - - 0 1", "Kxa2", chess.Draw, chess.InsufficientMaterial},
		{"bishops on one colour", "5b1k/8/8/8/8/8/r7/K1B5 w - - 0 1", "Kxa2", chess.Draw, chess.InsufficientMaterial},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := newTableAt(t, c.fen, threeDays).wait(Day).play(c.moves)
			tb.wantOutcome(c.result, c.ending).wantNothingDue()
			equal(t, "ended by", tb.EndedBy, tb.ToMove().Other())
			equal(t, "ended", tb.Ended, epoch.Add(Day))
		})
	}
}

func TestAnEndingWithdrawsOffers(t *testing.T) {
	tb := newTable(t, untimed, "f3 e5 g4").do(bo, Game.Draw).play("Qh4")
	equal(t, "offer", tb.DrawOffer, Offer{})
}

func TestEitherPlayerMayClaim(t *testing.T) {
	for _, player := range []PlayerID{ann, bo} {
		for _, claim := range []action{Game.ClaimDraw, Game.Draw} {
			newTable(t, untimed, shuffle+"Nf3 Nf6 Ng1").refuse(player, Game.ClaimDraw, ErrNoClaim).
				play("Ng8").wantOn().do(player, claim).wantOutcome(chess.Draw, chess.ThreefoldRepetition)
			newTableAt(t, "7k/8/6K1/8/8/8/8/R7 w - - 99 99", untimed).refuse(player, Game.ClaimDraw, ErrNoClaim).
				play("Ra2").wantOn().do(player, claim).wantOutcome(chess.Draw, chess.FiftyMoves)
		}
	}
	newTable(t, untimed, shuffle+shuffle+"e4").refuse(ann, Game.ClaimDraw, ErrNoClaim)
}

func TestRepetitionNeedsTheSameRights(t *testing.T) {
	const rooks = "Rg1 Rg8 Rh1 Rh8 "
	newTable(t, untimed, "Nf3 Nf6 "+rooks+rooks).refuse(ann, Game.ClaimDraw, ErrNoClaim).
		play(rooks).do(ann, Game.ClaimDraw)
	newTable(t, untimed, "e4 a6 e5 d5 "+shuffle+shuffle).refuse(ann, Game.ClaimDraw, ErrNoClaim)
	newTable(t, untimed, "e4 e5 "+shuffle+shuffle).do(ann, Game.ClaimDraw)
}

func TestResignAndAbort(t *testing.T) {
	newTable(t, untimed, "e4 e5").do(bo, Game.Resign).wantOutcome(chess.WhiteWins, Resignation).wantNotice(NewBoard, chess.Black)
	newTable(t, untimed, "e4 e5").refuse(ann, Game.Abort, ErrUnderWay).do(ann, Game.Resign).wantOutcome(chess.BlackWins, Resignation)
	newTable(t, untimed, "").do(bo, Game.Abort).wantOutcome(chess.Undecided, Aborted)
	newTable(t, untimed, "e4").do(ann, Game.Abort).wantOutcome(chess.Undecided, Aborted)
}

func TestTheLongestGameIsDrawn(t *testing.T) {
	tb, dice := newTable(t, untimed, ""), rand.New(rand.NewPCG(1, 2))
	for !tb.Over() {
		// Pawn moves and captures are saved up for when the 75 moves run out.
		p, moves := tb.Position(), tb.Position().LegalMoves()
		dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		choice := moves[0]
		for _, m := range moves {
			next, _ := p.Play(m)
			if !next.InCheck() && (next.QuietPlies() == 0) == (p.QuietPlies() > 120) {
				choice = m
			}
		}
		tb.do(tb.Players[tb.ToMove()].ID, move(choice))
	}
	tb.wantOutcome(chess.Draw, TooLong)
	equal(t, "plies", tb.Line.Len(), MaxPlies)
}

func TestForget(t *testing.T) {
	newTable(t, untimed, "e4").do(ann, Game.Forget).wantOutcome(chess.Undecided, Aborted)
	newTable(t, untimed, "f3 e5 g4 Qh4").do(bo, Game.Forget).wantOutcome(chess.BlackWins, chess.Checkmate).wantSilence()

	tb := newTable(t, untimed, "e4 e5").plan(bo, "Nf3 Nc6").refuse(cy, Game.Forget, ErrNotPlayer)
	tb.do(bo, Game.Forget).wantOutcome(chess.WhiteWins, Resignation).refuse(0, Game.Forget, ErrNotPlayer)
	equal(t, "players", tb.Players, [2]Player{{ann, "Ann"}, {}})
	equal(t, "plans", tb.Plans, [2][]Plan{})
}

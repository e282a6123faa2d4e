package game

import (
	"testing"

	"pawnpost/chess"
)

// newVariantTable begins from the variant's own start if fen is empty.
func newVariantTable(t *testing.T, variant chess.Variant, fen string, terms Terms) *table {
	t.Helper()
	start := variant.Start()
	if fen != "" {
		var err error
		if start, err = chess.ParseFEN(fen, variant); err != nil {
			t.Fatal(err)
		}
	}
	tb := &table{t: t, now: Now{At: epoch}}
	return tb.take(New(1, Player{ann, "Ann"}, Player{bo, "Bo"}, start, terms, tb.now))
}

func TestTheSideThatEndsAVariantNeedNotWin(t *testing.T) {
	const race = "8/k6K/8/8/8/8/8/8 w - -"
	for _, c := range []struct {
		variant    chess.Variant
		fen, moves string
		result     chess.Result
		by         chess.Color
	}{
		{chess.Antichess, "8/8/8/8/8/8/r7/K7 w - -", "Kxa2", chess.BlackWins, chess.White},
		{chess.RacingKings, race, "Kh8 Ka6", chess.WhiteWins, chess.Black},
		{chess.RacingKings, race, "Kh8 Ka8", chess.Draw, chess.Black},
	} {
		tb := newVariantTable(t, c.variant, c.fen, threeDays).play(c.moves).wantOutcome(c.result, chess.VariantEnding).wantNothingDue()
		equal(t, "ended by", tb.EndedBy, c.by)
	}
}

func TestATimeoutLosesExceptToAKingThatCannotWin(t *testing.T) {
	for variant, want := range map[chess.Variant]chess.Outcome{
		chess.ThreeCheck:    {Result: chess.Draw, Ending: TimeoutWithoutMaterial},
		chess.Atomic:        {Result: chess.Draw, Ending: TimeoutWithoutMaterial},
		chess.KingOfTheHill: {Result: chess.BlackWins, Ending: Timeout},
		chess.Crazyhouse:    {Result: chess.BlackWins, Ending: Timeout},
		chess.Antichess:     {Result: chess.BlackWins, Ending: Timeout},
		chess.RacingKings:   {Result: chess.BlackWins, Ending: Timeout},
	} {
		newVariantTable(t, variant, "8/8/8/8/8/8/k7/6RK w - -", threeDays).play("Kh2 Ka3").runOut().tick().wantOutcome(want.Result, want.Ending)
	}
}

func TestTouchMoveBindsNoDrop(t *testing.T) {
	touch := func(square chess.Square) action {
		return func(g Game, p PlayerID, now Now) (Game, []Notice, error) {
			g, err := g.Touch(p, square, now)
			return g, nil, err
		}
	}
	tb := newVariantTable(t, chess.Crazyhouse, "", Terms{Strict: true}).play("e4 d5 exd5 Qxd5").do(ann, touch(chess.E4))
	equal(t, "touched", tb.Touched, 0)
	tb.do(ann, touch(chess.G1)).refuse(ann, move(tb.parse("@e4")[0]), ErrTouched)
}

func TestATakebackRestoresPocketsAndConditionalDrops(t *testing.T) {
	tb := newVariantTable(t, chess.Crazyhouse, "", threeDays).play("e4 d5 exd5")
	before := tb.Position()
	tb.do(ann, addPlan(tb.parse("Qxd5 @e4"))).play("Qxd5").wantMoves("e4 d5 exd5 Qxd5 @e4").takeBack(bo)
	equal(t, "position", tb.Position(), before)
	tb.play("Qxd5").wantMoves("e4 d5 exd5 Qxd5 @e4")
}

func TestARematchKeepsTheVariantAndOddsTakeNone(t *testing.T) {
	for _, variant := range chess.Variants()[1:] {
		tb := newVariantTable(t, variant, "", Terms{Rated: true}).do(ann, Game.Resign)
		c, err := tb.Rematch(2, ann, epoch)
		if err != nil || c.Start != variant.Start() || !c.Terms.Rated {
			t.Errorf("a rematch of %v is %+v, %v", variant, c, err)
		}
		c.Terms.Odds = QueenOdds
		_, err = c.Issue(epoch)
		equal(t, "refusal of odds", err, error(ErrBadOdds))
	}
}

package game

import (
	"testing"

	"pawnpost/chess"
)

func TestTheChallengerStartsWithoutThePiece(t *testing.T) {
	for odds, squares := range map[Odds][2]string{QueenOdds: {"d1", "d8"}, RookOdds: {"a1", "a8"}, KnightOdds: {"b1", "b8"}, PawnOdds: {"f2", "f7"}} {
		for _, lot := range [...]chess.Color{chess.White, chess.Black} {
			tb := accepted(t, Challenge{Start: chess.Start(), Terms: Terms{Odds: odds, Rated: true}}, lot)
			var changed []string
			for square := range chess.Square(64) {
				if tb.Position().Board().At(square) != chess.Start().Board().At(square) {
					changed = append(changed, square.String())
				}
			}
			equal(t, "changed squares", changed, []string{squares[lot]})
			giver, atOdds := tb.OddsGiver()
			if !atOdds || giver != lot || tb.Players[giver].ID != ann || tb.Terms.Rated || tb.ToMove() != chess.White {
				t.Errorf("%s odds by %v gave %+v", odds, lot, tb.Game)
			}
		}
	}
}

func TestTheSamePlayerGivesOddsInEveryRematch(t *testing.T) {
	g := accepted(t, Challenge{Start: chess.Start(), Color: AsWhite, Terms: Terms{Odds: RookOdds}}, chess.Black).Game
	for round, asker := range []PlayerID{bo, bo, ann, ann} {
		g, _, _ = g.Resign(bo, Now{At: epoch})
		c, err := g.Rematch(2, asker, epoch)
		equal(t, "error", err, nil)
		g, _, err = c.Accept(c.To, chess.White, Now{At: epoch})
		equal(t, "error", err, nil)
		giver, _ := g.OddsGiver()
		equal(t, "giver", g.Players[giver].ID, ann)
		equal(t, "giver's colour", giver, chess.Color(1-round%2))
	}
}

func TestOddsNeedTheUsualStart(t *testing.T) {
	opened := newTable(t, untimed, "e4").Line
	for _, c := range []Challenge{
		{Start: chess.Start(), Terms: Terms{Odds: "king"}},
		{Start: opened.Position(), Terms: Terms{Odds: QueenOdds}},
		{Start: chess.Start(), Given: opened, Terms: Terms{Odds: QueenOdds}},
	} {
		c.From.ID = ann
		_, err := c.Issue(epoch)
		equal(t, "error", err, error(ErrBadOdds))
	}
}

package game_test

import (
	"errors"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

func TestAnArbiterMayDoWhatPlayersMayNot(t *testing.T) {
	now := game.Now{At: time.Unix(1e9, 0)}
	terms := game.Terms{Control: game.TimeControl{PerMove: game.Day}, NoFavours: true}
	g, _ := game.New(1, game.Player{ID: 1}, game.Player{ID: 2}, chess.Start(), terms, now)
	for want, act := range map[game.Refusal]func(game.PlayerID, game.Now) (game.Game, []game.Notice, error){
		game.ErrNoAborts: g.Abort, game.ErrNoGifts: g.GiveTime, game.ErrNoTakebacks: g.Takeback,
	} {
		if _, _, err := act(1, now); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	g, err := g.AddTime(chess.White, time.Hour, now)
	if left := g.TimeLeft(chess.White, now); err != nil || left != 25*time.Hour {
		t.Errorf("%v is left, with error %v", left, err)
	}
	for _, want := range []chess.Outcome{{Result: chess.Draw, Ending: game.Ruled}, {Ending: game.Voided}, {Result: chess.BlackWins, Ending: game.Ruled}} {
		before, later := g.Turn, game.Now{At: now.At.Add(time.Duration(g.Turn-1) * time.Hour)}
		if g, _, err = g.Rule(want.Result, later); err != nil || g.Outcome != want || g.Turn != before+1 || !g.Ended.Equal(now.At) {
			t.Errorf("ruling %v gave %v on turn %d at %v, with error %v", want, g.Outcome, g.Turn, g.Ended, err)
		}
		if _, _, err := g.Rule(want.Result, later); !errors.Is(err, game.ErrSameResult) {
			t.Errorf("ruling %v again gave %v", want, err)
		}
	}
}

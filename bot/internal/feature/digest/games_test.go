package digest

import (
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	ann, bo      ids.Member  = 1 << 40, 1<<40 + 1
	open, hidden ids.Channel = 1, 2
)

var monday = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

func testTally() *tally {
	return newTally(week{monday, monday.Add(7 * game.Day)}, audience{sees: func(id ids.Channel) bool { return id == open }})
}

// resigned returns a game that Ann and Bo played so many minutes into the week.
func resigned(t *testing.T, minute int, loser ids.Member, channel ids.Channel) storage.Game {
	now := game.Now{At: monday.Add(time.Duration(minute) * time.Minute)}
	g, _ := game.New(game.ID(1000+minute), game.Player{ID: ann}, game.Player{ID: bo}, chess.Start(), game.Terms{}, now)
	for _, p := range g.Players {
		g, _, _ = g.Move(p.ID, g.Position().LegalMoves()[0], now)
	}
	g, _, err := g.Resign(loser, now)
	if err != nil {
		t.Fatal(err)
	}
	return storage.Game{Game: g, Home: storage.Home{Parent: channel}}
}

func TestAHiddenGameEndsAStreakButAddsToNone(t *testing.T) {
	sum := testTally()
	for _, g := range []storage.Game{
		resigned(t, 7, bo, open), resigned(t, 6, ann, hidden), resigned(t, 5, bo, open), resigned(t, 4, bo, hidden),
		resigned(t, 3, bo, open), resigned(t, 2, bo, open), resigned(t, -1, bo, open),
	} {
		_ = sum.add(g)
	}
	if got := sum.longestStreaks(); sum.games != 4 || len(got) != 1 || got[0].Player.ID != ann || got[0].Wins != 3 {
		t.Errorf("%d games give the streaks %+v", sum.games, got)
	}
}

func TestACountIsCutOnlyIfTheReadingEndsWithinTheWeek(t *testing.T) {
	for last, want := range map[int]bool{1: true, -1: false} {
		sum, g := testTally(), resigned(t, 2, bo, open)
		for range gamesRead - 1 {
			_ = sum.add(g)
		}
		if _ = sum.add(resigned(t, last, bo, open)); sum.isCut() != want {
			t.Errorf("with the last game at minute %d, the count is cut: %v", last, !want)
		}
	}
}

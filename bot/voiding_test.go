package bot

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// cheatedClub has 30 wins by Cy among honest games, and a bar on Cy whose voiding is stuck after its first batch.
func cheatedClub(t *testing.T) (c *conversation, stuck *atomic.Bool) {
	c, stuck = startedChat(t), new(atomic.Bool)
	c.playRated("Di", "Ed", "")
	c.playRated("Cy", "Di", "")
	won := c.finishedInOrder()[1]
	var copies []storage.Game
	for range 29 {
		won.ID, won.Version, won.Home.Post = won.ID-1<<30, 0, 0
		copies = append(copies, won)
	}
	c.check(c.store.Commit(c.ctx, storage.Change{Games: copies}))
	c.playRated("Ed", "Di", "")

	var batches atomic.Int32
	c.onCommit(func(change storage.Change, write func() error) error {
		voids := slices.ContainsFunc(change.Games, func(g storage.Game) bool { return g.Outcome.Ending == game.Voided })
		erases := slices.ContainsFunc(change.Notices, func(n storage.Notice) bool { return n.Erasing })
		if voids && !erases && len(change.DropNotices) == 0 && stuck.Load() && batches.Add(1) > 1 {
			return errors.New("the power is off")
		}
		return write()
	})
	stuck.Store(true)
	c.do("Ida: /admin bar member:@Cy reason:Engine void_games:True")
	c.do("Ida presses Confirm")
	c.wantVoided(25)
	return c, stuck
}

func (c *conversation) wantVoided(want int) {
	c.t.Helper()
	if got := len(slices.DeleteFunc(c.finishedInOrder(), func(g storage.Game) bool { return g.Outcome.Ending != game.Voided })); got != want {
		c.t.Fatalf("%d games are void, not %d", got, want)
	}
}

func TestVoidingGoesOnAfterARestart(t *testing.T) {
	c, stuck := cheatedClub(t)
	c.do("the bot stops")
	stuck.Store(false)
	c.do("the bot starts")
	c.wantVoided(30)
	c.wantReplayedRatings()
}

func TestBeingForgottenSavesNoGameFromVoiding(t *testing.T) {
	c, stuck := cheatedClub(t)
	c.do("Cy: /forget")
	c.do("Cy presses Erase my data")
	c.wantVoided(30)
	stuck.Store(false)
	c.do("wait 1m")
	c.wantReplayedRatings()
}

func TestVoidingReachesATournamentsGames(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	c.do("Cy: /tournament create name:Cup time:1d")
	c.do("Cy Di Ed Flo join")
	c.do("Cy presses Start")
	c.do("Cy wins their game")
	for _, name := range [...]string{"Di", "Ed"} {
		if games, _ := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Member: c.member(name)}); len(games) == 1 {
			c.do("%s wins their game", name)
			break
		}
	}
	c.do("Ida: /admin bar member:@Cy reason:Engine void_games:True")
	c.do("Ida presses Confirm")
	c.wantVoided(2)
	c.wantReplayedRatings()
}

func TestAReportOnABoardsGameSaysHowToNameIt(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none", "Ann Bo")
	first := c.onlyGameOf("Ann")
	c.do("Ann wins their game")
	c.do("Bo: /report reason:Engine game:%d", first.ID)
	c.sees("use /arbiter with game:"+ids.Format(first.ID), "Ida: /arbiter reports")
}

func TestAGameUnderWayThatABarEndsAndVoidsIsNeverRated(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	c.do("Ida: /tournament create name:Cup time:1d")
	c.do("Cy Di join")
	c.do("Ida presses Start")
	c.do("in thread 2")
	c.do("Cy: e4")
	c.do("Di: e5")
	c.wantMoves(c.here, "e4 e5")
	c.do("Ida: /admin bar member:@Di reason:Engine void_games:True")
	c.sees("An arbiter voided the game", "Ida presses Confirm")
	c.wantVoided(1)
	c.wantReplayedRatings()
	c.sees("Nobody here has a correspondence rating", "Cy: /leaderboard")
}

package bot

import (
	"fmt"
	"strings"
	"testing"

	"pawnpost/bot/standin"
	"pawnpost/storage"
)

// largeEvent starts a Swiss of Ann, Bo and so many others, whose names are as long as any when escaped. Bo is seeded last.
func largeEvent(t *testing.T, others int) *conversation {
	c := newChat(t, true)
	c.start()
	c.do("in #chess")
	c.do("Ida: /tournament create name:Open format:swiss rounds:1 time:1d")
	c.do("Ann join")
	post := c.newest(0, 0, func(m standin.Message) bool { _, found := m.Button("Join"); return found })
	for i := range others {
		player := c.discord.AddUser(standin.User{Username: fmt.Sprint("player", i), GlobalName: strings.Repeat("_", 32)})
		c.discord.Join(c.guild, player, standin.Membership{})
		c.await(c.pressLabel(player, post, "Join"), nil)
	}
	c.do("Bo join")
	c.do("Ida presses Start")
	return c
}

func TestALargeRoundIsOnePostWithPages(t *testing.T) {
	skipIfShort(t)
	c := largeEvent(t, 42)
	// The bot's greeting and the event's post come first.
	if posts := c.discord.Messages(0, c.here); len(posts) != 3 || strings.Count(posts[2].Embeds[0].Description, "[open]") != 20 {
		t.Fatalf("the channel has %d posts, after:\n%s", len(posts), &c.out)
	}
	c.sees("Page 2 of 2", "Bo presses All pairings")
	c.wantSeen("👈", 1)
	c.sees("` 1` Ann vs", "Bo presses Previous")
	for _, forged := range []string{"0", "2", "x", "-1:<"} {
		c.sees("That round has no games", "Bo forges pairings:%d:0:%s", c.onlyGameOf("Bo").Round.Tournament, forged)
	}
}

func TestStandingsArePagedAndAlwaysHaveTheReadersRow(t *testing.T) {
	skipIfShort(t)
	c := largeEvent(t, 42)
	c.sees("Page 1 of 3", "Bo: /tournament standings")
	for _, page := range []string{"Page 2 of 3", "Page 3 of 3"} {
		c.sees(page, "Bo presses Next")
		if text := c.lastPrivate("Bo").Embeds[0].Description; strings.Count(text, "Bo: **0** · Buchholz 0 · SB 0 👈") != 1 || strings.Count(text, "👈") != 1 {
			t.Errorf("%s is:\n%s", page, text)
		}
	}
	c.sees("Page 1 of 3", "Bo presses Share")
	c.wantSeen("👈", 0)
	c.sees("Page 2 of 3", "Cy presses Next")
}

func TestAWinnerBelowAPlayerWhoWithdrewIsExplained(t *testing.T) {
	skipIfShort(t)
	c := startedEvent(t, "format:swiss rounds:2 break:1h", "Ada Ben Cy Di")
	c.do("Ada wins their game")
	c.do("Ben draws their game")
	c.script("Ada: /tournament leave\nAda presses Withdraw\nBen: /tournament leave\nBen presses Withdraw")
	c.script("Cy: /tournament leave\nCy presses Withdraw")
	c.wantSeen("@Di wins, with a score of ½. Well played! Ada is ranked higher, but withdrew and so can't win.", 1)
}

func TestARoundThatTheReleaseBeganGoesOn(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none", "Ada Ben")
	g := c.onlyGameOf("Ada")
	g.Home.Listed, g.Home.Board = false, 0
	c.check(c.store.Commit(c.ctx, storage.Change{Games: []storage.Game{g}, DropRecords: c.recordsOfKind("tournament_round")}))
	c.do("the bot restarts")
	c.do("Ada wins their game")
	if next := c.onlyGameOf("Ada").Home; next.Board != 1 || !next.InThread() || next.Channel == g.Home.Channel {
		t.Errorf("the next game's home is %+v", next)
	}
	c.do("Ada wins their game")
	c.wantSeen("@Ada wins, with a score of 2", 1)
}

func TestARestoreToABreakIsToldOfInTheBoardsThread(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:10min", "Ann Bo")
	c.script(`
		Ann wins their game
		wait 5m
		the store is backed up
		wait 5m1s
		in thread 1
		Bo and Ann play: d4 d5
		the bot stops
		wait 10m
		the backup is restored`)
	c.sees("so the game is lost", "the bot starts")
	c.do("Bo: c4")
	c.wantMoves(c.here, "c4")
}

func TestARulingOnAnEarlierGameLeavesTheBoardToTheNext(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none", "Ann Bo")
	first := c.onlyGameOf("Ann")
	c.do("Ann wins their game")
	c.wantSeen("the game is over", 1)
	c.do("in thread 1")
	c.sees("A new game may be on at this board", "Ida: /admin result winner:draw reason:Agreed")
	c.do("Ida: /admin result winner:draw reason:Agreed game:%d", first.ID)
	c.sees("` 1` Ann **½–½** Bo", "Ida presses Confirm")
	c.wantSeen("ruled Ann vs Bo", 2)
	c.wantSeen("the game is over", 0)
	c.do("Bo: c4")
	c.wantMoves(c.here, "c4")
}

func TestAMoveTypedLateForTheLastGameIsNotPlayedInTheNext(t *testing.T) {
	for name, late := range map[string]string{"bare": "Nc3", "addressed": "!move Nc3", "command": "/move move:Nc3"} {
		for end, steps := range map[string]string{"flag": "wait 5m1s", "resignation": "Ann: /resign\nAnn presses Resign"} {
			t.Run(name+" after a "+end, func(t *testing.T) {
				c := startedEvent(t, "time:5+0 double:true break:none", "Ann Bo")
				c.script("in thread 1\nAnn and Bo play: e4 e5 d4\n" + steps)
				c.do("Bo: %s", late)
				if g := c.onlyGameOf("Bo"); g.Round.Number != 2 || g.Line.Len() != 0 {
					t.Fatalf("round %d has %d moves, after:\n%s", g.Round.Number, g.Line.Len(), &c.out)
				}
				c.do("Bo presses Play")
				c.do("Ann: d5")
				c.wantMoves(c.here, "Nc3 d5")
			})
		}
	}
}

func TestAnAnswerToAVariantsWinningMoveIsNotPlayedInTheNextGame(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none variant:kingofthehill", "Ann Bo")
	c.script("in thread 1\nAnn and Bo play: e4 e6 Ke2 a6 Kd3 a5 Kd4\nBo: a4")
	if g := c.onlyGameOf("Bo"); g.Round.Number != 2 || g.Line.Len() != 0 {
		t.Fatalf("round %d has %d moves, after:\n%s", g.Round.Number, g.Line.Len(), &c.out)
	}
	c.do("Bo presses Play")
	c.wantMoves(c.here, "a4")
}

func TestAMoveThatCannotBeLateNeedsNoConfirming(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none", "Ann Bo")
	c.script("in thread 1\nAnn and Bo play: e4 e5 d4\nwait 5m1s\nwait 15s\nBo: Nc3")
	c.wantMoves(c.here, "Nc3")
}

func TestAPlayerAtTheirOldBoardIsSentToTheirNew(t *testing.T) {
	c := startedEvent(t, "time:5+0 break:none", "Ann Bo Cy Di")
	c.script("the rest of the round is played\nin thread 1")
	for _, asked := range []string{"e4", "!move e4", "!move resign", "/move move:e4", "/resign", "/draw"} {
		c.sees("Your game is on another board", "Ann: %s", asked)
	}
	c.sees("White to move: Di", "Ann: /board")
	c.sees("Only the two players", "Ed: /resign")
	if g := c.onlyGameOf("Ann"); g.Line.Len() != 0 {
		t.Errorf("Ann's game has %d moves", g.Line.Len())
	}
}

func TestARestoreWithoutTheLastBoardPlaysNoMoveOfTheNextGame(t *testing.T) {
	c := startedEvent(t, "time:5+0 double:true break:none", "Ann Bo")
	c.script("in thread 1\nAnn: e4\nthe store is backed up\nBo: /resign\nBo presses Resign")
	c.discord.Join(c.guild, c.member("Hal"), standin.Membership{Permissions: standin.ManageMessages})
	last := c.newest(0, 0, func(m standin.Message) bool { return strings.Contains(m.Content, "the game is over") })
	c.check(c.discord.Delete(c.member("Hal"), last.ID))
	c.script(`
		Bo and Ann play: e3 d5
		the bot stops
		Bo: c5
		wait 10m
		the backup is restored`)
	c.sees("so the game is lost", "the bot starts")
	if g := c.onlyGameOf("Ann"); g.Round.Number != 1 || g.Line.Len() != 1 {
		t.Fatalf("round %d has %d moves, after:\n%s", g.Round.Number, g.Line.Len(), &c.out)
	}
	c.do("Bo: e5")
	if g := c.onlyGameOf("Ann"); g.Line.Len() != 2 {
		t.Errorf("the game does not go on, after:\n%s", &c.out)
	}
}

func TestALostAnswerToANewBoardCostsOneEmptyThread(t *testing.T) {
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		post := c.openSwiss(4, "rounds:2 break:10s time:3+0")
		c.discord.FailNext(standin.Match{Route: standin.StartBareThread}, 1, failuresByName["after making it"])
		c.playSwiss(post, 4)
		if threads := len(c.discord.Threads(c.here)); threads != 3 {
			t.Errorf("two boards have %d threads", threads)
		}
	})
}

package bot

import (
	"cmp"
	"net/http"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

// A player with Confirm on cannot move until their preview is up.
func TestAClockStopsWhileAPreviewIsLate(t *testing.T) {
	t.Parallel()
	for name, delay := range map[string]func(c *conversation){
		"a request that hangs": func(c *conversation) { time.AfterFunc(9*time.Second, c.discord.HoldNext(anyPost, 1).Release) },
		"an offer ahead of it meets a 429": func(c *conversation) {
			c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 28 * time.Second})
			call, _ := c.call("/draw")
			c.await(c.discord.Run(c.member("Bo"), c.here, call))
		},
		"short 429s": func(c *conversation) {
			c.discord.FailNext(anyPost, 7, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 4 * time.Second})
		},
	} {
		t.Run(name, func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				thinking(c)
				before := c.discord.Cursor()
				delay(c)
				const thought = 8 * time.Second
				c.say("Ann", c.here, "Nf3")
				c.awaitPost(before, "Play **Nf3**?")
				c.wait(time.Second)
				if g := c.gameIn(c.here); g.Over() {
					c.t.Fatalf("the game ended by %s", g.Outcome.Ending)
				}
				c.do("Ann presses Play")
				if used := 15*time.Second - c.gameIn(c.here).Readings[2]; (used - thought - time.Second).Abs() > 300*time.Millisecond {
					c.t.Errorf("%v of thought cost %v", thought+time.Second, used)
				}
			})
		})
	}
}

func TestAClockGoesOnOnceAnAnswerIsGivenUp(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		const autoMod = 200000
		c.start()
		c.do("Ann and Bo start a game time:15s/move")
		c.do("Ann and Bo play: e4 e5")
		c.wait(5 * time.Second)
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusBadGateway})
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusBadRequest, Code: autoMod})
		c.say("Ann", c.here, "Ke4")
		c.wait(time.Minute)
		if g := c.gameIn(c.here); !g.Over() {
			c.t.Errorf("a minute later the game goes on; on hold: %v", g.OnHold())
		}
	})
}

// thinking starts a game of 15 s a move in which Ann, who confirms her moves, has thought for 8 s.
func thinking(c *conversation) {
	c.start()
	c.do("Ann and Bo start a game time:15s/move")
	c.do("Ann: e4")
	board := c.move("Bo", "e5")
	c.do("Ann: /settings")
	c.do("Ann presses Confirm moves: off")
	c.wait(time.Until(postedAt(board).Add(8 * time.Second)))
}

// wantTimeLeft checks the clock of the player to move, and that it then runs out.
func (c *conversation) wantTimeLeft(thread ids.Channel, want time.Duration) {
	c.t.Helper()
	g := c.gameIn(thread)
	if left := g.TimeLeft(g.ToMove(), c.shards()[0].Now(c.guild)); g.Over() || (left-want).Abs() > 600*time.Millisecond {
		c.t.Errorf("%v are left, want %v; the ending is %q", left, want, g.Outcome.Ending)
	}
	if c.wait(want + 20*time.Second); !c.gameIn(thread).Over() {
		c.t.Error("the clock has not gone on")
	}
}

func TestAClockStopsForALateAnswerOutsideItsThread(t *testing.T) {
	t.Parallel()
	for name, delay := range map[string]func(c *conversation){
		"a request that hangs": func(c *conversation) { time.AfterFunc(9*time.Second, c.discord.HoldNext(anyPost, 1).Release) },
		"a 429": func(c *conversation) {
			c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 40 * time.Second})
		},
		"502s": func(c *conversation) { c.discord.FailNext(anyPost, 5, standin.Failure{Status: http.StatusBadGateway}) },
	} {
		for _, place := range []string{"#chess", "a DM"} {
			t.Run(name+" in "+place, func(t *testing.T) {
				inSlowWorld(t, standin.Options{}, func(c *conversation) {
					thinking(c)
					before := c.discord.Cursor()
					delay(c)
					c.say("Ann", cmp.Or(c.channels[place], c.discord.DM(c.member("Ann"))), "!move Ke4")
					c.awaitPost(before, "can't reach e4")
					c.wait(time.Second)
					c.wantTimeLeft(c.here, 6*time.Second)
				})
			})
		}
	}
}

func TestAClockStopsWhileCommandsCannotBeAnswered(t *testing.T) {
	t.Parallel()
	for name, failing := range map[string]standin.Match{"all requests": {}, "only answers": {Route: standin.Callback}} {
		t.Run(name, func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				thinking(c)
				c.discord.SetChaos(standin.Chaos{Failures: []standin.RandomFailure{{Match: failing, Rate: 1, Failure: standin.Failure{Status: http.StatusBadGateway}}}})
				if failing.Route == "" {
					time.AfterFunc(time.Minute, func() { c.discord.SetChaos(standin.Chaos{}) })
				}
				before := c.discord.Cursor()
				call, _ := c.call("/move move:Nf3")
				_, err := c.discord.Run(c.member("Ann"), c.here, call)
				c.check(err)
				c.awaitBoard(before)
				c.wait(time.Second)
				c.wantTimeLeft(c.here, 6*time.Second)
			})
		})
	}
}

// runAnsweredLate runs a command that is deferred, and whose answer then hangs for 9 s.
func (c *conversation) runAnsweredLate(name, command string) {
	c.discord.FailNext(standin.Match{Route: standin.Callback}, 1, standin.Failure{Status: http.StatusBadGateway})
	time.AfterFunc(9*time.Second, c.discord.HoldNext(standin.Match{Route: standin.EditResponse}, 1).Release)
	c.run(name, command)
}

func TestAClockStopsForALateAnswerToACommand(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		thinking(c)
		c.runAnsweredLate("Ann", "/move move:Nf3")
		c.wait(time.Second)
		c.wantTimeLeft(c.here, 6*time.Second)
	})
}

func TestASlowJobStopsNoClock(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		thinking(c)
		c.runAnsweredLate("Ann", "/profile")
		if c.wait(time.Second); !c.gameIn(c.here).Over() {
			c.t.Error("asking for a profile has bought time")
		}
	})
}

func TestAMoveCountsWhileAnEarlierAnswerIsOverdue(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game time:15s/move")
		c.do("Ann: e4")
		c.wait(time.Until(postedAt(c.move("Bo", "e5")).Add(10 * time.Second)))
		time.AfterFunc(9*time.Second, c.discord.HoldNext(anyPost, 1).Release)
		c.say("Ann", c.discord.DM(c.member("Ann")), "Ke4")
		<-time.After(7 * time.Second)
		if board := c.move("Ann", "Nf3"); !strings.Contains(board.Content, "2. Nf3") {
			c.t.Errorf("the next board says: %s", board.Content)
		}
	})
}

package bot

import (
	"net/http"
	"testing"
	"time"

	"pawnpost/bot/standin"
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
				c.start()
				c.do("Ann and Bo start a game time:15s/move")
				c.do("Ann: e4")
				board := c.move("Bo", "e5")
				c.do("Ann: /settings")
				c.do("Ann presses Confirm moves: off")
				c.wait(time.Until(postedAt(board).Add(8 * time.Second)))
				before := c.discord.Cursor()
				delay(c)
				thought := time.Since(postedAt(board))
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

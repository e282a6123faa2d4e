package bot

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
)

// deliveryFaults each befall the next board, for about so long.
var deliveryFaults = []struct {
	name   string
	befall func(c *conversation, length time.Duration)
}{
	{"nothing", func(*conversation, time.Duration) {}},
	{"a 429", func(c *conversation, length time.Duration) {
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: length})
	}},
	{"a global 429", func(c *conversation, length time.Duration) {
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: length, Global: true})
	}},
	{"502s", func(c *conversation, length time.Duration) {
		time.AfterFunc(length, c.discord.FailNext(anyPost, 1000, standin.Failure{Status: http.StatusBadGateway}))
	}},
	{"cut connections", func(c *conversation, length time.Duration) {
		time.AfterFunc(length, c.discord.FailNext(anyPost, 1000, standin.Failure{}))
	}},
	{"a request that hangs", func(c *conversation, length time.Duration) {
		time.AfterFunc(length, c.discord.HoldNext(anyPost, 1).Release)
	}},
	{"an answer that hangs", func(c *conversation, length time.Duration) {
		time.AfterFunc(length%(10*time.Second), c.discord.HoldNextAnswer(anyPost, 1).Release)
	}},
	{"a lost answer", func(c *conversation, _ time.Duration) {
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusBadGateway, AfterEffect: true})
	}},
	{"a late event", func(c *conversation, length time.Duration) {
		c.discord.DelayNextEvent("MESSAGE_CREATE", length%(10*time.Second))
	}},
	{"spectators", func(c *conversation, _ time.Duration) {
		for range 10 {
			c.say("Cy", c.here, "!move Nf3")
		}
	}},
}

// Whatever befalls the boards, a player is charged the time from their board to their move, to
// the millisecond, and runs out when all that is left has passed.
func TestNoDelayOrFailureChangesATimeToThink(t *testing.T) {
	t.Parallel()
	seeds := uint64(60)
	if testing.Short() {
		seeds = 6
	}
	for seed := range seeds {
		inSlowWorld(t, standin.Options{Seed: seed}, func(c *conversation) {
			draws := rand.New(rand.NewPCG(seed, 13))
			upTo := func(most time.Duration) time.Duration {
				return time.Duration(1+draws.Int64N(most.Milliseconds())) * time.Millisecond
			}
			control, live := "15s/move", seed%2 == 0
			left := [2]time.Duration{15 * time.Second, 15 * time.Second}
			if live {
				control, left = "2+0", [2]time.Duration{2 * time.Minute, 2 * time.Minute}
			}
			c.start()
			c.do("Ann and Bo start a game time:%s", control)
			c.do("Ann: e4")
			board, story := c.move("Bo", "e5"), []string{fmt.Sprint("seed ", seed)}
			for i, move := range strings.Fields("Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6") {
				thought := upTo(15*time.Second - time.Millisecond)
				c.wait(time.Until(postedAt(board).Add(thought + time.Millisecond/2)))
				fault, length := deliveryFaults[draws.IntN(len(deliveryFaults))], upTo(90*time.Second)
				story = append(story, fmt.Sprintf("%s after %v, then %s (%v)", move, thought, fault.name, length))
				fault.befall(c, length)
				board = c.move([...]string{"Ann", "Bo"}[i%2], move)
				want := left[i%2] - thought
				if readings := c.gameIn(c.here).Readings; len(readings) != i+3 || readings[i+2] != want {
					c.t.Fatalf("the clocks read %v, want %v last:\n%s", readings, want, strings.Join(story, "\n"))
				}
				if live {
					left[i%2] = want
				}
			}
			c.wait(time.Until(postedAt(board).Add(left[0])))
			if last := c.awaitBoard(c.discord.Cursor()); !strings.Contains(last.Content, "ran out of time") || postedAt(last).Sub(postedAt(board)) > left[0]+3*time.Second {
				c.t.Errorf("%v after a board that allowed %v came %q:\n%s", postedAt(last).Sub(postedAt(board)), left[0], last.Content, strings.Join(story, "\n"))
			}
		})
	}
}

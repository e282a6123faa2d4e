package bot

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
)

// privateMessage returns the newest one that only a member sees.
func (c *conversation) privateMessage(name string) standin.Message {
	return c.newest(c.member(name), 0, func(m standin.Message) bool { return m.OnlyFor != 0 })
}

// tapTwice presses a button again before the first press is answered.
func (c *conversation) tapTwice(name, label string) {
	m := c.privateMessage(name)
	c.pressLabel(c.member(name), m, label)
	c.pressLabel(c.member(name), m, label)
	c.wait(3 * time.Second)
}

func TestADoubleTapDoesWhatOneTapDoes(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		for _, options := range []string{"time:1d strict:true", "time:2d", "time:3d"} {
			c.do("in #chess")
			c.do("Ann and Bo start a game %s", options)
		}
		c.do("Ann: /next")
		sitting := c.privateMessage("Ann").ID
		for _, label := range []string{"♘ g1", "Nf3", "Skip", "♙ e2", "e4"} {
			c.tapTwice("Ann", label)
		}
		for i, want := range []string{"Nf3", "", "e4"} {
			c.wantMoves(c.threads[i], want)
		}
		if m := c.privateMessage("Ann"); m.ID != sitting || !strings.Contains(m.Content, "You played **e4**") || !strings.Contains(m.Content, "the game that you skipped") {
			c.t.Errorf("the sitting ends with: %s", m.Content)
		}
	})
}

// pressAnsweredLate presses a button of a picker, whose picture then hangs for 9 s.
func (c *conversation) pressAnsweredLate(name, label string) {
	c.discord.FailNext(standin.Match{Route: standin.Callback}, 1, standin.Failure{Status: http.StatusBadGateway})
	time.AfterFunc(9*time.Second, c.discord.HoldNext(standin.Match{Route: standin.EditResponse}, 1).Release)
	c.pressLabel(c.member(name), c.privateMessage(name), label)
}

func TestAClockStopsWhileAPickerIsLate(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		thinking(c)
		c.do("Ann presses Move")
		left := c.gameIn(c.here).TimeLeft(chess.White, c.shards()[0].Now(c.guild))
		c.pressAnsweredLate("Ann", "♘ g1")
		c.wait(10 * time.Second)
		// The picture took a little over 9 s, and the rest was hers.
		c.wantTimeLeft(c.here, left-700*time.Millisecond)
	})
}

func TestALatePickerHoldsUpNoMove(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game")
		c.do("Ann presses Move")
		pressed := time.Now()
		c.pressAnsweredLate("Ann", "♘ g1")
		if took := postedAt(c.move("Ann", "e4")).Sub(pressed); took > time.Second {
			c.t.Errorf("the board came after %v", took)
		}
		c.wait(10 * time.Second)
	})
}

func TestAQuickPlayerIsNotToldToSlowDown(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		const games = 15
		c.start()
		for range games {
			c.do("in #chess")
			c.do("Ann and Bo start a game")
		}
		c.do("Ann: /settings")
		c.do("Ann presses Confirm moves: off")
		c.do("Ann: /next")
		// She presses as soon as each answer is there, and changes her mind in every game.
		for range games {
			for _, label := range []string{"♘ g1", "Back", "♙ e2", "e4", "Play"} {
				c.await(c.pressLabel(c.member("Ann"), c.privateMessage("Ann"), label), nil)
			}
		}
		for _, thread := range c.threads {
			c.wantMoves(thread, "e4")
		}
	})
}

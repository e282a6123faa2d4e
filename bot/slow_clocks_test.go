package bot

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess/engine"
	"pawnpost/storage/ids"
)

func TestARealisticDiscordAllowsFivePostsInFiveSeconds(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game")
		c.wait(5 * time.Second)
		c.do("Ann and Bo play: e4 e5 Nf3 Nc6 Bb5 a6")
		posts := c.discord.Requests(standin.Match{Route: standin.CreateMessage, Channel: c.here})[1:]
		if len(posts) != 6 {
			c.t.Fatalf("six moves took %d posts", len(posts))
		}
		for i, post := range posts[1:5] {
			if gap := post.At.Sub(posts[i].At); gap < 150*time.Millisecond || gap > 400*time.Millisecond {
				c.t.Errorf("post %d came %v after the one before", i+2, gap)
			}
		}
		if gap := posts[5].At.Sub(posts[0].At); gap < 5*time.Second || posts[5].Status != 200 {
			c.t.Errorf("the sixth post came %v after the first, with status %d", gap, posts[5].Status)
		}
	})
}

// boardsIn returns a thread's boards, oldest first.
func (c *conversation) boardsIn(thread ids.Channel) []standin.Message {
	return slices.DeleteFunc(c.discord.Messages(0, thread), func(m standin.Message) bool { return len(m.Files) == 0 })
}

// awaitBoard returns the next board here, at the moment when it appears.
func (c *conversation) awaitBoard(after standin.Cursor) standin.Message {
	c.t.Helper()
	change, err := c.discord.WaitChange(c.ctx, after, func(change standin.Change) bool {
		return change.Kind == standin.MessageCreated && change.Channel.ID == c.here && len(change.Message.Files) > 0
	})
	c.check(err)
	return change.Message
}

// move types a move, and returns its board at the moment when that appears.
func (c *conversation) move(name, text string) standin.Message {
	c.t.Helper()
	before := c.discord.Cursor()
	c.say(name, c.here, text)
	return c.awaitBoard(before)
}

func postedAt(m standin.Message) time.Time { return m.ID.Event().Time() }

var countdown = regexp.MustCompile(`<t:(\d+):R>`)

// wantFlagAfter lets the player to move run out, which must take their time from the board, and
// come when the board said.
func (c *conversation) wantFlagAfter(board standin.Message, allowance time.Duration) {
	c.t.Helper()
	last := c.awaitBoard(c.discord.Cursor())
	if took := postedAt(last).Sub(postedAt(board)); !strings.Contains(last.Content, "ran out of time") || took < allowance || took > allowance+8*time.Second {
		c.t.Errorf("%v after a board that allowed %v came %q", took, allowance, last.Content)
	}
	promised, _ := strconv.ParseInt(countdown.FindStringSubmatch(board.Content)[1], 10, 64)
	if early := postedAt(board).Add(allowance).Sub(time.Unix(promised, 0)); early < 0 || early > 1500*time.Millisecond {
		c.t.Errorf("the board's deadline was %v early", early)
	}
}

var anyPost = standin.Match{Route: standin.CreateMessage}

func TestAClockWaitsOutA429(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game time:15s/move")
		c.do("Ann and Bo play: e4 e5")
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 28 * time.Second})
		moved := time.Now()
		board := c.move("Ann", "Nf3")
		if late := postedAt(board).Sub(moved); late < 28*time.Second {
			c.t.Fatalf("the board came after only %v", late)
		}
		c.wantFlagAfter(board, 15*time.Second)
	})
}

func TestAClockStopsWhileItsPlayersAnswerIsHeldBack(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game time:1+0")
		c.do("Ann and Bo play: e4 e5")
		c.wait(5 * time.Second)
		c.discord.FailNext(anyPost, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 28 * time.Second})
		before := c.discord.Cursor()
		c.say("Ann", c.here, "Ke4")
		c.awaitPost(before, "can't reach e4")
		// Typing nonsense buys no time.
		for range 20 {
			c.say("Ann", c.here, "Ke4")
			c.wait(time.Second / 2)
		}
		c.do("Ann: Nf3")
		if used := time.Minute - c.gameIn(c.here).Readings[2]; (used - 15*time.Second).Abs() > 300*time.Millisecond {
			c.t.Errorf("15 s of thought cost %v", used)
		}
	})
}

// heckle has four spectators type a move once a second.
func (c *conversation) heckle(seconds int, eachSecond func(second int)) {
	for second := range seconds {
		for _, name := range [...]string{"Cy", "Di", "Ed", "Flo"} {
			c.say(name, c.here, "!move Nf3")
		}
		eachSecond(second)
		c.wait(time.Second)
	}
}

func TestSpectatorsHoldUpNeitherABoardNorAPlayersAnswer(t *testing.T) {
	t.Parallel()
	for moveAt := 5; moveAt < 15; moveAt++ {
		inSlowWorld(t, standin.Options{Seed: uint64(moveAt)}, func(c *conversation) {
			c.start()
			c.do("Ann and Bo start a game time:30s/move")
			c.do("Ann and Bo play: e4 e5")
			c.wait(5 * time.Second)
			began := time.Now()
			c.heckle(15, func(second int) {
				switch second {
				case 3:
					c.say("Ann", c.here, "Ke4")
				case moveAt:
					c.say("Ann", c.here, "Nf3")
				}
			})
			c.wait(5 * time.Second)
			board := c.boardsIn(c.here)[3]
			if late := postedAt(board).Sub(began) - time.Duration(moveAt)*time.Second; late > time.Second {
				c.t.Errorf("after a move at %d s, the board came %v late", moveAt, late)
			}
			c.wantSeen("Your king on e1", 1)
			replies := strings.Count(c.out.String(), "in reply")
			if c.wait(5 * time.Second); replies < 4 || replies > 15 {
				c.t.Errorf("60 tries got %d refusals", replies)
			}
			c.wantSeen("in reply", replies)
		})
	}
}

func TestAPlayersRefusalsAreMergedAndTheLastIsKept(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game")
		c.wait(5 * time.Second)
		for range 20 {
			c.say("Ann", c.here, "Ke4")
		}
		c.say("Ann", c.here, "Qh5")
		c.wait(time.Minute)
		c.wantSeen("in reply", 5)
		c.wantSeen("Your queen", 1)
	})
}

func TestABoardGoesBeforeRefusalsThatWereWaiting(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game")
		mend := c.discord.FailNext(anyPost, 1000, standin.Failure{Status: http.StatusBadGateway})
		c.heckle(5, func(int) {})
		c.say("Ann", c.here, "e4")
		c.wait(5 * time.Second)
		mend()
		c.wait(2 * time.Minute)
		posts := slices.DeleteFunc(c.discord.Messages(0, c.here), func(m standin.Message) bool { return m.Author != c.discord.Bot() })[1:]
		if len(posts) < 2 || len(posts) > 5 || len(posts[0].Files) == 0 || c.gameIn(c.here).OnHold() {
			c.showChanges()
			c.t.Errorf("want the board, a few refusals and a running clock:\n%s", &c.out)
		}
	})
}

// frozenClock holds back its timers while it is frozen, as a stopped process would.
type frozenClock struct {
	bubbleClock
	thaw atomic.Int64
}

func (f *frozenClock) AfterFunc(d time.Duration, ring func()) (stop func()) {
	return f.bubbleClock.AfterFunc(d, func() {
		time.Sleep(time.Until(time.Unix(0, f.thaw.Load())))
		ring()
	})
}

func TestAFreezeIsChargedToNobody(t *testing.T) {
	t.Parallel()
	for _, freeze := range []time.Duration{2 * time.Second, 9 * time.Second, 20 * time.Second, time.Hour} {
		inSlowWorld(t, standin.Options{}, func(c *conversation) {
			machine := &frozenClock{}
			c.machine = machine
			c.start()
			c.do("Ann and Bo start a game time:1+0")
			c.do("Ann and Bo play: e4 e5")
			c.wait(3 * time.Second)
			machine.thaw.Store(time.Now().Add(freeze).UnixNano())
			c.wait(freeze + 4*time.Second)
			c.do("Ann: Nf3")
			if used := time.Minute - c.gameIn(c.here).Readings[2]; (used - 7*time.Second).Abs() > 300*time.Millisecond {
				c.t.Errorf("7 s of thought and a freeze of %v cost %v", freeze, used)
			}
		})
	}
}

// queueingEngine has one worker, and takes a second for each search.
type queueingEngine struct {
	Engine
	worker chan struct{}
}

func (q queueingEngine) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	asked := time.Now()
	q.worker <- struct{}{}
	defer func() { <-q.worker }()
	waited := time.Since(asked)
	time.Sleep(time.Second)
	analysis, err := q.Engine.Search(ctx, r)
	analysis.Waited = waited
	return analysis, err
}

func TestTheComputerIsChargedOnlyForItsOwnThought(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		shared := queueingEngine{c.engine, make(chan struct{}, 1)}
		c.engine = shared
		c.start()
		c.do("Ann: /computer color:white level:1 time:30s+0")
		c.do("in thread 1")
		c.do("Ann: a3")
		// Other people's hints keep the engine busy for longer than the computer has.
		shared.worker <- struct{}{}
		time.AfterFunc(55*time.Second, func() { <-shared.worker })
		c.do("Ann: h3")
		if g := c.gameIn(c.here); g.Over() || g.Line.Len() != 4 || g.Readings[3] != 29*time.Second {
			c.t.Errorf("the game ended by %q, with the clocks at %v", g.Outcome.Ending, g.Readings)
		}
	})
}

func TestNobodyIsFlaggedOverASilentConnection(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ann and Bo start a game time:30s+0")
		c.do("Ann and Bo play: e4 e5")
		c.discord.SetHeartbeatAcks(false)
		c.discord.DropNextEvent("INTERACTION_CREATE")
		call, _ := c.call("/move move:Nf3")
		_, err := c.discord.Run(c.member("Ann"), c.here, call)
		c.check(err)
		c.check(c.discord.Wait(c.ctx, func() bool { return c.discord.GatewayStats().Resumes > 0 }))
		c.discord.SetHeartbeatAcks(true)
		c.wait(5 * time.Second)
		c.do("Ann: /move move:Nf3")
		c.wantMoves(c.here, "e4 e5 Nf3")
	})
}

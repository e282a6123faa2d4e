package bot

import (
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/challenges"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

func (c *conversation) wantSeen(text string, times int) {
	c.t.Helper()
	c.showChanges()
	if got := strings.Count(c.out.String(), text); got != times {
		c.t.Errorf("%q was seen %d times, want %d:\n%s", text, got, times, &c.out)
	}
}

// runWith starts a bot with another clock or other waits, and does not wait for it to connect.
func (w *world) runWith(o Options, timing discord.Timing) {
	var err error
	w.store, err = bolt.Open(w.storePath)
	w.check(err)
	o.Token, o.APIURL, o.Store = w.discord.Token(), w.discord.URL(), w.store
	w.bot, err = newBot(o, discord.Options{Timing: timing})
	w.check(err)
	w.launch()
}

func TestFailedPostsAreRetriedWithoutDuplicates(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]standin.Failure{
		"429":              {Status: http.StatusTooManyRequests},
		"global 429":       {Status: http.StatusTooManyRequests, Global: true},
		"429 from a proxy": {Status: http.StatusTooManyRequests, NotJSON: true},
		"500":              {Status: http.StatusInternalServerError},
		"403 from a proxy": {Status: http.StatusForbidden, NotJSON: true},
		"502 once posted":  {Status: http.StatusBadGateway, AfterEffect: true},
		"cut once posted":  {AfterEffect: true},
	} {
		t.Run(name, func(t *testing.T) {
			c := startedChat(t)
			c.discord.FailNext(standin.Match{Route: standin.CreateMessage}, 2, failure)
			c.do("Ann: e4")
			c.do("wait 1s")
			c.do("wait 2s")
			c.wantSeen("played **1. e4**", 1)
			if g := c.gameIn(c.here); !g.Clock.Shown || g.OnHold() {
				t.Errorf("the clock does not run: %+v", g.Clock)
			}
		})
	}
}

func TestAPostThatTimesOutIsNotDoubled(t *testing.T) {
	c := startedChat(t)
	c.stop()
	c.runWith(Options{Clock: c.clock}, discord.Timing{Request: time.Second})
	c.check(c.discord.WaitReady(c.ctx))
	defer c.discord.HoldNextAnswer(standin.Match{Route: standin.CreateMessage}, 1).Release()
	c.discord.DropNextEvent("MESSAGE_CREATE") // The board's echo would show that it is up.
	c.do("Ann: /move move:e4")
	if !c.gameIn(c.here).OnHold() {
		t.Fatal("the post did not time out")
	}
	c.do("wait 1s")
	c.wantSeen("Ann played **1. e4**", 1)
	if c.gameIn(c.here).OnHold() {
		t.Error("the clock does not run")
	}
}

func TestASlowOrForbiddenChannelDelaysNoOther(t *testing.T) {
	c := startedChat(t)
	for _, place := range []string{"#lounge", "#chess"} {
		c.do("in %s", place)
		c.do("Ann and Bo start a game")
	}
	c.do("the bot loses Send Messages in Threads in #lounge")
	slow := c.discord.HoldNext(standin.Match{Route: standin.CreateMessage, Channel: c.threads[0]}, 1)
	defer slow.Release()
	before := c.discord.Cursor()
	c.say("Ann", c.threads[0], "a4")
	c.check(slow.Wait(c.ctx, 1))
	c.say("Ann", c.threads[1], "b4")
	c.say("Ann", c.threads[2], "c4")
	c.awaitPost(before, "1. c4")
	c.awaitPost(before, "lost a permission")
	if got := c.discord.Statuses(standin.Match{Route: standin.CreateMessage, Channel: c.threads[0]}); len(got) != 1 || got[http.StatusOK] != 1 {
		t.Errorf("the slow post ended first: %v", got)
	}
}

func TestInteractionsAreAcknowledgedWhileTheStoreIsBlocked(t *testing.T) {
	c := startedChat(t)
	unblock := make(chan struct{})
	c.onCommit(func(_ storage.Change, write func() error) error {
		<-unblock
		return write()
	})
	var waiting []*standin.Interaction
	for _, text := range []string{"/move move:e4", "/board", "/challenge"} {
		call, _ := c.call(text)
		interaction, err := c.discord.Run(c.member("Ann"), c.here, call)
		c.check(err)
		waiting = append(waiting, interaction)
	}
	// The stand-in gives each three seconds.
	for _, interaction := range waiting {
		if response, err := interaction.Ack(c.ctx); err != nil || response.Kind != standin.DeferredReply {
			t.Errorf("got %v, %v", response.Kind, err)
		}
	}
	close(unblock)
	c.settle()
	c.wantSeen("Played **e4**", 1)
}

func TestAChallengeThatCannotBeAnnouncedIsPosted(t *testing.T) {
	c := startedChat(t)
	c.do("Discord fails every answer with 502")
	interaction, err := c.discord.Run(c.member("Cy"), c.channels["#lounge"], standin.Call{Name: "challenge"})
	c.check(err)
	c.settle()
	c.do("Discord recovers")
	c.do("Di presses Accept")
	if len(c.threads) != 2 {
		t.Errorf("no game began:\n%s", &c.out)
	}
	if log := c.log.String(); !strings.Contains(log, "cannot answer a member") || strings.Contains(log, interaction.Token()) {
		t.Errorf("the log should have the failure and not its token:\n%s", log)
	}
}

func TestAnApologyOutlastsAFailedPost(t *testing.T) {
	c := startedChat(t)
	for _, line := range []string{"the disk is full", "Discord fails every post with 502", "Ann: e4", "Discord recovers", "wait 1s"} {
		c.do("%s", line)
	}
	c.wantSeen("it was not made", 1)
}

func TestAPanicHarmsNothingElse(t *testing.T) {
	c := startedChat(t)
	c.onCommit(func(storage.Change, func() error) error { panic("a bug") })
	c.do("Ann: /move move:d4")
	c.wantSeen("Something went wrong on my side", 1)
	c.do("Ann: c4")
	c.do("wait 10s")
	c.onCommit(nil)
	c.do("Ann: e4")
	c.wantMoves(c.here, "e4")
	c.do("wait 10s")
	shard, err := c.store.Shard(c.ctx, storage.Share{Count: 1})
	if c.check(err); !shard.Alive.Equal(c.clock.Now()) {
		t.Errorf("the pulse stopped at %v", shard.Alive)
	}
	c.do("the log says a job panicked")
	c.log.mu.Lock()
	defer c.log.mu.Unlock()
	c.log.text.Reset()
}

func TestARefusedIntentLeavesCommandsWorking(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.discord.CloseNextHandshake(4014)
	c.start()
	c.do("the log says Message Content Intent")
	c.do("Ann and Bo start a game")
	c.do("Ann: /move move:e4")
	c.wantSeen("I can't read typed moves", 1)
	c.wantMoves(c.here, "e4")
}

// logWatch closes seen once the log has the text.
type logWatch struct {
	text string
	once sync.Once
	seen chan struct{}
}

func (l *logWatch) Write(line []byte) (int, error) {
	if strings.Contains(string(line), l.text) {
		l.once.Do(func() { close(l.seen) })
	}
	return len(line), nil
}

func TestARestartLoopCannotSpendTheDaysIdentifies(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts the bot 100 times")
	}
	t.Parallel()
	w := newWorld(t, true)
	const free = 100
	for range free {
		w.start()
		w.stop()
	}
	waits := &logWatch{text: "waiting to log in", seen: make(chan struct{})}
	w.runWith(Options{Clock: w.clock, Log: slog.New(slog.NewTextHandler(waits, nil))}, discord.Timing{})
	select {
	case <-waits.seen:
	case <-w.ctx.Done():
	}
	w.stop()
	w.clock.Advance(2 * time.Minute)
	w.start()
	if got := w.discord.GatewayStats().Identifies; got != free+1 {
		t.Errorf("%d Identifies, want %d", got, free+1)
	}
}

func TestAFloodIsRefusedButAMoveIsNot(t *testing.T) {
	c := startedChat(t)
	c.wait(time.Minute)
	for range 61 {
		c.do("Ann: /games")
	}
	c.wantSeen("a lot at once", 1)
	c.do("Ann: Ke4")
	c.wantSeen("in reply", 0)
	c.do("Bo: /games")
	c.do("Ann: e4")
	c.wantMoves(c.here, "e4")
	c.do("wait 1s")
	c.do("Ann: /games")
	c.wantSeen("a lot at once", 1)

	// What was typed while the bot was down earns no more answers than it would have live.
	c.wait(5 * time.Minute)
	c.stop()
	for range 100 {
		c.say("Bo", c.here, "Ke4")
	}
	c.start()
	c.wantSeen("in reply", 60)
}

func TestOpenChallengesAreLimited(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	for range challenges.MaxOpenChallenges + 1 {
		c.do("Cy: /challenge")
	}
	c.wantSeen("Cancel one first", 1)
	c.do("Cy presses Cancel")
	c.do("Cy: /challenge")
	c.wantSeen("Cancel one first", 1)
}

package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// startedChat has Ann and Bo in thread 1, with Ann to play the first move.
func startedChat(t *testing.T) *conversation {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.do("Ann and Bo start a game")
	return c
}

// say types without waiting for the bot.
func (c *conversation) say(name string, channel ids.Channel, text string) {
	c.t.Helper()
	_, err := c.discord.Say(c.member(name), channel, text)
	c.check(err)
}

func (c *conversation) gameIn(thread ids.Channel) storage.Game {
	c.t.Helper()
	g, _, err := c.shards()[0].ThreadGame(c.ctx, c.guild, thread)
	c.check(err)
	return g
}

func (c *conversation) wantMoves(thread ids.Channel, want string) {
	c.t.Helper()
	var moves []string
	for position, m := range c.gameIn(thread).Line.Steps() {
		moves = append(moves, position.SAN(m))
	}
	if got := strings.Join(moves, " "); got != want {
		c.t.Errorf("the game has %q, want %q", got, want)
	}
}

func (c *conversation) awaitPost(after standin.Cursor, text string) {
	c.t.Helper()
	_, err := c.discord.WaitChange(c.ctx, after, func(change standin.Change) bool {
		return change.Message.Author == c.discord.Bot() && strings.Contains(change.Message.Content, text)
	})
	c.check(err)
}

// reconnect gives a disconnected bot a new session, without waiting for its backlog.
func (w *world) reconnect() {
	w.discord.InvalidateSessions(false)
	w.discord.RefuseConnections(0)
	w.check(w.discord.WaitReady(w.ctx))
}

func TestCatchUpStartsWithTheClosestDeadlinesAndSkipsQuietThreads(t *testing.T) {
	c := startedChat(t)
	for _, hours := range []int{9, 2, 8, 1, 7, 4, 6, 3} {
		c.do("in #chess")
		c.do("Ann and Bo start a game time:%dh/move", hours)
	}
	c.wait(5 * time.Minute)
	c.disconnect()
	for _, thread := range c.threads[1:] {
		c.say("Ann", thread, "e4")
	}
	// The four readers stall on all but the four most urgent, which must be done by then.
	var stalled []*standin.Hold
	for _, i := range []int{1, 3, 5, 7} {
		stalled = append(stalled, c.discord.HoldNext(standin.Match{Route: standin.ListMessages, Channel: c.threads[i]}, 1))
	}
	c.reconnect()
	for _, hold := range stalled {
		c.check(hold.Wait(c.ctx, 1))
	}
	for _, i := range []int{2, 4, 6, 8} {
		c.wantMoves(c.threads[i], "e4")
	}
	for _, hold := range stalled {
		hold.Release()
	}
	c.settle()
	var read []ids.Channel
	for _, request := range c.discord.Requests(standin.Match{Route: standin.ListMessages}) {
		read = append(read, request.Channel)
	}
	if slices.Sort(read); !slices.Equal(read, c.threads[1:]) {
		t.Errorf("read %v, want each of %v once", read, c.threads[1:])
	}
}

func TestLiveEventsWaitForTheBacklog(t *testing.T) {
	c := startedChat(t)
	c.disconnect()
	c.say("Ann", c.here, "e4")
	reading := c.discord.HoldNextAnswer(standin.Match{Route: standin.ListMessages, Channel: c.here}, 1)
	c.reconnect()
	c.check(reading.Wait(c.ctx, 1))
	c.say("Bo", c.here, "e5")
	c.check(c.discord.Sync(c.ctx))
	c.wantMoves(c.here, "")
	reading.Release()
	c.settle()
	c.wantMoves(c.here, "e4 e5")
}

func TestAMoveBehindAFullQueueIsPlayed(t *testing.T) {
	c := startedChat(t)
	unblock := make(chan struct{})
	c.shards()[0].Host.Submit(c.here, func(context.Context) { <-unblock })
	for i := range 300 {
		c.say("Cy", c.here, fmt.Sprint("chatter ", i))
	}
	c.say("Ann", c.here, "e4")
	c.say("Bo", c.here, "e5")
	c.check(c.discord.Sync(c.ctx))
	close(unblock)
	c.settle()
	c.wantMoves(c.here, "e4 e5")
	c.do("the log says too busy")
}

func TestARepeatedGuildAvailableChangesNothing(t *testing.T) {
	c := startedChat(t)
	c.do("Ann: e4")
	before, requests := c.gameIn(c.here), len(c.discord.Requests(standin.Match{}))
	c.shards()[0].Dispatch(discord.GuildAvailable{Guild: c.guild, Newest: map[ids.Channel]ids.Message{c.here: c.said[c.member("Ann")]}})
	c.settle()
	if c.gameIn(c.here).Version != before.Version || len(c.discord.Requests(standin.Match{})) != requests {
		t.Error("the bot acted on it")
	}
}

func TestAServerLeftDuringAnOutageHoldsNothingBack(t *testing.T) {
	c := startedChat(t)
	c.do("the server is unavailable")
	c.disconnect()
	c.discord.RemoveBot(c.guild)
	c.reconnect()
	c.settle()
	c.wait(time.Hour)
	c.do("no work is left")
	shard, err := c.store.Shard(c.ctx, storage.Share{Count: 1})
	if c.check(err); !shard.Heard.Equal(c.clock.Now()) {
		t.Errorf("messages count as unread since %v, so receipts would pile up", shard.Heard)
	}
}

//go:build unix

package e2e

import (
	"errors"
	"flag"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/postgres/pgtest"
)

var maxConcurrency = flag.Int("max-concurrency", 4, "how many shards Discord lets log in at once in the standby's test; most bots get 1")

func TestADatabaseRestartLosesNoMove(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	c := newClub(t, plainBinary, standin.Options{MessageContent: true, DiscardFiles: true})
	c.postgres = database.NewDatabase()
	bot := c.spawn()
	c.awaitHealth(bot, 1)
	c.awaitCommands()
	w := &typists{club: c, guilds: map[*table]ids.Guild{}}
	w.seat(10)
	w.start()
	for range 2 {
		w.awaitProgress(3)
		database.Crash()
		c.check(c.discord.WaitOffline(c.ctx))
		c.until(func() bool { return strings.Contains(c.page(bot, "/healthz"), "the store cannot save") })
		database.Resume()
	}
	w.awaitProgress(3)
	c.awaitHealth(bot, 1)
	t.Logf("moves=%d", w.finish())
}

// Two processes and a standby share four shards, at Discord's limits. One is killed. Then
// the other is frozen, as if its machine had dropped off the network, and later wakes.
func TestAStandbyTakesOver(t *testing.T) {
	t.Parallel()
	const shards = 4
	database := pgtest.Start(t)
	c := newClub(t, plainBinary, standin.Options{
		MessageContent: true, DiscardFiles: true, RateLimits: true, RouteLimit: 50, MaxConcurrency: *maxConcurrency,
	})
	c.postgres = database.NewDatabase()
	spawn := func(list string) *instance {
		return c.spawn("PAWNPOST_DISCORD_SHARD_COUNT=4", "PAWNPOST_DISCORD_SHARDS="+list)
	}
	first, second := spawn("0-1"), spawn("2-3")
	c.awaitHealth(first, 2)
	c.awaitHealth(second, 2)
	c.awaitCommands()
	standby := spawn("0-3")
	c.awaitHealth(standby, 0)

	// Each shard has a server with five games under way, and one in which White is thinking.
	w := &typists{club: c, guilds: map[*table]ids.Guild{}}
	var thinking [shards]*table
	for range shards {
		w.seat(6)
		last := len(w.tables) - 1
		thinking[storage.ShareOf(w.guild, shards).ID], w.tables = w.tables[last], w.tables[:last]
	}
	for _, idle := range thinking {
		idle.awaitBoard(c.ctx, 0, 0)
	}
	// A DM arrives on shard 0, and this game is in the other process.
	far := w.tables[slices.IndexFunc(w.tables, func(t *table) bool { return storage.ShareOf(w.guilds[t], shards).ID == 3 })]
	w.tables = slices.DeleteFunc(w.tables, func(t *table) bool { return t == far })
	far.awaitBoard(c.ctx, 0, 0)
	_, err := c.discord.Say(far.players[0], c.discord.DM(far.players[0]), "e4")
	c.check(err)
	far.awaitBoard(c.ctx, 0, 1)
	c.posted(0, "Played **e4** in")
	w.start()
	w.awaitProgress(2)

	var away [shards]time.Duration
	fail := func(how string, m *instance, signal syscall.Signal, lost ...storage.ShardID) {
		logins := len(c.discord.Logins())
		c.check(m.Process.Signal(signal))
		at := time.Now()
		c.check(c.discord.Wait(c.ctx, func() bool { return len(c.discord.Logins()) >= logins+len(lost) }))
		w.awaitProgress(2)
		for _, login := range c.discord.Logins()[logins:] {
			shard := storage.ShardID(login.Shard)
			if !slices.Contains(lost, shard) {
				t.Fatalf("shard %d logged in again, though its owner lives", shard)
			}
			away[shard] = login.At.Sub(at)
			soonest, latest := w.resumed(storage.Share{ID: shard, Count: shards}, login.At)
			t.Logf("%s: shard %d logged in after %.1f s, and its games had their boards after %.1f to %.1f s",
				how, shard, away[shard].Seconds(), soonest.Sub(at).Seconds(), latest.Sub(at).Seconds())
		}
	}
	fail("killed", first, syscall.SIGKILL, 0, 1)
	c.awaitHealth(standby, 2)
	fail("frozen", second, syscall.SIGSTOP, 2, 3)
	c.awaitHealth(standby, 4)
	c.check(second.Process.Signal(syscall.SIGCONT))
	c.awaitHealth(second, 0)
	w.awaitProgress(2)
	moves := w.finish()

	for shard, idle := range thinking {
		board, _ := idle.awaitBoard(c.ctx, 0, 0)
		typed, err := c.discord.Say(idle.players[0], idle.thread, "e4")
		c.check(err)
		idle.awaitBoard(c.ctx, 0, 1)
		store := c.openStore()
		g, err := store.Game(c.ctx, idle.game)
		c.check(errors.Join(err, store.Close()))
		elapsed := typed.ID.Event().Time().Sub(board.Message.ID.Event().Time())
		if charged := 3*game.Day - g.Readings[0]; charged > elapsed-away[shard] || charged <= 0 {
			t.Errorf("shard %d was away for %v of %v, and White was charged %v", shard, away[shard], elapsed, charged)
		}
	}
	t.Logf("moves=%d identifies=%d http429=%d", moves, c.discord.GatewayStats().Identifies, c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests])
}

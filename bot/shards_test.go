package bot

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

// crowdedWorld has a Discord on real time, with so many servers.
func crowdedWorld(t *testing.T, o standin.Options, guilds int) *world {
	t.Parallel()
	w := newWorld(t, true)
	w.discord.Close()
	var err error
	w.discord, err = standin.New(o)
	w.check(err)
	for range guilds {
		w.guild = w.discord.AddGuild("Club")
	}
	return w
}

func (w *world) awaitShards(count int) {
	w.check(w.discord.Wait(w.ctx, func() bool {
		ready := 0
		for _, login := range w.discord.Logins() {
			if login.Of == count {
				ready++
			}
		}
		return ready >= count && len(w.discord.Commands(w.guild)) > 0
	}))
	w.settle()
}

func TestAdvisedShardsLogInByTurns(t *testing.T) {
	const gap = 300 * time.Millisecond
	w := crowdedWorld(t, standin.Options{GuildsPerShard: 5, MaxConcurrency: 2}, 10)
	w.runWith(Options{}, discord.Timing{IdentifyGap: gap, Pace: time.Microsecond})
	w.awaitShards(6)
	if s := w.bot.Status(); s.Shards != 6 || s.GatewayDown != nil || s.Reconnects != 0 {
		t.Errorf("with all shards up: %+v", s)
	}
	if registered := len(w.discord.Requests(standin.Match{Route: standin.SetCommands})); registered != 1 {
		t.Errorf("the commands were registered %d times", registered)
	}
	shards, err := w.store.Shards(w.ctx)
	w.check(err)
	for _, a := range shards[1:] {
		for _, b := range shards[1:] {
			if apart := a.Identifies[0].Sub(b.Identifies[0]).Abs(); a.ID != b.ID && a.ID%2 == b.ID%2 && apart < gap {
				t.Errorf("shards %d and %d logged in %v apart", a.ID, b.ID, apart)
			}
		}
	}
}

func TestABotThatOutgrowsItsShardsTakesMore(t *testing.T) {
	w := crowdedWorld(t, standin.Options{GuildsPerShard: 5}, 1)
	quick := discord.Timing{BackoffBase: time.Millisecond, IdentifyGap: time.Millisecond, Pace: time.Microsecond}
	w.runWith(Options{}, quick)
	w.awaitShards(1)
	for range 5 {
		w.discord.AddGuild("Another")
	}
	w.discord.InvalidateSessions(false)
	w.awaitShards(4)
	w.stop()

	store, err := bolt.Open(w.storePath)
	w.check(err)
	defer store.Close()
	fixed, err := newBot(Options{Token: w.discord.Token(), APIURL: w.discord.URL(), Store: store, ShardCount: 1}, discord.Options{Timing: quick})
	w.check(err)
	if err := fixed.Run(w.ctx); !errors.Is(err, discord.ErrTooFewShards) || !strings.Contains(err.Error(), "discord.shard_count above 1") {
		t.Errorf("with too few shards set: %v", err)
	}
}

func TestShardsShareOneAllowanceOfLogins(t *testing.T) {
	t.Parallel()
	w := newWorld(t, true)
	store, err := bolt.Open(w.storePath)
	w.check(err)
	defer store.Close()
	var hosts []*host.Host
	for id := range storage.ShardID(4) {
		h, err := host.Start(context.Background(), host.Options{
			Store: store, Clock: w.clock, Log: slog.New(slog.DiscardHandler), Share: storage.Share{ID: id, Count: 4},
		})
		w.check(err)
		hosts = append(hosts, h)
	}
	logins := 0
	for day := w.clock.Now().Add(24 * time.Hour); w.clock.Now().Before(day); {
		wait, err := hosts[logins%len(hosts)].SpendIdentify(w.ctx, host.LoginPace{Concurrency: 1})
		w.check(err)
		if w.clock.Advance(wait); wait == 0 {
			logins++
		}
	}
	if logins != 819 {
		t.Errorf("four shards in a restart loop logged in %d times in a day", logins)
	}
}

func TestShardsThatMissTheirTurnTakeAnother(t *testing.T) {
	const gap = 200 * time.Millisecond
	w := crowdedWorld(t, standin.Options{}, 1)
	w.discord.RefuseConnections(time.Hour)
	w.runWith(Options{ShardCount: 3}, discord.Timing{IdentifyGap: gap, Pace: time.Microsecond, BackoffBase: gap / 4, BackoffCap: gap / 4})
	w.check(w.discord.Wait(w.ctx, func() bool { return w.discord.GatewayStats().Dials > 60 }))
	reopened := time.Now()
	w.discord.RefuseConnections(0)
	w.awaitShards(3)
	shards, err := w.store.Shards(w.ctx)
	w.check(err)
	for _, s := range shards[1:] {
		if len(s.Identifies) > 2 || s.Identifies[len(s.Identifies)-1].Before(reopened) {
			t.Errorf("shard %d took turns at %v, want one before the outage and one after", s.ID, s.Identifies)
		}
	}
}

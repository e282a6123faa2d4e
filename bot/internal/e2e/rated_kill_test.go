package e2e

import (
	"fmt"
	"path/filepath"
	"syscall"
	"testing"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

// Mates are typed while the bot is down, so that they are among the first commits of each life.
func TestACrashRatesAGameExactlyOnce(t *testing.T) {
	t.Parallel()
	const crashes, matesEach = 4, 3
	c := newClub(t, crashingBinary, standin.Options{MessageContent: true, DiscardFiles: true})
	bot := c.launch()
	winner, threads := c.join("winner"), make([]ids.Channel, crashes*matesEach)
	for i := range threads {
		loser := c.join(fmt.Sprint("loser", i))
		c.channel = c.discord.AddChannel(c.guild, fmt.Sprint("table", i), standin.Text)
		threads[i] = c.startGame(loser, winner, "3d").Channel
		c.play(loser, threads[i], "f3")
		c.play(winner, threads[i], "e5")
		c.play(loser, threads[i], "g4")
	}
	c.kill(bot)

	start := c.discord.Cursor()
	for crash := range crashes {
		for _, thread := range threads[crash*matesEach:][:matesEach] {
			_, err := c.discord.Say(winner, thread, "Qh4")
			c.check(err)
		}
		point := [...]string{"before-commit", "after-commit"}[crash%2]
		bot = c.command()
		bot.Env = append(bot.Env, fmt.Sprintf("CRASH_AT=%s:%d", point, 3+crash))
		c.check(bot.Start())
		c.awaitDeath(bot, point, 0)
		over, replaying := c.auditRatings(winner)
		t.Logf("%d games are over after a crash %s; a replay waits: %v", over, point, replaying)
	}

	bot = c.launch()
	for i := range threads {
		c.posted(start, fmt.Sprintf("📈 loser%d ", i))
	}
	// A bot that is asked to stop finishes its replay first. Windows cannot ask.
	asked := bot.Process.Signal(syscall.SIGTERM) == nil
	if asked {
		c.check(bot.Wait())
	} else {
		c.kill(bot)
	}
	if over, replaying := c.auditRatings(winner); over != len(threads) || replaying && asked {
		t.Errorf("%d of %d games are over; a replay waits: %v", over, len(threads), replaying)
	}
}

// auditRatings wants each finished game counted once for both players, and returns how many there are. Games
// that were saved out of order are rated again by a replay, and the points add up only once that has ended.
func (c *club) auditRatings(winner ids.Member) (over int, replaying bool) {
	store, err := bolt.Open(filepath.Join(c.dir, "pawnpost.db"))
	c.check(err)
	defer store.Close()
	games, err := store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Finished: true})
	c.check(err)
	members, err := store.Members(c.ctx, c.guild)
	c.check(err)
	_, err = store.NextNotice(c.ctx, storage.Share{}, host.NoticeOf("", host.ServerQueue(c.guild).Beside("replay")).Queue)
	replaying = err == nil
	gains, counted := map[ids.Member]int{}, map[ids.Member]int{}
	for _, g := range games {
		for side, change := range g.Ratings {
			gains[g.Players[side].ID] += change.After.Points() - change.Before.Points()
			counted[g.Players[side].ID]++
		}
	}
	for _, m := range members {
		if s := m.Correspondence; s.Games() != counted[m.ID] || !replaying && s.Rating.Points() != 1500+gains[m.ID] || gains[m.ID] > 0 != (m.ID == winner) {
			c.t.Errorf("%s has %+v after %d games that gave %d", m.Name, s, counted[m.ID], gains[m.ID])
		}
	}
	if len(members) != len(counted) {
		c.t.Errorf("%d members are rated, and %d have finished a game", len(members), len(counted))
	}
	return len(games), replaying
}

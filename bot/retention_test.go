package bot

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

// settledClub has a game in each of its two servers.
func settledClub(t *testing.T) *conversation {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script(`
		Ann and Bo start a game time:none
		Ann and Bo play: e4 e5
		in #elsewhere
		Cy and Di start a game time:none
		Cy and Di play: e4 e5`)
	return c
}

func (c *conversation) wantClubKept() {
	c.t.Helper()
	c.wantTraces(c.traceOf("Ann"), "games")
}

func (c *conversation) wantClubErased() {
	c.t.Helper()
	c.wantTraces(regexp.MustCompile(ids.Format(c.guild)))
	if len(c.traces(c.traceOf("Cy"))) == 0 {
		c.t.Error("the other server was erased too")
	}
}

// setTenures makes the store of a stopped bot look as another program left it.
func (c *conversation) setTenures(tenure storage.Tenure) {
	store, err := bolt.Open(c.storePath)
	c.check(err)
	guilds, err := store.Guilds(c.ctx, storage.Share{})
	c.check(err)
	for _, guild := range guilds {
		s, err := store.Server(c.ctx, guild)
		s.Tenure = tenure
		c.check(errors.Join(err, store.Commit(c.ctx, storage.Change{Servers: []storage.Server{s}})))
	}
	c.check(store.Close())
}

func TestAServerIsErased30DaysAfterRemovingTheBot(t *testing.T) {
	c := busyClub(t)
	c.script(`
		in #chess
		Ida: /admin daily channel:#chess
		the bot is removed
		wait 29d23h`)
	c.wantTraces(regexp.MustCompile(ids.Format(c.guild)), "attempts", "games", "members", "posts", "puzzles", "records", "reviews", "rulings", "servers", "tournaments")
	c.do("wait 1h")
	c.wantClubErased()
}

func TestAddingTheBotAgainStopsTheCount(t *testing.T) {
	c := settledClub(t)
	c.script(`
		the bot is removed
		wait 29d
		the bot is added again
		wait 40d
		the bot is removed
		wait 29d`)
	c.wantClubKept()
	c.do("wait 1d")
	c.wantClubErased()
}

func TestARemovalThatTheBotMissedCountsFromItsStart(t *testing.T) {
	for name, underFirstRelease := range map[string]bool{"while it was down": false, "under the first release": true} {
		t.Run(name, func(t *testing.T) {
			c := settledClub(t)
			if c.stop(); underFirstRelease {
				c.setTenures(storage.Tenure{})
			}
			c.script(`
				the bot is removed
				wait 50d
				the bot starts
				wait 20d
				the bot restarts
				wait 9d`)
			c.wantClubKept()
			c.do("wait 1d1h")
			c.wantClubErased()
		})
	}
}

func TestAnUnavailableServerIsKept(t *testing.T) {
	c := settledClub(t)
	c.script(`
		the server is unavailable
		wait 40d
		the bot restarts
		wait 40d
		wait 40d`)
	c.wantClubKept()
}

func TestAServerOfAnotherShardIsKept(t *testing.T) {
	c := settledClub(t)
	c.script(`
		the bot stops
		the bot starts with 2 shards
		wait 1d`)
	c.wantTraces(regexp.MustCompile(`"left":`))
	c.do("wait 40d")
	c.wantClubKept()
}

func TestAServerIsKeptIfTheNewsOfTheBotsReturnIsLost(t *testing.T) {
	c := settledClub(t)
	c.do("the bot is removed")
	c.discord.DropNextEvent("GUILD_CREATE")
	c.script(`
		the bot is added again
		wait 31d
		wait 31d`)
	c.wantClubKept()
}

func TestAnotherBotsTokenErasesNothing(t *testing.T) {
	for name, tenure := range map[string]storage.Tenure{"in this release's store": {Bot: 1}, "in the first release's": {}} {
		t.Run(name, func(t *testing.T) {
			c := settledClub(t)
			c.stop()
			c.setTenures(tenure)
			other, _ := c.discord.Channel(c.channels["#elsewhere"])
			c.discord.RemoveBot(other.Guild)
			c.discord.RemoveBot(c.guild)
			c.discord.AddGuild("The other bot's")
			c.script(`
				the bot starts
				the log says may be another bot's
				wait 40d
				the bot restarts
				wait 40d`)
			c.wantClubKept()
		})
	}
}

// The backup dates from an earlier removal, and the server has just removed the bot again.
func TestARestoredBackupBringsNoErasureForward(t *testing.T) {
	c := settledClub(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	c.do("the bot is removed")
	c.check(c.store.(*bolt.Store).Backup(backup))
	c.script(`
		the bot is added again
		wait 60d
		the bot is removed
		the bot stops`)
	c.check(os.Rename(backup, c.storePath))
	c.script(`
		the bot starts
		wait 29d`)
	c.wantClubKept()
	c.do("wait 1d1h")
	c.wantClubErased()
}

func TestAnErasureCutShortIsFinishedEvenIfTheBotIsBack(t *testing.T) {
	c := settledClub(t)
	var many storage.Change
	for member := range ids.Member(2 * storage.EraseBatch) {
		many.Members = append(many.Members, storage.Member{Guild: c.guild, ID: member + 1})
	}
	c.check(c.store.Commit(c.ctx, many))
	batches := 0
	c.onCommit(func(change storage.Change, write func() error) error {
		if change.EraseServer != 0 {
			if batches++; batches == 2 {
				return syscall.EIO
			}
		}
		return write()
	})
	c.script(`
		the bot is removed
		wait 30d1h`)
	c.wantTraces(regexp.MustCompile(ids.Format(c.guild)), "members", "servers")
	c.script(`
		the bot stops
		the bot is added again
		the bot starts`)
	c.wantTraces(regexp.MustCompile(ids.Format(c.guild)), "servers")
	c.wantTraces(regexp.MustCompile(`"erasing"`))
}

func TestOneLongStopDoesNotCancelTheCreditForAnother(t *testing.T) {
	c := settledClub(t)
	c.script(`
		in #elsewhere
		Ed and Flo start a game time:3d
		Ed and Flo play: e4 e5
		the bot is removed
		wait 1d
		the bot stops
		wait 100d
		the bot starts
		wait 1d
		the bot stops
		wait 130d
		the bot starts
		wait 1h`)
	if playing, err := c.store.Playing(c.ctx, c.member("Ed")); len(playing) != 1 {
		t.Errorf("Ed lost on time after 49 hours of 72: %v", err)
	}
	c.do("wait 27d")
	c.wantClubKept()
	c.do("wait 1d")
	c.wantClubErased()
}

func TestNoGameBeginsInAServerThatIsBeingErased(t *testing.T) {
	c := settledClub(t)
	var goesOn atomic.Bool
	c.onCommit(func(change storage.Change, write func() error) error {
		if change.EraseServer != 0 && !goesOn.Load() {
			return syscall.EIO
		}
		return write()
	})
	c.script(`
		the bot is removed
		wait 30d1h
		the bot is added again
		in #chess
		Ed: /challenge
		Ed: /computer`)
	if refusals := strings.Count(c.out.String(), "still erasing"); refusals != 2 {
		t.Errorf("%d commands were refused, want 2", refusals)
	}
	c.do("the store has no trace of Ed")
	goesOn.Store(true)
	c.script(`
		wait 1m
		the store has no trace of Ann
		Ed and Flo start a game time:none
		wait 2d`)
	c.onlyGameOf("Ed")
}

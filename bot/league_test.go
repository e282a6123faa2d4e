package bot

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// The steps of a league.
func init() {
	step(`the server gains the members (.*)`, func(c *conversation, args []string) {
		for name := range strings.FieldsSeq(args[0]) {
			c.members[name] = c.discord.AddUser(standin.User{Username: strings.ToLower(name), GlobalName: name})
			c.discord.Join(c.guild, c.members[name], standin.Membership{})
		}
	})
	step(`the league's open games are played`, func(c *conversation, _ []string) { c.quietly(c.playLeagueGames) })
	// Only the closing post is written down.
	step(`the rest of the season is played`, func(c *conversation, _ []string) {
		c.quietly(func() {
			for c.playLeagueGames(); c.league().Stage == league.Playing; c.playLeagueGames() {
				c.do("wait %s", c.league().Next.Sub(c.clock.Now())+league.BatchGap/60)
			}
		})
		closing := c.newest(0, 0, func(m standin.Message) bool { return m.Channel == c.here })
		c.printf("%s", c.withNames(closing.Content))
	})
}

func (c *conversation) withNames(text string) string {
	for name := range c.members {
		text = strings.ReplaceAll(text, c.expand("@"+name), "@"+name)
	}
	return text
}

func (c *conversation) league() league.League {
	r, err := host.Decode[league.League](c.store.Record(c.ctx, c.guild, "league", "current"))
	c.check(err)
	return r.Value
}

// playLeagueGames has whoever comes last in the alphabet win each game. To save drawing boards,
// two moves and the resignation are one commit.
func (c *conversation) playLeagueGames() {
	games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
	c.check(err)
	shard := c.shards()[0]
	for _, g := range slices.Backward(games) {
		c.check(shard.Host.EditGame(c.ctx, c.guild, g.ID, 0, func(tx *host.Tx, g storage.Game) error {
			next, now := g.Game, shard.Now(c.guild)
			for _, p := range g.Players {
				next, _, err = next.Move(p.ID, next.Position().LegalMoves()[0], now)
				c.check(err)
			}
			loser := slices.MinFunc(g.Players[:], func(a, b game.Player) int { return strings.Compare(a.Name, b.Name) })
			next, _, err = next.Resign(loser.ID, now)
			tx.Advance(g, next, nil)
			return err
		}))
	}
	c.settle()
	c.showChanges()
}

// dyingStore saves one change to games, records or the outbox, and then nothing, as if the process had died.
type dyingStore struct {
	storage.Store
	changes *atomic.Int32
}

func (s dyingStore) Commit(ctx context.Context, change storage.Change) error {
	if len(change.Games)+len(change.Records)+len(change.Notices)+len(change.DropNotices) == 0 {
		return s.Store.Commit(ctx, change)
	} else if s.changes.Add(1) > 1 {
		return syscall.EIO
	}
	return s.Store.Commit(ctx, change)
}

func TestCrashAtEveryCommitOfASeasonsTurn(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.script(`
		the server gains the members Jo
		Ida: /league create name:Club division_size:4
		Ann Bo join
		Ida: /league start
		Cy Di Ed Flo Gus Hal Ida Jo join
		in thread 1
		Ann and Bo play: e4 e5
		Bo: /resign
		the bot stops`)
	var changes atomic.Int32
	c.wrapStore = func(s storage.Store) storage.Store { return dyingStore{s, &changes} }
	c.start()
	crashes := 0
	for _, step := range []string{"Bo presses Resign", "wait 3d1m", "wait 2m"} {
		changes.Store(0)
		for c.do("%s", step); changes.Load() > 1; crashes++ {
			c.stop()
			changes.Store(0)
			c.start()
			c.do("wait 1s")
		}
	}
	t.Logf("%d crashes", crashes)

	l := c.league()
	games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
	if c.check(err); l.Season != 2 || len(games) != 5 || crashes < 4*len(games) {
		t.Fatalf("season %d has %d games, after %d crashes", l.Season, len(games), crashes)
	}
	for _, g := range games {
		division := l.Divisions[g.Round.Division-1]
		p, _ := division.Pairing(g.Round.Pairing)
		if white, _ := division.Players(p); p.Game != g.ID || p.Round != 1 || white != g.Players[chess.White] {
			t.Errorf("game %d has the pairing %+v", g.ID, p)
		}
		if boards := c.discord.Messages(0, g.Home.Channel); len(slices.DeleteFunc(boards, func(m standin.Message) bool { return len(m.Files) == 0 })) != 1 {
			t.Errorf("game %d has not exactly one board", g.ID)
		}
	}
	for text, want := range map[string]int{"season 1 is over": 1, "season 2 begins": 1, "season 2, division": len(games)} {
		posts := slices.DeleteFunc(c.discord.Messages(0, c.channels["#chess"]), func(m standin.Message) bool { return !strings.Contains(m.Content, text) })
		if len(posts) != want {
			t.Errorf("%d posts say %q, want %d", len(posts), text, want)
		}
	}
}

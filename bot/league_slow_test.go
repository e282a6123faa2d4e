package bot

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/standin"
	"pawnpost/storage"
)

func TestAFullLeagueOpensWithoutFloodingItsChannel(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.do("Ida: /league create name:Club division_size:4")
		post := c.newest(0, 0, func(m standin.Message) bool { _, found := m.Button("Join"); return found })
		join, _ := post.Button("Join")
		for i := range league.MaxPlayers {
			player := c.discord.AddUser(standin.User{Username: fmt.Sprint("player", i)})
			c.discord.Join(c.guild, player, standin.Membership{})
			c.await(c.discord.Press(player, post.ID, join.CustomID))
		}
		c.do("Ida: /league start")
		c.wait(17 * time.Minute)

		games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
		c.check(err)
		if shown := slices.DeleteFunc(games, func(g storage.Game) bool { return !g.Clock.Shown }); len(shown) != league.MaxPlayers/2 {
			c.t.Fatalf("%d boards are up", len(shown))
		}
		var posted []time.Time
		for _, m := range c.discord.Messages(0, c.here) {
			if strings.Contains(m.Content, " vs ") {
				posted = append(posted, m.ID.Event().Time())
			}
		}
		if len(posted) != league.MaxPlayers/2 {
			c.t.Fatalf("%d games have a post", len(posted))
		}
		for i, at := range posted[league.Batch:] {
			if gap := at.Sub(posted[i]); gap < league.BatchGap/2 {
				c.t.Errorf("%d games were posted within %v", league.Batch+1, gap)
			}
		}
	})
}

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

func TestKillsInASeasonsTurnLoseNoGame(t *testing.T) {
	t.Parallel()
	const players, games = 8, 4
	c := newClub(t, crashingBinary, standin.Options{MessageContent: true, DiscardFiles: true})
	bot, start := c.launch(), c.discord.Cursor()
	admin := c.discord.AddUser(standin.User{Username: "admin"})
	c.discord.Join(c.guild, admin, standin.Membership{Permissions: standin.ManageServer})
	c.answer(c.discord.Run(admin, c.channel, standin.Call{Name: "league create", Options: map[string]string{"name": "Club", "division_size": "4"}}))
	post := c.posted(start, "A league in divisions")
	var members []ids.Member
	for i := range players + 1 {
		members = append(members, c.join(fmt.Sprint("player", i)))
		if c.press(members[i], post, "Join"); i == 1 {
			c.answer(c.discord.Run(admin, c.channel, standin.Call{Name: "league start"}))
			c.posted(start, "your move as White")
		}
	}
	c.press(members[0], c.press(members[0], post, "Leave"), "Leave the league")
	c.posted(start, "season 1 is over")
	c.kill(bot)
	c.cutRestShort()

	start = c.discord.Cursor()
	c.crashAt("before-commit:3", "after-commit:3", "after-posting:1", "after-commit:4", "after-posting:2", "before-commit:5")
	bot = c.launch()
	boards := map[ids.Channel]int{}
	for _, board := range c.awaitBoards(start, "your move as White", games) {
		boards[board.Channel]++
	}
	c.kill(bot)

	store := c.openStore()
	defer store.Close()
	playing, err := store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
	c.check(err)
	seated := map[ids.Member]bool{}
	for _, g := range playing {
		seated[g.Players[0].ID], seated[g.Players[1].ID] = true, true
		if g.Round.Season != 2 || boards[g.Home.Channel] != 1 {
			t.Errorf("game %d is of season %d, and has %d boards", g.ID, g.Round.Season, boards[g.Home.Channel])
		}
	}
	if len(playing) != games || len(seated) != players {
		t.Errorf("%d members play in %d games", len(seated), len(playing))
	}
}

// cutRestShort makes the next season due now, as if the bot had been down until then.
func (c *club) cutRestShort() {
	store, err := bolt.Open(filepath.Join(c.dir, "pawnpost.db"))
	c.check(err)
	defer store.Close()
	r, err := store.Record(c.ctx, c.guild, "league", "current")
	c.check(err)
	var body map[string]json.RawMessage
	c.check(json.Unmarshal(r.Body, &body))
	r.Due = r.Due.Add(-league.Rest - time.Minute)
	body["Next"], err = json.Marshal(r.Due)
	c.check(err)
	r.Body, err = json.Marshal(body)
	c.check(err)
	c.check(store.Commit(c.ctx, storage.Change{Records: []storage.Record{r}}))
}

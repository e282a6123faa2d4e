package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

func TestKillsInAnArenaLoseNoPointAndDoubleNoGame(t *testing.T) {
	t.Parallel()
	const players, games = 6, 3
	c := newClub(t, crashingBinary, standin.Options{MessageContent: true, DiscardFiles: true})
	bot, start := c.launch(), c.discord.Cursor()
	organiser := c.join("organiser")
	c.answer(c.discord.Run(organiser, c.channel, standin.Call{Name: "tournament create", Options: map[string]string{"name": "Blitz", "format": "arena"}}))
	post := c.posted(start, "Arena, 1 hour")
	for i := range players {
		c.press(c.join(fmt.Sprint("player", i)), post, "Join")
	}
	c.press(organiser, post, "Start")
	first := c.awaitBoards(start, "your move as White", games)
	for _, board := range first {
		white, black := board.Pinged.Members[0], board.Pinged.Members[1]
		c.play(white, board.Channel, "f3")
		c.play(black, board.Channel, "e5")
		c.play(white, board.Channel, "g4")
	}
	c.kill(bot)

	// The mates are typed while the bot is down, so that the first kills fall among their commits.
	start = c.discord.Cursor()
	for _, board := range first {
		_, err := c.discord.Say(board.Pinged.Members[1], board.Channel, "Qh4")
		c.check(err)
	}
	c.crashAt("before-commit:3", "after-commit:3", "before-commit:4")
	bot = c.launch()
	c.awaitBoards(start, "the game is over", games)
	c.kill(bot)

	// The next fall among the pairings and their boards.
	c.endRests()
	c.crashAt("before-commit:3", "after-commit:3", "after-posting:1", "after-commit:4")
	bot = c.launch()
	c.awaitBoards(start, "your move as White", games)
	c.kill(bot)

	store := c.openStore()
	defer store.Close()
	playing, err := store.Games(c.ctx, storage.GameQuery{Guild: c.guild})
	c.check(err)
	seated := map[ids.Member]bool{}
	for _, g := range playing {
		seated[g.Players[0].ID], seated[g.Players[1].ID] = true, true
		var boards int
		for _, m := range c.discord.Messages(0, g.Home.Channel) {
			boards += strings.Count(m.Content, "your move as White")
		}
		if boards != 2 {
			t.Errorf("board %d has shown %d games", g.Home.Board, boards)
		}
	}
	if threads := len(c.discord.Threads(c.channel)); len(playing) != games || len(seated) != players || threads != games {
		t.Errorf("%d members play in %d games, in %d threads", len(seated), len(playing), threads)
	}
	var points int
	for _, p := range c.arenaPlayers(store) {
		if points += p.Points; p.Played() != 1 || p.Playing == 0 {
			t.Errorf("a player has %+v", p.Player)
		}
	}
	if points != 2*games {
		t.Errorf("%d wins gave %d points", games, points)
	}
}

// crashAt has the bot live and die once for each point.
func (c *club) crashAt(points ...string) {
	for _, point := range points {
		bot := c.command()
		bot.Env = append(bot.Env, "CRASH_AT="+point)
		c.check(bot.Start())
		c.awaitDeath(bot, point, 0)
	}
}

// awaitBoards returns the next so many messages that have a text.
func (c *club) awaitBoards(after standin.Cursor, text string, count int) (boards []standin.Message) {
	for len(boards) < count {
		change, err := c.discord.WaitChange(c.ctx, after, func(change standin.Change) bool {
			return change.Kind == standin.MessageCreated && strings.Contains(change.Message.Content, text)
		})
		c.check(err)
		after, boards = change.Cursor, append(boards, change.Message)
	}
	return boards
}

type arenaPlayer struct {
	arena.Player
	record storage.Record
}

func (c *club) arenaPlayers(store storage.Store) (players []arenaPlayer) {
	records, err := store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: "arena_player"})
	c.check(err)
	for _, r := range records {
		p := arenaPlayer{record: r}
		c.check(json.Unmarshal(r.Body, &p.Player))
		players = append(players, p)
	}
	return players
}

// endRests has everyone be paired as the bot starts, as if it had been down until their rests were over.
func (c *club) endRests() {
	store, err := bolt.Open(filepath.Join(c.dir, "pawnpost.db"))
	c.check(err)
	defer store.Close()
	changed, err := store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: "arena"})
	c.check(err)
	changed[0].Due = changed[0].Due.Add(-arena.Rest)
	for _, p := range c.arenaPlayers(store) {
		p.Ready = time.Time{}
		p.record.Body, err = json.Marshal(p.Player)
		c.check(err)
		changed = append(changed, p.record)
	}
	c.check(store.Commit(c.ctx, storage.Change{Records: changed}))
}

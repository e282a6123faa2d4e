package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

const (
	// gamesPerServer makes 100,000 games fit the 2,500 servers of one shard.
	gamesPerServer   = 50
	membersPerServer = 40
	// A seeded game has up to seededPlies behind it, and the rest of its script ahead.
	seededPlies = 80
	scriptPlies = 140
	scriptCount = 250
)

// script is a correspondence game that does not end, as it stands after each ply.
type script []game.Game

var scripts = sync.OnceValue(func() (all []script) {
	for lots := rand.New(rand.NewPCG(1, 1)); len(all) < scriptCount; {
		if s := newScript(lots); !s[len(s)-1].Over() {
			all = append(all, s)
		}
	}
	return all
})

func newScript(lots *rand.Rand) script {
	now := game.Now{At: time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)}
	terms := game.Terms{Control: game.TimeControl{PerMove: 3 * game.Day}}
	g, _ := game.New(0, game.Player{ID: 1}, game.Player{ID: 2}, chess.Start(), terms, now)
	s := script{g}
	for len(s) <= scriptPlies && !g.Over() {
		legal := g.Position().LegalMoves()
		now.At = now.At.Add(time.Duration(lots.Int64N(game.Day.Milliseconds())) * time.Millisecond)
		g, _, _ = g.Move(g.Players[g.ToMove()].ID, legal[lots.IntN(len(legal))], now)
		s = append(s, g)
	}
	return s
}

// seat is a game in progress, as its players know it.
type seat struct {
	guild          ids.Guild
	parent, thread ids.Channel
	players        [2]game.Player
	script         script
	plies          int
}

// seatPlayers fills the stand-in with servers, members and a thread for each game. The
// seats come in random order.
func (c *club) seatPlayers(games int, lots *rand.Rand) []*seat {
	var seats []*seat
	for len(seats) < games {
		guild := c.discord.AddGuild(fmt.Sprint("Club ", len(seats)))
		parent := c.discord.AddChannel(guild, "chess", standin.Text)
		members := make([]game.Player, membersPerServer)
		for i := range members {
			name := fmt.Sprint("member", len(seats)+i)
			members[i] = game.Player{ID: c.discord.AddUser(standin.User{Username: name}), Name: name}
			c.discord.Join(guild, members[i].ID, standin.Membership{})
		}
		for range min(gamesPerServer, games-len(seats)) {
			pair := lots.Perm(len(members))
			white, black := members[pair[0]], members[pair[1]]
			seats = append(seats, &seat{
				guild: guild, parent: parent, thread: c.discord.AddOldThread(parent, white.Name+" vs "+black.Name),
				players: [2]game.Player{white, black}, script: scripts()[lots.IntN(scriptCount)], plies: 1 + lots.IntN(seededPlies),
			})
		}
	}
	lots.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	return seats
}

// record returns the seat's game as Pawnpost stores it once its board is up.
func (s *seat) record(started, shown time.Time) storage.Game {
	g := storage.Game{
		Game: s.script[s.plies], Guild: s.guild, Seen: ids.EventAt(shown), Answered: ids.Message(ids.EventAt(shown) - 1),
		Home: storage.Home{Parent: s.parent, Post: ids.Message(s.thread), Channel: s.thread},
	}
	g.ID, g.Players, g.Started = game.ID(ids.EventAt(started)), s.players, started
	g.Clock.Since, g.Clock.Shown = shown, true
	g.Due, _ = g.Game.Due(nil)
	return g
}

// seedStore writes the seats' games, members and servers to Pawnpost's store. The last
// moves are spread over two days, so nothing falls due during a run.
func (c *club) seedStore(seats []*seat, lots *rand.Rand) {
	store, err := bolt.Open(filepath.Join(c.dir, "pawnpost.db"))
	c.check(err)
	now := time.Now().Truncate(time.Millisecond)
	started := now.Add(-100 * game.Day)
	servers, members := map[ids.Guild]bool{}, map[ids.Member]bool{}
	for batch := range slices.Chunk(seats, 5000) {
		var change storage.Change
		for _, s := range batch {
			started = started.Add(time.Second)
			ago := time.Hour + time.Duration(lots.Int64N(2*game.Day.Milliseconds()))*time.Millisecond
			change.Games = append(change.Games, s.record(started, now.Add(-ago)))
			if !servers[s.guild] {
				servers[s.guild] = true
				change.Servers = append(change.Servers, storage.Server{ID: s.guild, Greeted: true})
			}
			for _, p := range s.players {
				if !members[p.ID] {
					members[p.ID] = true
					change.Members = append(change.Members, storage.Member{Guild: s.guild, ID: p.ID, Name: p.Name})
				}
			}
		}
		c.check(store.Commit(c.ctx, change))
	}
	c.check(store.Close())
}

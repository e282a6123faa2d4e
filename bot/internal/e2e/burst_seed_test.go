package e2e

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
)

const (
	burstSize      = 60
	gamesPerMember = 2000
	// watchedGames are in progress between other members.
	watchedGames = 200
	longestGame  = 2000
)

// regular is an admin with a long record, and a channel of their own so that no command waits for another.
type regular struct {
	game.Player
	channel ids.Channel
	// computerGame waits for their move, and finishedGame is their latest.
	computerGame, finishedGame game.ID
}

// oldClub is a server with a long past.
type oldClub struct {
	*club
	regulars []regular
	longGame game.ID
	swiss    tournament.ID
	// seeded is the store's file as each burst finds it.
	seeded string

	lots  *rand.Rand
	now   time.Time
	clock time.Time
}

func (c *oldClub) seed() {
	c.lots, c.now = rand.New(rand.NewPCG(4, 4)), time.Now().Truncate(time.Millisecond)
	c.clock, c.seeded = c.now.Add(-700*game.Day), filepath.Join(c.t.TempDir(), "seeded.db")
	store, err := bolt.Open(c.seeded)
	c.check(err)
	for i := range burstSize {
		name := fmt.Sprint("regular", i)
		r := regular{Player: game.Player{ID: c.discord.AddUser(standin.User{Username: name}), Name: name}, channel: c.discord.AddChannel(c.guild, name, standin.Text)}
		c.discord.Join(c.guild, r.ID, standin.Membership{Permissions: standin.ManageServer | standin.ManageRoles})
		c.regulars = append(c.regulars, r)
	}
	var finished []game.ID
	for pair := range slices.Chunk(c.regulars, 2) {
		var change storage.Change
		for range gamesPerMember {
			g := c.finishedGame(pair[0].Player, pair[1].Player)
			change.Games, finished = append(change.Games, g), append(finished, g.ID)
			pair[0].finishedGame, pair[1].finishedGame = g.ID, g.ID
		}
		c.check(store.Commit(c.ctx, change))
	}
	c.check(store.Commit(c.ctx, c.present(finished)))
	c.check(store.Close())
}

func (c *oldClub) gameOf(white, black game.Player, thread ids.Channel) storage.Game {
	c.clock = c.clock.Add(10 * time.Minute)
	s := seat{guild: c.guild, parent: c.channel, thread: thread, players: [2]game.Player{white, black}, script: scripts()[c.lots.IntN(scriptCount)], plies: seededPlies}
	return s.record(c.clock, c.now.Add(-time.Hour))
}

func (c *oldClub) finishedGame(white, black game.Player) storage.Game {
	g := c.gameOf(white, black, ids.Channel(ids.EventAt(c.clock)))
	var err error
	g.Game, _, err = g.Resign(g.Players[c.lots.IntN(2)].ID, game.Now{At: c.now})
	c.check(err)
	g.Ended, g.Due, g.Terms.Rated = c.clock.Add(time.Minute), time.Time{}, true
	for side := range g.Ratings {
		g.Ratings[side] = storage.RatingChange{Before: c.someRating(), After: c.someRating()}
	}
	return g
}

func (c *oldClub) someRating() rating.Rating {
	return rating.Rating{Value: 1500 + 50*c.lots.Float64(), Deviation: 60, Volatility: 0.06, Updated: c.clock}
}

// present returns the members, the games in progress, the longest game and the largest Swiss.
func (c *oldClub) present(finished []game.ID) (change storage.Change) {
	change.Servers = []storage.Server{{ID: c.guild, Greeted: true}}
	for i, r := range c.regulars {
		g := c.gameOf(r.Player, game.Player{ID: game.Computer, Name: "Computer"}, c.discord.AddOldThread(c.channel, r.Name))
		g.Computer.Level, c.regulars[i].computerGame = computer.MaxLevel, g.ID
		change.Games = append(change.Games, g)
		change.Members = append(change.Members, storage.Member{
			Guild: c.guild, ID: r.ID, Name: r.Name, Correspondence: storage.Standing{Rating: c.someRating(), Wins: gamesPerMember / 2, Losses: gamesPerMember / 2},
		})
	}
	others := make([]game.Player, tournament.MaxSwissPlayers)
	for i := range others {
		name := fmt.Sprint("entrant", i)
		others[i] = game.Player{ID: c.discord.AddUser(standin.User{Username: name}), Name: name}
	}
	for i := range watchedGames {
		change.Games = append(change.Games, c.gameOf(others[i], others[i+1], c.discord.AddOldThread(c.channel, others[i].Name)))
	}
	long := c.finishedGame(others[0], others[1])
	long.Line, long.Readings, c.longGame = c.crowdedLine(), make([]time.Duration, longestGame), long.ID
	change.Games, change.Tournaments = append(change.Games, long), []storage.Tournament{c.playSwiss(others, finished)}
	return change
}

// crowdedLine shuffles pieces about and takes none, which makes the largest GIF.
func (c *oldClub) crowdedLine() chess.Line {
	line := chess.NewLine(chess.Start())
	for line.Len() < longestGame {
		p := line.Position()
		quiet := slices.DeleteFunc(p.LegalMoves(), func(m chess.Move) bool { return strings.Contains(p.SAN(m), "x") })
		if len(quiet) == 0 {
			line = line.Undo(2)
			continue
		}
		line, _ = line.Play(quiet[c.lots.IntN(len(quiet))])
	}
	return line
}

func (c *oldClub) playSwiss(players []game.Player, games []game.ID) storage.Tournament {
	c.swiss = tournament.ID(ids.EventAt(c.clock) + 1)
	t, err := tournament.New(c.swiss, tournament.Settings{
		Name: "Open", Format: tournament.Swiss, Rounds: tournament.MaxSwissRounds, Control: game.TimeControl{PerMove: game.Day},
	}, c.clock)
	c.check(err)
	for _, p := range players {
		t, err = t.Join(p, 1500)
		c.check(err)
	}
	t, due, err := t.Start(c.clock)
	for ; len(due) > 0 && err == nil; due, games = due[1:], games[1:] {
		var next []tournament.Pairing
		if t, err = t.Link(due[0].ID, games[0]); err == nil {
			t, next, err = t.Record(due[0].ID, [...]tournament.Result{tournament.WhiteWins, tournament.BlackWins, tournament.Draw}[c.lots.IntN(3)], c.clock)
		}
		due = append(due, next...)
	}
	c.check(err)
	return storage.Tournament{Tournament: t, Guild: c.guild, Channel: c.channel}
}

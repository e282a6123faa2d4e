package bot

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// openSwiss has so many new members join a Swiss of Ida's, and returns its post.
func (c *conversation) openSwiss(players int, options string) standin.Message {
	return c.openTournament(players, "format:swiss "+options)
}

func (c *conversation) openTournament(players int, options string) standin.Message {
	c.do("Ida: /tournament create name:Open %s", options)
	post := c.newest(0, 0, func(m standin.Message) bool { _, found := m.Button("Join"); return found })
	join, _ := post.Button("Join")
	for i := range players {
		player := c.discord.AddUser(standin.User{Username: fmt.Sprint("player", i)})
		c.discord.Join(c.guild, player, standin.Membership{})
		c.await(c.discord.Press(player, post.ID, join.CustomID))
	}
	c.settle()
	return post
}

// playSwiss starts it. Everyone answers a board after 5 s with the next move of a fool's mate,
// and no game may end in any other way.
func (c *conversation) playSwiss(post standin.Message, games int) {
	start, _ := post.Button("Start")
	seen := c.discord.Cursor()
	_, err := c.discord.Press(c.member("Ida"), post.ID, start.CustomID)
	c.check(err)
	moves, played := strings.Fields("f3 e5 g4 Qh4"), map[ids.Channel]int{}
	for ended := 0; ended < games; {
		change, err := c.discord.WaitChange(c.ctx, seen, func(change standin.Change) bool {
			return change.Kind == standin.MessageCreated && change.Channel.ID != c.here && len(change.Message.Files) > 0
		})
		c.check(err)
		board := change.Message
		if seen = change.Cursor; strings.Contains(board.Content, "the game is over") {
			ended++
			delete(played, board.Channel)
			continue
		}
		move := moves[played[board.Channel]]
		played[board.Channel]++
		time.AfterFunc(5*time.Second, func() {
			if _, err := c.discord.Say(board.Pinged.Members[0], board.Channel, move); err != nil {
				c.t.Error(err)
			}
		})
	}
	finished, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Finished: true})
	c.check(err)
	endings := map[chess.Ending]int{}
	for _, g := range finished {
		endings[g.Outcome.Ending]++
	}
	if endings[chess.Checkmate] != games || len(finished) != games {
		c.t.Errorf("want %d mates, got %v", games, endings)
	}
	c.settle()
}

func TestALiveSwissStartsWithoutForfeits(t *testing.T) {
	t.Parallel()
	for players, control := range map[int]string{64: "20s/move", 256: "3+0"} {
		if players > 64 && testing.Short() {
			continue
		}
		inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
			c.start()
			c.playSwiss(c.openSwiss(players, "rounds:2 break:10s time:"+control), players)
			if limited := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; limited > 0 {
				c.t.Errorf("%d requests were rate limited", limited)
			}
		})
	}
}

func TestTheSecondRoundOfALiveSwissIsUpWithinFiveSeconds(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const players = 64
	inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
		c.start()
		c.playSwiss(c.openSwiss(players, "rounds:2 break:10s time:3+0"), players)
		var slowest time.Duration
		second := c.endedEvent().Pairings[players/2:]
		for _, p := range second {
			g, err := c.store.Game(c.ctx, p.Game)
			c.check(err)
			messages := c.discord.Messages(0, g.Home.Channel)
			first := slices.IndexFunc(messages, func(m standin.Message) bool { return strings.Contains(m.Content, "Open, round 2") })
			if first < 0 || len(messages[first].Files) == 0 {
				c.t.Fatalf("board %d has no first position", g.Home.Board)
			}
			slowest = max(slowest, messages[first].ID.Event().Time().Sub(g.Started))
		}
		if c.t.Logf("the last board was up after %v", slowest); slowest > 5*time.Second || len(second) != players/2 {
			c.t.Errorf("the last of %d boards was up after %v", len(second), slowest)
		}
		// The bot's greeting, the event's post, one for each round, the break's and the closing one.
		if threads, posts := len(c.discord.Threads(c.here)), len(c.discord.Messages(0, c.here)); threads != players/2 || posts != 6 {
			c.t.Errorf("the channel has %d threads and %d posts", threads, posts)
		}
		if limited := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; limited > 0 {
			c.t.Errorf("%d requests were rate limited", limited)
		}
	})
}

func TestATournamentThatStartsDuring502sHasNoForfeits(t *testing.T) {
	t.Parallel()
	for _, route := range []standin.Route{"", standin.CreateMessage, standin.StartBareThread} {
		inSlowWorld(t, standin.Options{}, func(c *conversation) {
			c.start()
			post := c.openSwiss(4, "rounds:1 time:10s/move")
			time.AfterFunc(28*time.Second, c.discord.FailNext(standin.Match{Route: route, Channel: c.here}, 1000, standin.Failure{Status: http.StatusBadGateway}))
			c.playSwiss(post, 2)
		})
	}
}

// wrongClock is a machine's that is set ahead of Discord's.
type wrongClock struct {
	bubbleClock
	ahead time.Duration
}

func (w wrongClock) Now() time.Time { return w.bubbleClock.Now().Add(w.ahead) }

func TestAWrongMachineClockChangesNothing(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	for _, ahead := range []time.Duration{-3 * time.Minute, -700 * time.Millisecond, 700 * time.Millisecond, 10 * time.Second, 3 * time.Minute, 48 * time.Hour} {
		t.Run(ahead.String(), func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				c.machine = wrongClock{ahead: ahead}
				c.start()
				c.playSwiss(c.openSwiss(4, "rounds:1 time:10s/move"), 2)
				if warned := strings.Contains(c.log.String(), "differs from Discord's"); warned != (ahead.Abs() > time.Second) {
					c.t.Errorf("the operator was warned: %v", warned)
				}

				c.showChanges()
				c.do("Ann and Bo start a game time:1m/move")
				c.do("Ann: e4")
				c.wait(15 * time.Second)
				c.stop()
				c.wait(10 * time.Second)
				c.say("Bo", c.here, "e5")
				c.wait(time.Minute)
				c.start()
				c.wantMoves(c.here, "e4 e5")
				c.wantFlagAfter(c.move("Ann", "Nf3"), time.Minute)
			})
		})
	}
}

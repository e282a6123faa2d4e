package bot

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func TestABusyArenaHasNoForfeitAndNo429(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const players = 42
	inSlowWorld(t, standin.Options{DiscardFiles: true}, func(c *conversation) {
		c.start()
		post := c.openTournament(players, "format:arena minutes:10 time:3+0")
		start, _ := post.Button("Start")
		began := c.discord.Cursor()
		_, err := c.discord.Press(c.member("Ida"), post.ID, start.CustomID)
		c.check(err)
		closing := c.playArena(began)
		c.settle()

		finished, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Finished: true})
		c.check(err)
		if other := slices.IndexFunc(finished, func(g storage.Game) bool { return g.Outcome.Ending != chess.Checkmate }); other >= 0 {
			t.Errorf("a game ended by %s", finished[other].Outcome.Ending)
		}
		var edits int
		for _, change := range c.discord.Changes(began) {
			if change.Kind != standin.MessageCreated && strings.Contains(change.Message.Content, "Press **Join** to play") {
				edits++
			}
		}
		// The bot's greeting, the event's post, the start's and the closing one.
		threads, posts := len(c.discord.Threads(c.here)), len(c.discord.Messages(0, c.here))
		if t.Logf("%d games, %d edits of the standings", len(finished), edits); len(finished) < 2*players || threads != players/2 || posts != 4 || edits < 5 || edits > 40 {
			t.Errorf("%d games took %d threads, %d posts and %d edits", len(finished), threads, posts, edits)
		}
		if limited := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; limited > 0 {
			t.Errorf("%d requests were rate limited", limited)
		}
		if len(closing.Pinged.Members) == 0 {
			t.Fatalf("no winner is pinged by %q", closing.Content)
		}

		// The winner finds their row once on every page.
		winner, page := closing.Pinged.Members[0], closing
		for i, step := range []struct {
			label string
			rows  int
		}{{"Standings", 20}, {"Next", 21}, {"Next", 3}} {
			page, _ = c.finalAnswer(c.pressLabel(winner, page, step.label))
			if text := c.body(page); strings.Count(text, "👈") != 1 || strings.Count(text, "perf ") < step.rows || !strings.Contains(text, fmt.Sprint(i+1, " of 3")) {
				t.Errorf("page %d is:\n%s", i+1, text)
			}
		}
	})
}

// playArena answers each board within 40 s with the next move of a fool's mate, and returns the closing post.
func (c *conversation) playArena(seen standin.Cursor) (closing standin.Message) {
	lots := rand.New(rand.NewPCG(1, 1))
	moves, played := strings.Fields("f3 e5 g4 Qh4"), map[ids.Channel]int{}
	for closing.ID == 0 || len(played) > 0 {
		change, err := c.discord.WaitChange(c.ctx, seen, func(change standin.Change) bool {
			return change.Kind == standin.MessageCreated && change.Message.Author == c.discord.Bot()
		})
		c.check(err)
		seen = change.Cursor
		_, closes := change.Message.Button("Table as CSV")
		switch m := change.Message; {
		case closes:
			closing = m
		case len(m.Files) == 0:
		case strings.Contains(m.Content, "the game is over"):
			delete(played, m.Channel)
		default:
			move := moves[played[m.Channel]]
			played[m.Channel]++
			time.AfterFunc(time.Duration(1+lots.IntN(40))*time.Second, func() {
				if _, err := c.discord.Say(m.Pinged.Members[0], m.Channel, move); err != nil {
					c.t.Error(err)
				}
			})
		}
	}
	return closing
}

// crowdedArena has 256 players, and its games in progress, the oldest first.
type crowdedArena struct {
	*conversation
	playing []storage.Game
}

// next returns a game in progress, and has the players paired again if there is none.
func (a *crowdedArena) next() (g storage.Game) {
	if a.clock.Advance(time.Millisecond); len(a.playing) == 0 {
		a.pair()
	}
	g, a.playing = a.playing[0], a.playing[1:]
	return g
}

func (a *crowdedArena) pair() {
	a.wait(20 * time.Second)
	var err error
	a.playing, err = a.store.Games(a.ctx, storage.GameQuery{Guild: a.guild})
	a.check(err)
	slices.Reverse(a.playing)
}

// mate commits a whole game.
func (a *crowdedArena) mate(g storage.Game) {
	shard := a.shards()[0]
	a.check(shard.Host.EditGame(a.ctx, a.guild, g.ID, 0, func(tx *host.Tx, g storage.Game) error {
		for san := range strings.FieldsSeq("f3 e5 g4 Qh4") {
			move, err := g.Position().ParseSAN(san)
			if err != nil {
				return err
			}
			next, notices, err := g.Move(g.Players[g.ToMove()].ID, move, shard.At(a.guild, tx.Now))
			if err != nil {
				return err
			} else if !next.Over() {
				notices = nil
			}
			g = tx.Advance(g, next, notices)
		}
		return nil
	}))
}

// BenchmarkArenaResult takes turns between two arenas of 256 players, after 100 games and after 2,000, each with a bot and a store
// of its own. x-commit is the time to save a result in the later over that in the earlier, and x-all has all that follows from it too.
func BenchmarkArenaResult(b *testing.B) {
	var arenas [2]*crowdedArena
	for i, games := range [...]int{100, 2_000} {
		a := &crowdedArena{conversation: newChat(b, true)}
		a.ctx, a.quiet = context.WithoutCancel(a.ctx), true // A test's time limit is too short.
		a.start()
		a.openTournament(256, "format:arena minutes:720")
		a.do("Ida presses Start")
		for range games {
			a.mate(a.next())
		}
		a.pair()
		arenas[i] = a
	}
	var commit, all [2]time.Duration
	for b.Loop() {
		for i, a := range arenas {
			g := a.next()
			began := time.Now()
			a.mate(g)
			commit[i] += time.Since(began)
			a.settle()
			all[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(commit[1].Microseconds())/float64(b.N), "µs/commit")
	b.ReportMetric(commit[1].Seconds()/commit[0].Seconds(), "x-commit")
	b.ReportMetric(all[1].Seconds()/all[0].Seconds(), "x-all")
}

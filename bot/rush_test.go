package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pawnpost/bot/internal/i18n/i18ntest"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/starter"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func init() {
	step(`the race's post is deleted`, func(c *conversation, _ []string) {
		c.discord.Join(c.guild, c.member("Hal"), standin.Membership{Permissions: standin.ManageMessages})
		c.check(c.discord.Delete(c.member("Hal"), c.racePost().ID))
	})
}

func (c *conversation) racePost() standin.Message {
	return c.newest(0, 0, func(m standin.Message) bool { return strings.Contains(i18ntest.English(m.Content), "Puzzle race") })
}

// rushState is what a test needs of a streak's or a racer's record.
type rushState struct {
	Open struct {
		Puzzle puzzle.ID
		Played int
	}
	Done   []struct{ Outcome string }
	Points int
}

// rushOf reads a member's only record of a kind, and the puzzle that is open in it.
func (c *conversation) rushOf(kind storage.RecordKind, member ids.Member) (s rushState, open puzzle.Puzzle) {
	records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: kind, Member: member})
	c.check(err)
	if c.check(json.Unmarshal(records[0].Body, &s)); s.Open.Puzzle == "" {
		return s, open
	}
	p, err := c.store.Puzzle(c.ctx, storage.Shelf{}, s.Open.Puzzle)
	c.check(err)
	return s, p.Puzzle
}

// climb has Ann solve a run to its end, and returns its puzzles.
func (c *conversation) climb() (run []puzzle.Puzzle) {
	c.do("Ann: /puzzle streak")
	for {
		_, p := c.rushOf("streak", c.member("Ann"))
		if p.ID == "" {
			return run
		}
		if shown := fmt.Sprintf("%+v", c.privateMessage("Ann").Controls()) + c.body(c.privateMessage("Ann")); strings.Contains(shown, string(p.ID)) {
			c.t.Errorf("the open puzzle's ID, %s, is in %s", p.ID, shown)
		}
		var line []string
		for _, m := range p.Solution {
			line = append(line, m.String())
		}
		c.do("wait 10s")
		c.do("Ann presses Solve")
		c.do("Ann submits: %s", strings.Join(line, " "))
		run = append(run, p)
	}
}

func TestAStreakClimbsThroughTheStarterPuzzles(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, starter.Puzzles)
	first, second := c.climb(), c.climb()
	for _, run := range [...][]puzzle.Puzzle{first, second} {
		if len(run) < 34 || run[0].Rating > 650 || run[len(run)-1].Rating < 2100 {
			t.Fatalf("a perfect run has %d puzzles, rated %d to %d", len(run), run[0].Rating, run[len(run)-1].Rating)
		}
		for i := 1; i < len(run); i++ {
			if aim := 600 + 40*i; run[i].Rating <= run[i-1].Rating || i < 30 && (run[i].Rating < aim || run[i].Rating >= aim+40) {
				t.Errorf("puzzle %d is rated %d, after one of %d", i+1, run[i].Rating, run[i-1].Rating)
			}
		}
	}
	for i := range 25 {
		if first[i].ID == second[i].ID {
			t.Errorf("puzzle %d is the same in both runs, though there are unseen ones", i+1)
		}
	}
	c.wantSeen("You have reached the top", 2)
	c.sees("no rated puzzles yet", "Ann: /puzzle stats")
}

func TestAnyMateGoesOnWithAStreak(t *testing.T) {
	c := puzzleChat(t, testStarter)
	// The solution's mate is Re8.
	c.check(c.store.Commit(c.ctx, storage.Change{Puzzles: []storage.Puzzle{{Puzzle: twoMates(t)}}}))
	c.do("Bo: /puzzle streak")
	c.do("Bo presses Solve")
	c.sees("Solved!", "Bo submits: Rb8")
}

func twoMates(t *testing.T) puzzle.Puzzle {
	p, err := chess.ParseFEN("6k1/5ppp/8/8/8/8/5PPP/1R2R1K1 w - - 0 1", chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	mate, _ := p.ParseUCI("e1e8")
	return puzzle.Puzzle{ID: "mates", Before: p, Solution: []chess.Move{mate}, Rating: 610}
}

func TestAVanishedPuzzleIsNoMiss(t *testing.T) {
	for kind, begin := range map[storage.RecordKind]string{
		"streak": "Ann: /puzzle streak",
		"racer":  "Ann: /puzzle race\nAnn presses Join\nAnn presses Start now",
	} {
		t.Run(string(kind), func(t *testing.T) {
			c := puzzleChat(t, testStarter)
			c.script(begin)
			_, gone := c.rushOf(kind, c.member("Ann"))
			c.check(c.store.Commit(c.ctx, storage.Change{DropPuzzles: []storage.Puzzle{{Puzzle: gone}}}))
			c.sees("which is no miss", "Ann presses Skip")
			if s, p := c.rushOf(kind, c.member("Ann")); len(s.Done) != 0 || p.ID != "three" {
				t.Errorf("after %s vanished she has %+v", gone.ID, s)
			}
		})
	}
}

func TestADoubleTapInARushCountsOnce(t *testing.T) {
	t.Parallel()
	for kind, begin := range map[storage.RecordKind]string{
		"streak": "Ann: /puzzle streak",
		"racer":  "Ann: /puzzle race\nAnn presses Join\nAnn presses Start now",
	} {
		t.Run(string(kind), func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				c.start()
				c.script(begin)
				c.tapTwice("Ann", "♖ e1")
				c.tapTwice("Ann", "Re8")
				if screen := c.body(c.privateMessage("Ann")); !strings.Contains(screen, "Solved!") {
					t.Errorf("the second tap has left:\n%s", screen)
				}
				c.tapTwice("Ann", "Skip")
				if s, p := c.rushOf(kind, c.member("Ann")); fmt.Sprint(s.Done) != "[{solved} {skipped}]" || p.ID == "" {
					t.Errorf("she has %+v", s)
				}
			})
		})
	}
}

func TestAPressOnAnOldBoardIsNeitherAMissNorPraised(t *testing.T) {
	skipIfShort(t)
	for kind, begin := range map[storage.RecordKind][2]string{
		"streak": {"Ann: /puzzle streak", "Ann: /puzzle streak"},
		"racer":  {"Ann: /puzzle race\nAnn presses Join\nAnn presses Start now", "Ann presses Join"},
	} {
		for _, label := range [...]string{"Re2", "Skip", "Solve"} {
			t.Run(string(kind)+" "+label, func(t *testing.T) {
				c := puzzleChat(t, testStarter)
				c.script(begin[0] + "\nAnn presses ♖ e1")
				old := c.privateMessage("Ann")
				c.script(begin[1] + "\nAnn presses ♖ c1\nAnn presses Rc8")
				screen, _ := c.finalAnswer(c.pressLabel(c.member("Ann"), old, label))
				if said := c.body(screen); strings.Contains(said, "Solved!") || !strings.Contains(said, "an earlier board") {
					t.Errorf("the old board now says:\n%s", said)
				}
				if s, _ := c.rushOf(kind, c.member("Ann")); fmt.Sprint(s.Done) != "[{solved}]" {
					t.Errorf("she has %+v", s)
				}
			})
		}
	}
}

func TestTheLastButtonOfARunDoesNothingInTheNext(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.script("Ann: /puzzle streak\nAnn presses ♖ e1")
	miss, _ := c.privateMessage("Ann").Button("Re2")
	c.script("Ann presses Re2\nAnn presses New run")
	c.sees("an earlier board", "Ann forges %s", miss.CustomID)
}

func TestDoubleTapsMakeOneRaceAndOneRacer(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.script("Ann: /puzzle race\nwait 3m")
		for _, label := range [...]string{"Race again", "Join"} {
			post := c.racePost()
			c.pressLabel(c.member("Bo"), post, label)
			c.pressLabel(c.member("Bo"), post, label)
			c.wait(3 * time.Second)
		}
		c.tapTwice("Bo", "Start now")
		c.wait(6 * time.Second)
		races, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: "race"})
		c.check(err)
		s, p := c.rushOf("racer", c.member("Bo"))
		if post := c.racePost().Content; len(races) != 2 || len(s.Done) != 0 || p.ID != "one" || strings.Count(post, "Bo") != 1 {
			t.Errorf("there are %d races, he has %+v, and the post says:\n%s", len(races), s, post)
		}
	})
}

func TestARushHasItsNewsAndScoreOnOneCard(t *testing.T) {
	c := puzzleChat(t, testStarter)
	for _, turn := range [...]struct{ steps, news, score string }{
		{"Ann: /puzzle race\nAnn presses Join\nAnn presses Start now\nAnn presses Solve\nAnn submits: h3", "Missed · White to move\n", "**0** points · ends"},
		{"Ann presses Solve\nAnn submits: Qh8", "can't reach h8", "**0** points · ends"},
		{"Ann presses Solve\nAnn submits: Qe8", "Right! · White to move\n", "**1** point · ends"},
		{"Ann: /puzzle streak\nAnn presses Solve\nAnn submits: h3", "The solution is", "Your run ends"},
	} {
		c.script(turn.steps)
		if cards := c.privateMessage("Ann").Embeds; len(cards) != 1 || !strings.Contains(cards[0].Description, turn.news) || !strings.Contains(cards[0].Description, turn.score) {
			t.Errorf("after %q, the cards are %+v", turn.steps, cards)
		}
	}
}

func TestLeavingARaceThatIsOverPromisesNoWayBack(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.script("Ann: /puzzle race\nAnn presses Join\nwait 3m")
	c.sees("Nobody raced", "Ann presses Leave")
}

func TestARaceAnswerCountsByWhenDiscordReceivedIt(t *testing.T) {
	t.Parallel()
	for early, want := range map[time.Duration]string{100 * time.Millisecond: "**1** point", -100 * time.Millisecond: "**0** points"} {
		t.Run(early.String(), func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				c.start()
				c.script("Ann: /puzzle race\nAnn presses Join")
				setOff := time.Now()
				c.script("Ann presses Start now\nAnn presses ♖ e1")
				c.wait(time.Until(setOff.Add(3*time.Minute - early)))
				c.discord.DelayNextEvent("INTERACTION_CREATE", 2*time.Second)
				c.pressLabel(c.member("Ann"), c.privateMessage("Ann"), "Re8")
				if c.wait(10 * time.Second); !strings.Contains(c.racePost().Content, want) || !strings.Contains(c.racePost().Content, "raced alone") {
					t.Errorf("the post says:\n%s", c.racePost().Content)
				}
			})
		})
	}
}

func TestScoresThatWereHeldBackComeInOneEdit(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.script("Ann: /puzzle race minutes:1\nAnn presses Join\nAnn presses Start now")
		edits := standin.Match{Route: standin.EditMessage}
		before := c.discord.Statuses(edits)[http.StatusOK]
		c.discord.FailNext(edits, 1, standin.Failure{Status: http.StatusTooManyRequests, RetryAfter: 3 * time.Minute})
		for range 4 {
			c.script("Ann presses Skip\nwait 6s")
		}
		c.wait(4 * time.Minute)
		if got, post := c.discord.Statuses(edits), c.racePost().Content; got[http.StatusOK] != before+1 || got[http.StatusTooManyRequests] != 1 ||
			!strings.Contains(post, "raced alone") || !strings.Contains(post, "4 misses") {
			t.Errorf("after %d edits, they came to %v, and the post says:\n%s", before, got, post)
		}
		c.do("no work is left")
	})
}

func TestForgedRaceButtonsGainNothing(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.script("Ann: /puzzle race\nBo presses Join")
	race := strings.TrimPrefix(c.racePost().Controls()[0].CustomID, "race:0:0:")
	c.sees("someone else", "Bo forges racestart:0:0:%s", race)
	c.sees("aren't racing", "Bo forges racemine:0:0:%s", race)
	c.script("wait 61s\nBo presses Go\nBo presses Skip")
	c.sees("aren't racing", "Cy forges racestep:0:1:%s/e1e8", race)
	// Leaving would let him start afresh, and so would an answer to a board that has gone.
	c.do("Bo forges raceleave:0:0:%s", race)
	c.do("Bo forges racestep:0:1:%s/e1e8", race)
	if s, _ := c.rushOf("racer", c.member("Bo")); len(s.Done) != 1 || s.Points != 0 {
		t.Errorf("he has %+v", s)
	}
	for _, place := range [...]string{"#lounge", "#elsewhere"} {
		c.script("in " + place + "\nCy: /help")
		c.sees("can't find that race", "Cy forges race:0:0:%s", race)
	}
}

func TestTheLimitsOfRaces(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	c.do("Ann: /puzzle race")
	post := c.racePost()
	for _, member := range c.crowd(110) {
		c.discord.Join(c.guild, member, standin.Membership{Nick: strings.Repeat("*", 32)})
		c.pressLabel(member, post, "Join")
	}
	c.settle()
	c.wantSeen("You're in!", 100)
	c.wantSeen("This race is full", 10)
	c.sees("and 85 more racers", "wait 6s")
	for i := range 5 {
		c.here = c.discord.AddChannel(c.guild, fmt.Sprint("track", i), standin.Text)
		c.sees(map[bool]string{true: "Puzzle race", false: "has 5 races on"}[i < 4], "Bo: /puzzle race")
	}
	c.do("wait 3m")
	c.sees("Puzzle race", "Bo: /puzzle race")
}

// slowDisk takes its time over the commits of games and racers. A racer's may lose to no other.
type slowDisk struct {
	storage.Store
	t *testing.T
}

func (s slowDisk) Commit(ctx context.Context, change storage.Change) error {
	ofRacer := slices.ContainsFunc(change.Records, func(r storage.Record) bool { return r.Kind == "racer" })
	if ofRacer || len(change.Games) > 0 {
		time.Sleep(30 * time.Millisecond)
	}
	err := s.Store.Commit(ctx, change)
	if ofRacer && err != nil {
		s.t.Errorf("a racer's commit failed: %v", err)
	}
	return err
}

// tappedConn tells of each request as it leaves the bot, before the network's random delay.
type tappedConn struct {
	net.Conn
	tap func([]byte)
}

func (c tappedConn) Write(p []byte) (int, error) {
	c.tap(p)
	return c.Conn.Write(p)
}

// boardWaits plays a quick game in #chess or a thread of it, beside a race in #chess if there are racers.
// It returns how long the bot took to send each move's board.
func boardWaits(t *testing.T, inThread bool, racers int) (waits []time.Duration) {
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		sent, dial := make(chan time.Time, 100), c.client.Dial
		c.client.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(ctx, network, address)
			return tappedConn{conn, func(p []byte) {
				if bytes.HasPrefix(p, []byte("POST ")) && bytes.Contains(p, []byte("/messages HTTP/")) {
					sent <- time.Now()
				}
			}}, err
		}
		c.starter, c.wrapStore = starter.Puzzles, func(s storage.Store) storage.Store { return slowDisk{s, t} }
		if c.start(); !inThread {
			c.do("the bot loses Create Public Threads in #chess")
		}
		c.do("Ann and Bo start a game time:15+10")
		c.script("Ann: e4\nBo: e5")
		var racing sync.WaitGroup
		if racers > 0 {
			c.finalAnswer(c.ask(c.member("Cy"), c.channels["#chess"], "/puzzle race minutes:1"))
			post := c.racePost()
			for _, member := range c.crowd(racers) {
				racing.Go(func() { c.raceFlatOut(member, post) })
			}
		}
		// The game runs from the end of the lobby to the result.
		c.wait(55 * time.Second)
		for len(sent) > 0 {
			<-sent
		}
		position := c.onlyGameOf("Ann").Line.Position()
		for ply := range 56 {
			moves := position.LegalMoves()
			move, typed := moves[(ply*7)%len(moves)], time.Now()
			c.say([]string{"Ann", "Bo"}[ply%2], c.here, position.SAN(move))
			waits = append(waits, (<-sent).Sub(typed))
			position, _ = position.Play(move)
			time.Sleep(time.Until(typed.Add(1300 * time.Millisecond)))
		}
		racing.Wait()
		c.wait(10 * time.Second)
		if refused := c.discord.Statuses(standin.Match{})[http.StatusTooManyRequests]; refused > 0 || c.onlyGameOf("Ann").Line.Len() != 58 {
			t.Errorf("%d requests got a 429, and the game has %d plies", refused, c.onlyGameOf("Ann").Line.Len())
		}
		if racers == 0 {
			return
		}
		presses, edits := len(c.discord.Requests(standin.Match{Route: standin.Callback})), len(c.discord.Requests(standin.Match{Route: standin.EditMessage}))
		t.Logf("%d presses and %d edits", presses, edits)
		if post := c.racePost().Content; presses < 60*racers || edits < 10 || edits > 20 || !strings.Contains(post, "🏆") {
			t.Errorf("the race was not as busy, or its post not as quiet, as it should be:\n%s", post)
		}
	})
	return waits
}

// raceFlatOut joins a race, and presses the right buttons until its time is up. Every press must be
// answered at once, and every move must score.
func (c *conversation) raceFlatOut(member ids.Member, post standin.Message) {
	screen := post
	press := func(ending string) bool {
		i := slices.IndexFunc(screen.Controls(), func(b standin.Component) bool { return strings.HasSuffix(b.CustomID, ending) })
		if i < 0 {
			return false
		}
		pressed, err := c.discord.Press(member, screen.ID, screen.Controls()[i].CustomID)
		c.check(err)
		var took time.Duration
		if screen, took = c.finalAnswer(pressed); took > 2*time.Second {
			c.t.Errorf("a press took %v", took)
		}
		time.Sleep(400 * time.Millisecond)
		return true
	}
	join := post.Controls()[0].CustomID
	press(join)
	time.Sleep(time.Until(postedAt(post).Add(time.Minute)))
	press(join)
	for moves := 0; ; moves++ {
		s, p := c.rushOf("racer", member)
		if len(screen.Files) == 0 {
			return
		} else if s.Points != moves {
			c.t.Errorf("%d right moves made %d points", moves, s.Points)
		}
		move := p.Solution[s.Open.Played].String()
		// A queen's moves may go on behind More.
		if press("/" + move[:2]); !press("/"+move) && press("+1") {
			press("/" + move)
		}
	}
}

func TestARaceDelaysNoBoard(t *testing.T) {
	skipIfShort(t)
	for place, inThread := range map[string]bool{"in its channel": false, "in a thread": true} {
		t.Run(place, func(t *testing.T) {
			t.Parallel()
			alone, beside := boardWaits(t, inThread, 0), boardWaits(t, inThread, 20)
			t.Logf("the slowest board took %v alone, and %v beside the race", slices.Max(alone), slices.Max(beside))
			for i := range alone {
				if beside[i] > alone[i] {
					t.Errorf("board %d took %v beside the race, and %v alone", i+1, beside[i], alone[i])
				}
			}
		})
	}
}

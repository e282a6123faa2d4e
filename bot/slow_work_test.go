package bot

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// giveRecord stores finished games of 200 plies, of 4.6 KB of PGN each, between a member and Bo.
func (c *conversation) giveRecord(guild ids.Guild, name string, games int) {
	lots := rand.New(rand.NewPCG(1, 1))
	white, black := game.Player{ID: c.member(name), Name: name}, game.Player{ID: c.member("Bo"), Name: "Bo"}
	now := game.Now{At: worldStart.Add(-time.Duration(games) * time.Hour)}
	var g game.Game
	for g.Line == (chess.Line{}) || g.Line.Len() < 200 {
		if g.Line == (chess.Line{}) || g.Over() {
			g, _ = game.New(0, white, black, chess.Start(), game.Terms{Control: game.TimeControl{PerMove: game.Day}}, now)
		}
		legal := g.Position().LegalMoves()
		g, _, _ = g.Move(g.Players[g.ToMove()].ID, legal[lots.IntN(len(legal))], now)
	}
	g, _, err := g.Resign(black.ID, now)
	c.check(err)
	var change storage.Change
	for i := range games {
		g.ID = game.ID(ids.EventAt(now.At.Add(time.Duration(i) * time.Second)))
		change.Games = append(change.Games, storage.Game{Game: g, Guild: guild})
	}
	c.check(c.store.Commit(c.ctx, change))
}

// ask runs a command, and waits for nothing.
func (c *conversation) ask(member ids.Member, channel ids.Channel, command string) *standin.Interaction {
	c.t.Helper()
	call, _ := c.call(command)
	interaction, err := c.discord.Run(member, channel, call)
	c.check(err)
	return interaction
}

// finalAnswer returns what a command ends in, and how long that took.
func (c *conversation) finalAnswer(asked *standin.Interaction) (standin.Message, time.Duration) {
	c.t.Helper()
	response, err := asked.Answer(c.ctx)
	c.check(err)
	return response.Message, time.Since(asked.ID().Time())
}

// crowd adds so many members to the server Club.
func (c *conversation) crowd(size int) (members []ids.Member) {
	for i := range size {
		member := c.discord.AddUser(standin.User{Username: fmt.Sprint("member", i)})
		c.discord.Join(c.guild, member, standin.Membership{})
		members = append(members, member)
	}
	return members
}

func TestALargeHistoryArrivesOnASlowLineAndStallsNoOtherServer(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	inSlowWorld(t, standin.Options{Uplink: 2e6}, func(c *conversation) {
		c.start()
		other, _ := c.discord.Channel(c.channels["#elsewhere"])
		c.giveRecord(other.Guild, "Cy", 2)
		const games = 1100
		c.giveRecord(c.guild, "Ann", games)
		var asked []*standin.Interaction
		for range chat.JobsPerMember + 1 {
			asked = append(asked, c.ask(c.member("Ann"), c.channels["#chess"], "/history"))
			time.Sleep(time.Second)
		}
		if refusal, took := c.finalAnswer(asked[chat.JobsPerMember]); !strings.Contains(refusal.Content, "still working on 3 things") || took > 2*time.Second {
			c.t.Errorf("one too many got %q after %v", refusal.Content, took)
		}
		if small, took := c.finalAnswer(c.ask(c.member("Cy"), other.ID, "/history")); len(small.Files) != 1 || took > time.Second {
			c.t.Errorf("another server's export had %d files after %v", len(small.Files), took)
		}
		if gif, took := c.finalAnswer(c.ask(c.member("Bo"), c.channels["#lounge"], "/gif")); len(gif.Files) != 1 || took > 12*time.Second {
			c.t.Errorf("a GIF in the same server was %q after %v", gif.Content, took)
		}
		// One file is in memory at a time, so they arrive one by one and not all at the end.
		for i, history := range asked[:chat.JobsPerMember] {
			m, took := c.finalAnswer(history)
			if len(m.Files) != 1 || m.Files[0].Size < 5e6 || bytes.Count(m.Files[0].Data, []byte("[Event ")) != games {
				c.t.Fatalf("history %d is %q with %d files", i+1, m.Content, len(m.Files))
			}
			if upload := time.Duration(m.Files[0].Size) * time.Second / 250_000; took < upload || took > time.Duration(i+1)*upload+8*time.Second {
				c.t.Errorf("history %d took %v, and one upload takes %v", i+1, took, upload)
			}
		}
	})
}

// plodding is an engine of two workers whose every search takes a second, and every review a given time.
type plodding struct {
	Engine
	workers chan struct{}
	review  time.Duration
}

func (c *conversation) plod(review time.Duration) {
	c.engine = plodding{quickEngine{engine.NewPool(engine.PoolOptions{})}, make(chan struct{}, 2), review}
}

func (p plodding) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	p.workers <- struct{}{}
	time.Sleep(time.Second)
	<-p.workers
	return p.Engine.Search(ctx, r)
}

func (p plodding) Background(ctx context.Context, job func(engine.Engine) error) error {
	return p.Engine.Background(ctx, func(e engine.Engine) error {
		time.Sleep(p.review)
		return job(e)
	})
}

// boardAgainstComputer returns the first board of a new game in which the member has White.
func (c *conversation) boardAgainstComputer(member ids.Member, channel ids.Channel) standin.Message {
	before := c.discord.Cursor()
	c.ask(member, channel, `/computer color:white fen:"r3k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1"`)
	change, err := c.discord.WaitChange(c.ctx, before, func(change standin.Change) bool {
		_, isBoard := change.Message.Button("Hint")
		return isBoard
	})
	c.check(err)
	c.settle()
	return change.Message
}

func (c *conversation) pressLabel(member ids.Member, m standin.Message, label string) *standin.Interaction {
	c.t.Helper()
	button, _ := m.Button(label)
	interaction, err := c.discord.Press(member, m.ID, button.CustomID)
	c.check(err)
	return interaction
}

func TestOneServersHintsAndMovesHoldUpNoOther(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.plod(0)
		c.start()
		members, ann := c.crowd(55), c.member("Ann")
		var boards []standin.Message
		for _, member := range members {
			boards = append(boards, c.boardAgainstComputer(member, c.channels["#chess"]))
		}
		own := c.boardAgainstComputer(ann, c.channels["#elsewhere"])
		within := func(limit time.Duration, what string, act func(), happened func(standin.Message) bool) {
			before, began := c.discord.Cursor(), time.Now()
			act()
			_, err := c.discord.WaitChange(c.ctx, before, func(change standin.Change) bool {
				return change.Channel.ID == own.Channel && happened(change.Message)
			})
			if c.check(err); time.Since(began) > limit {
				c.t.Errorf("%s took %v", what, time.Since(began))
			}
		}
		answered := func(m standin.Message) bool { return strings.Contains(m.Content, "the computer answered") }

		for i, member := range members {
			c.pressLabel(member, boards[i], "Hint")
		}
		time.Sleep(1500 * time.Millisecond)
		within(3*time.Second, "a hint behind 55 hints", func() { c.pressLabel(ann, own, "Hint") }, func(m standin.Message) bool { return m.OnlyFor == ann })
		within(1500*time.Millisecond, "a move behind 55 hints", func() { c.say("Ann", own.Channel, "a3") }, answered)
		c.settle()

		for i, member := range members {
			_, err := c.discord.Say(member, boards[i].Channel, "a3")
			c.check(err)
		}
		time.Sleep(1500 * time.Millisecond)
		within(4*time.Second, "a move behind 55 moves", func() { c.say("Ann", own.Channel, "b3") }, answered)
		c.settle()
	})
}

// askReview has a member review a short game that nobody else has.
func (c *conversation) askReview(member ids.Member, channel ids.Channel, variation int) *standin.Interaction {
	start := chess.Start()
	file := standin.File{Name: "game.pgn", Data: []byte("1. " + start.SAN(start.LegalMoves()[variation]) + " e5 *")}
	interaction, err := c.discord.Run(member, channel, standin.Call{Name: "review", Files: map[string]standin.File{"file": file}})
	c.check(err)
	return interaction
}

func isReview(m standin.Message) bool {
	return strings.Contains(m.Content, "accuracy ·") && len(m.Files) >= 2
}

func TestReviewsTakeTurnsAndThoseThatOutliveTheirTokenComeByDM(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.plod(4 * time.Minute)
		c.start()
		members := c.crowd(17)
		var asked []*standin.Interaction
		for i, member := range members {
			asked = append(asked, c.askReview(member, c.channels["#chess"], i))
			time.Sleep(time.Second)
		}
		other := c.askReview(c.member("Ann"), c.channels["#elsewhere"], 0)
		time.Sleep(8*time.Minute + 10*time.Second)
		if m := other.Response().Message; !isReview(m) {
			c.t.Errorf("another server's review did not come second, but says %q", m.Content)
		}
		if m := asked[16].Response().Message; !strings.Contains(m.Content, "Many reviews are waiting") {
			c.t.Errorf("a server's 17th review got %q", m.Content)
		}
		c.settle()
		for i, member := range members[:16] {
			inPlace, direct := isReview(asked[i].Response().Message), c.discord.Messages(member, c.discord.DM(member))
			if byDM := len(direct) == 1 && isReview(direct[0]); inPlace != (i < 2) || byDM == inPlace {
				c.t.Errorf("review %d came in place: %t, and by DM: %t", i+1, inPlace, byDM)
			}
		}
	})
}

func TestALateReviewIsKeptForAMemberWhoTakesNoDMs(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.plod(20 * time.Minute)
		c.start()
		c.do("Ann and Bo start a game")
		c.do("Ann wins their game")
		ann, lounge := c.member("Ann"), c.channels["#lounge"]
		c.discord.SetDMsClosed(ann, true)
		notice := func() standin.Message {
			time.Sleep(21 * time.Minute)
			seen := c.discord.Messages(c.member("Bo"), lounge)
			if len(seen) == 0 || slices.ContainsFunc(seen, isReview) || !slices.Equal(seen[len(seen)-1].Pinged.Members, []ids.Member{ann}) {
				c.t.Fatalf("the channel has %+v", seen)
			}
			return seen[len(seen)-1]
		}

		c.ask(ann, lounge, "/review")
		if m, took := c.finalAnswer(c.pressLabel(ann, notice(), "Show review")); !isReview(m) || m.OnlyFor != ann || took > time.Second {
			c.t.Errorf("the button gave %q after %v", m.Content, took)
		}
		c.askReview(ann, lounge, 0)
		if m := notice(); !strings.Contains(m.Content, "with the same file") {
			c.t.Errorf("the way out for a file is %q", m.Content)
		}
		if m, took := c.finalAnswer(c.askReview(ann, lounge, 0)); !isReview(m) || took > 2*time.Second {
			c.t.Errorf("the same file gave %q after %v", m.Content, took)
		}
	})
}

// sluggish is a store whose lists of finished games take a while.
type sluggish struct {
	storage.Store
	delay *atomic.Int64
}

func (s sluggish) Games(ctx context.Context, query storage.GameQuery) ([]storage.Game, error) {
	if query.Finished {
		time.Sleep(time.Duration(s.delay.Swap(0)))
	}
	return s.Store.Games(ctx, query)
}

func TestAnyLateAnswerReachesItsMember(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		var delay atomic.Int64
		c.wrapStore = func(s storage.Store) storage.Store { return sluggish{s, &delay} }
		c.start()
		c.giveRecord(c.guild, "Ann", 3)
		ann := c.member("Ann")
		askLate := func(command string) {
			delay.Store(int64(16 * time.Minute))
			c.ask(ann, c.here, command)
			c.settle()
		}
		askLate("/history")
		c.discord.FailNext(standin.Match{Route: standin.CreateMessage}, 1, standin.Failure{Status: 502, AfterEffect: true})
		askLate("/gif")
		direct := c.discord.Messages(ann, c.discord.DM(ann))
		if len(direct) != 2 || len(direct[0].Files) != 1 || len(direct[1].Files) != 1 || !strings.HasPrefix(direct[0].Content, "Sorry for the wait") {
			c.t.Errorf("the DMs are %+v", direct)
		}
		c.discord.SetDMsClosed(ann, true)
		askLate("/history")
		c.wantSeen("Please ask again, or allow DMs from this server", 1)
	})
}

func TestALargeFileKeepsItsNotesThroughAReview(t *testing.T) {
	c := startedChat(t)
	note := strings.Repeat("word ", 5000)
	c.attach("Ann", "review", fmt.Appendf(nil, "[White \"Ann\"]\n\n1. e4 {%s} e5 {%[1]s} 2. Nf3 {%[1]s last} *", note))
	c.settle()
	m := c.newest(c.member("Ann"), 0, isReview)
	if annotated := m.Files[len(m.Files)-1].Data; bytes.Count(annotated, []byte("word")) != 15000 || !strings.Contains(m.Content, "Ann vs") {
		t.Errorf("the review is %q, with a PGN of %d bytes", m.Content, len(annotated))
	}
}

func TestServersImportByTurns(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.start()
		c.onCommit(func(change storage.Change, write func() error) error {
			time.Sleep(time.Duration(len(change.Puzzles)) * time.Minute)
			return write()
		})
		cy := c.member("Cy")
		other, _ := c.discord.Channel(c.channels["#elsewhere"])
		for _, guild := range [...]ids.Guild{c.guild, other.Guild} {
			c.discord.Join(guild, cy, standin.Membership{Permissions: standin.ManageServer})
		}
		var asked []*standin.Interaction
		for _, admin := range [...]struct{ name, place string }{{"Ida", "#chess"}, {"Cy", "#chess"}, {"Cy", "#elsewhere"}} {
			file := standin.File{Name: "p.epd", Data: []byte("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n")}
			interaction, err := c.discord.Run(c.member(admin.name), c.channels[admin.place], standin.Call{Name: "puzzle import", Files: map[string]standin.File{"file": file}})
			c.check(err)
			asked = append(asked, interaction)
			time.Sleep(time.Second)
		}
		c.settle()
		for i, want := range [...]string{"Imported 1 puzzle", "busy with another import", "Imported 1 puzzle"} {
			if got := asked[i].Response().Message.Content; !strings.Contains(got, want) {
				c.t.Errorf("import %d got %q, and not %q", i+1, got, want)
			}
		}
	})
}

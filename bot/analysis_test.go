package bot

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/storage"
)

// use is one way to use a control: its ID, and what is picked or written in it.
type use struct{ id, value string }

func usesOf(m standin.Message) (uses []use) {
	for _, control := range m.Controls() {
		if control.Type == standin.Button && !control.Disabled {
			uses = append(uses, use{id: control.CustomID})
		}
		for _, option := range control.Options[:min(len(control.Options), 3)] {
			uses = append(uses, use{control.CustomID, option.Value})
		}
	}
	return uses
}

func (c *conversation) lastPrivate(name string) standin.Message {
	return c.newest(c.member(name), 0, func(m standin.Message) bool { return m.OnlyFor != 0 })
}

// forge sends a use from a member's message, and returns all that they or anyone else then saw.
func (c *conversation) forge(name string, from standin.Message, u use) string {
	c.wait(time.Second)
	c.out.Reset()
	var values []string
	if u.value != "" {
		values = append(values, u.value)
	}
	c.await(c.discord.Forge(c.member(name), from.ID, u.id, values...))
	c.settle()
	c.showChanges()
	return c.out.String()
}

func (c *conversation) recordsOf(name string) []storage.Record {
	records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Member: c.member(name)})
	c.check(err)
	return records
}

func TestNoIDReachesAnotherMembersAnalysis(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	var uses []use
	for _, line := range []string{
		`Ann: /analyse moves:"e4 e5 Qh5 Nc6 Qxh7"`, "Ann presses Note", "Ann submits: secret plan", "Ann presses Save as conditional",
		"Ann presses Share", "Ann presses Keep private", "Ann presses Type", "Ann submits: Rxh7", "Ann presses ◀",
		`Ann: /analyse position:"1. d4 {secret comment} d5 2. Qd3 Nc6 3. Qxh7"`, "Ann presses Note", "Ann submits: secret too", "Ann presses ◀",
	} {
		c.do("%s", line)
		uses = append(uses, usesOf(c.lastPrivate("Ann"))...)
		if form, open := c.modals[c.member("Ann")]; open {
			uses = append(uses, use{form.CustomID, "Nf3"})
		}
	}
	leaks := func(seen string) bool { return strings.Contains(seen, "secret") || strings.Contains(seen, "xh7") }
	records, plans := c.recordsOf("Ann"), c.gameIn(c.threads[0]).Plans
	for _, forger := range [][2]string{{"Bo", "thread 1"}, {"Ida", "thread 1"}, {"Ann", "#elsewhere"}} {
		c.script(fmt.Sprintf("in %s\n%s: /help", forger[1], forger[0]))
		carrier := c.lastPrivate(forger[0])
		for _, u := range uses {
			if seen := c.forge(forger[0], carrier, u); leaks(seen) || strings.Contains(seen, "a lot at once") {
				t.Fatalf("%v sent %v, and saw:\n%s", forger, u, seen)
			}
		}
	}
	if !reflect.DeepEqual(records, c.recordsOf("Ann")) || !reflect.DeepEqual(plans, c.gameIn(c.threads[0]).Plans) || len(plans[chess.White]) != 1 {
		t.Errorf("Ann's records or her conditional line changed")
	}
	c.script("in thread 1\nAnn: /help")
	if seen := c.forge("Ann", c.lastPrivate("Ann"), uses[len(uses)-2]); !leaks(seen) {
		t.Errorf("Ann's own button should show her note, but showed:\n%s", seen)
	}
}

// Any button that a board has ever had can be pressed at any time, while the game goes on and is taken back.
func TestStaleAnalysisButtonsDoNoHarm(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	random := rand.New(rand.NewPCG(16, 1))
	c.script("Ann presses Analyse\nAnn presses Note\nAnn submits: keep me")
	carrier := c.lastPrivate("Ann")
	var old []use
	for i := range 400 {
		now, _ := c.discord.Message(carrier.ID)
		uses := usesOf(now)
		if old = append(old, uses...); len(uses) == 0 || random.IntN(4) == 0 {
			uses = old
		}
		u := uses[random.IntN(len(uses))]
		before := c.gameIn(c.threads[0])
		seen := c.forge("Ann", carrier, u)
		g := c.gameIn(c.threads[0])
		if strings.Contains(seen, "went wrong") || g.Turn != before.Turn && !strings.HasPrefix(u.id, fmt.Sprintf("play:%d:%d:", g.ID, before.Turn)) {
			t.Fatalf("after %v, the turn went from %d to %d, and Ann saw:\n%s", u, before.Turn, g.Turn, seen)
		}
		switch moves := g.Position().LegalMoves(); {
		case i%90 == 89 && g.UnderWay():
			c.script("Bo: /takeback\nAnn presses Accept")
		case i%15 == 14:
			c.do("%s: /move move:%s", g.Players[g.ToMove()].Name, moves[random.IntN(len(moves))])
		}
	}
	c.out.Reset()
	c.do("Ann: /analyse")
	c.wantSeen("📝 keep me", 1)
}

func TestAFullSheetRefusesMoreAndStillFitsAMessage(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	var lines []string
	for _, first := range chess.Start().LegalMoves() {
		after, _ := chess.Start().Play(first)
		for _, reply := range after.LegalMoves() {
			lines = append(lines, first.String()+" "+reply.String())
		}
	}
	for _, line := range lines[:200] {
		c.script(fmt.Sprintf("wait 1s\nquietly Ann: /analyse moves:%q", line))
	}
	c.script("the bot restarts\nAnn presses Note\nAnn submits: " + strings.Repeat("*", 1000))
	c.wantSeen("199 other lines", 1)
	c.do("Ann: /analyse moves:%q", lines[200])
	c.wantSeen("You have 200 variations here", 1)
	// A variation can still grow, up to its own limit.
	c.do("Ann: /analyse moves:%q", "a3 a6"+strings.Repeat(" Nc3 Nc6 Nb1 Nb8", 24))
	c.script("Ann presses Type\nAnn submits: Nc3 Nc6 Nb1")
	c.wantSeen("A variation can have up to 50 moves", 1)
	c.script("Ann presses Delete line")
	c.do("Ann: /analyse moves:%q", lines[200])
	c.wantSeen("You have 200 variations here", 1)
}

func TestOnlyTheLatestPastesAndThoseWithANoteAreKept(t *testing.T) {
	skipIfShort(t)
	c := startedChat(t)
	paste := func(n int) standin.Message {
		c.script(fmt.Sprintf("wait 1s\nquietly Cy: /analyse position:\"k7/8/8/8/8/8/8/KR6 w - - 0 %d\" moves:Rb2", n))
		return c.lastPrivate("Cy")
	}
	noted := paste(1)
	c.script("quietly Cy presses Note\nquietly Cy submits: Mine for good")
	dropped, kept := paste(2), paste(3)
	for n := range 49 {
		paste(n + 4)
	}
	for want, m := range map[string]standin.Message{"Mine for good": noted, "I keep the last 50": dropped, "Rb2": kept} {
		uses := usesOf(m)
		if seen := c.forge("Cy", m, uses[len(uses)-1]); !strings.Contains(seen, want) {
			t.Errorf("want %q in:\n%s", want, seen)
		}
	}
	if sheets := len(c.recordsOf("Cy")) - 1; sheets != 51 {
		t.Errorf("Cy has %d sheets", sheets)
	}
}

func TestALongLineIsSharedByItsEnd(t *testing.T) {
	c := startedChat(t)
	long := "1. a4 a5" + strings.Repeat(" Nc3 Nc6 Nb1 Nb8", 150) + " h4"
	c.attach("Ann", "analyse", []byte("1. a3 ("+long+") *"))
	c.do("Ann picks Variation: 1. a4 a5 2. Nc3 Nc6 3. Nb1 Nb8 4. Nc3 Nc6 …")
	c.sees("302. h4", "Ann presses Share")
	c.sees("**302. h4**", "Cy uses Show board on the last post")
	c.attach("Ann", "analyse", []byte(long))
	c.sees("Game: 300... Nc6 301. Nb1 Nb8 302. h4", "Ann presses Share")
}

package bot

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/starter"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The steps about puzzle sets.
func init() {
	step(who+` assigns (\w+) to the role of everyone`, func(c *conversation, args []string) {
		c.do("%s: /puzzle set assign set:%s role:<@&%s>", args[0], args[1], ids.Format(c.guild))
	})
	step(`a moderator deletes the set's post`, func(c *conversation, _ []string) {
		c.discord.Join(c.guild, c.member("Hal"), standin.Membership{Permissions: standin.ManageMessages})
		c.check(c.discord.Delete(c.member("Hal"), c.setPost().ID))
	})
	step(`the store has no set`, func(c *conversation, _ []string) {
		c.wantTraces(regexp.MustCompile(`"puzzle_set(_work)?"`))
		if shelved := c.serverShelf(); len(shelved) > 0 {
			c.t.Errorf("the server's shelf still has %v", shelved)
		}
	})
}

// setPost returns the newest message here that has Start.
func (c *conversation) setPost() standin.Message {
	return c.newest(0, 0, func(m standin.Message) bool {
		return m.Channel == c.here && slices.ContainsFunc(m.Controls(), func(b standin.Component) bool { return strings.HasPrefix(b.CustomID, "setstart:") })
	})
}

func (c *conversation) serverShelf() []storage.Puzzle {
	shelved, err := c.store.Puzzles(c.ctx, storage.Shelf{Guild: c.guild}, 0)
	c.check(err)
	return shelved
}

// lastAnswer returns the newest private message of a member's.
func (c *conversation) lastAnswer(name string) standin.Message {
	return c.newest(c.member(name), 0, func(m standin.Message) bool { return m.OnlyFor != 0 })
}

func (c *conversation) setRecords(kind storage.RecordKind) []storage.Record {
	records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: kind})
	c.check(err)
	return records
}

// enrol has a new member with a nickname press Start. Steps call them by the name that it returns.
func (c *conversation) enrol(nick string) string {
	n := len(c.members)
	name := fmt.Sprintf("Pupil%c%c", 'a'+n/26, 'a'+n%26)
	c.members[name] = c.discord.AddUser(standin.User{Username: strings.ToLower(name), GlobalName: name})
	c.discord.Join(c.guild, c.members[name], standin.Membership{Nick: nick})
	c.do("quietly %s presses Start", name)
	return name
}

// matesFile has so many mates in one, each by Re8 in a position of its own.
func matesFile(count int) []byte {
	var file bytes.Buffer
	for i := range count {
		pawns := []byte("111")
		ranks := make([]string, 3)
		for rank := range ranks {
			for file := range pawns {
				pawns[file] = "1P"[i>>(3*rank+file)&1]
			}
			ranks[rank] = regexp.MustCompile(`1+`).ReplaceAllStringFunc(string(pawns)+"11111", func(gap string) string { return fmt.Sprint(len(gap)) })
		}
		fmt.Fprintf(&file, "6k1/5ppp/8/8/%s/4R1K1 w - - bm Re8#;\n", strings.Join(ranks, "/"))
	}
	return file.Bytes()
}

func (c *conversation) seesAfterAttaching(words, command string, data []byte) {
	c.t.Helper()
	c.attach("Ann", command, data)
	if c.settle(); !strings.Contains(c.lastAnswer("Ann").Content, words) {
		c.t.Fatalf("/%s: want %q in:\n%s", command, words, c.lastAnswer("Ann").Content)
	}
}

func TestASetHoldsAHundredPuzzles(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.seesAfterAttaching("more puzzles than the 100", "puzzle set create name:Big", matesFile(101))
	c.seesAfterAttaching("over 1 MB", "puzzle set create name:Big", make([]byte, 1<<20+1))
	c.seesAfterAttaching("Too much of the file is unusable", "puzzle set create name:Big", []byte("PuzzleId,FEN,Moves\n"+strings.Repeat("a,b,c\n", 101)))
	c.do("the store has no set")
	c.seesAfterAttaching("with 100 puzzles", "puzzle set create name:Whole", matesFile(100))
	c.sees("has 100 puzzles, which is the most", "Ann: /puzzle set add set:Whole theme:fork")
	c.seesAfterAttaching("with 98 puzzles", "puzzle set create name:Big count:98", matesFile(300))
	c.seesAfterAttaching("more puzzles than the 2", "puzzle set add set:Big", matesFile(300)[len(matesFile(297)):])
	c.sees("Added 2 puzzles to **Big**, which now has 100", "Ann: /puzzle set add set:Big theme:fork")
}

func TestRepeatsInAFileUseUpNoRoom(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.seesAfterAttaching("with 100 puzzles", "puzzle set create name:Whole", append(matesFile(100), matesFile(1)...))
	c.seesAfterAttaching("with 90 puzzles", "puzzle set create name:Big count:90", matesFile(120))
	c.seesAfterAttaching("give `count:10`", "puzzle set add set:Big", matesFile(120))
	c.seesAfterAttaching("now has 100.\nSkipped 90 whose", "puzzle set add set:Big count:10", matesFile(120))
	c.seesAfterAttaching("Skipped 204 whose", "puzzle set create name:Same count:5", bytes.Repeat(matesFile(1), 5000))
}

func TestAFileThatGivesASetNothingSaysWhy(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.seesAfterAttaching("a row for each puzzle", "puzzle set create name:None", []byte("PuzzleId,FEN,Moves\n"))
	c.seesAfterAttaching(`“\*\*Hello\*\*” (game 1)`, "puzzle set create name:None", []byte("[Event \"**Hello**\"]\n\n1. e4 *\n"))
	long := fmt.Sprintf("[Event %q]\n\n1. e4 *\n\n", strings.Repeat("_", 200))
	c.seesAfterAttaching("it has no FEN tag\n• and 1 more", "puzzle set create name:None", []byte(strings.Repeat(long, 6)))
}

func TestTheLimitsOnSetsAndAssignments(t *testing.T) {
	c := puzzleChat(t, testStarter)
	for i := range 25 {
		c.do("wait 10s")
		c.sees("Made", "Ann: /puzzle set create name:s%d count:1", i)
	}
	c.sees("You have 25 sets", "Ann: /puzzle set create name:more")
	c.do("Ann: /puzzle set delete set:s0")
	c.do("Ann presses Delete")
	c.sees("Made", "Ann: /puzzle set create name:s0")
	for i := range 11 {
		c.do("wait 10s")
		c.do("#room%c is a new text channel", 'a'+i)
		c.do("in #room%c", 'a'+i)
		c.sees(map[bool]string{true: "Assigned", false: "assigned 10 times"}[i < 10], "Ann: /puzzle set assign set:s1")
	}

	count := c.setRecords("puzzle_set_count")[0]
	if string(count.Body) != "25" {
		t.Fatalf("the server is said to have %s sets", count.Body)
	}
	count.Body = []byte("499")
	c.check(c.store.Commit(c.ctx, storage.Change{Records: []storage.Record{count}}))
	c.sees("Made", "Bo: /puzzle set create name:last")
	c.sees("This server has 500 sets", "Bo: /puzzle set create name:more")
}

func TestTheLibraryGivesASetWhatWasAskedFor(t *testing.T) {
	c := puzzleChat(t, starter.Puzzles)
	c.sees("with 20 puzzles", "Ann: /puzzle set create name:Forks theme:fork rating:1300 count:20")
	positions := map[string]bool{}
	for _, p := range c.serverShelf() {
		if positions[p.Position().FEN()] = true; !p.Unlisted || !p.Has("fork") || p.Rating < 900 || p.Rating > 1700 {
			t.Errorf("the set has %+v", p)
		}
	}
	if len(positions) != 20 {
		t.Errorf("it has %d different positions", len(positions))
	}
	c.sees("with 100 puzzles", "Ann: /puzzle set create name:Many count:100")
}

// The largest class has every name at its longest, and still fits what Discord takes.
func TestAFullClass(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	name := strings.Repeat("_", 50)
	c.seesAfterAttaching("with 100 puzzles", "puzzle set create name:"+name, matesFile(100))
	c.do("Ann: /puzzle set assign set:%s due:1h", name)
	c.do("wait 2h")
	for i := range 30 {
		pupil := c.enrol(fmt.Sprintf("%02d", i) + strings.Repeat("*", 30))
		c.do("%s presses Solve", pupil)
		c.do("%s submits: Re%d", pupil, 2+i%6)
		c.do("%s presses Give up", pupil)
		if i == 0 {
			c.sees("{Puzzles 76 to 100: ", "%s presses All puzzles", pupil)
		}
	}
	c.sees("Page 1 of 3", "Ann: /puzzle set results set:%s", name)
	c.do("Ann picks Puzzles 91 to 100")
	c.sees("Puzzles 91 to 100. 12***", "Ann presses Next")
	c.sees("Puzzles 1 to 10. 12***", "Ann picks Puzzles 1 to 10")
	c.do("Ann picks Puzzles 81 to 90")
	// Shown 300 pixels wide, its lettering of 26 is still 9 high.
	if size, err := png.DecodeConfig(bytes.NewReader(c.lastAnswer("Ann").Files[0].Data)); err != nil || size.Width > 300*26/9 || size.Height > size.Width {
		t.Errorf("the grid is %d by %d: %v", size.Width, size.Height, err)
	}
	c.sees("and 1 other\n    | The CSV has 1 more.", "Ann presses Wrong tries")

	// The rest are copies of one member's work.
	set, work := c.setRecords("puzzle_set")[0], c.setRecords("puzzle_set_work")[0]
	set.Body = bytes.Replace(set.Body, []byte(`"solvers":30`), []byte(`"solvers":499`), 1)
	change := storage.Change{Records: []storage.Record{set}}
	for member := range ids.Member(469) {
		work.Version, work.Members = 0, []ids.Member{1<<40 + member}
		work.Key = set.Key + "/" + storage.RecordKey(ids.Format(work.Members[0]))
		change.Records = append(change.Records, work)
	}
	c.check(c.store.Commit(c.ctx, change))
	c.sees("1 of 100", "Bo presses Start")
	c.sees("500 members have started", "Cy presses Start")
	c.sees("Page 1 of 42", "Ann: /puzzle set results set:%s", name)
	c.do("Ann presses CSV")
	if rows := c.resultsFile(); len(rows) != 501 || len(rows[0]) != 208 {
		t.Errorf("the file has %d rows of %d columns", len(rows), len(rows[0]))
	}
	c.do("Ann: /puzzle set delete set:%s", name)
	c.script(`Ann presses Delete
		wait 1s
		the bot restarts
		wait 1s
		wait 1s
		wait 1s
		the store has no set`)
}

func (c *conversation) resultsFile() [][]string {
	text, marked := bytes.CutPrefix(c.lastAnswer("Ann").Files[0].Data, []byte("\uFEFF"))
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if c.check(err); !marked {
		c.t.Error("the file has no byte order mark")
	}
	return rows
}

// assignedPair has Ann's set of two mates posted.
func assignedPair(c *conversation) {
	c.do("Ann attaches pair.epd to /puzzle set create name:Pair")
	c.do("Ann: /puzzle set assign set:Pair due:2h")
}

func TestNamesStayTextInTheResultsFile(t *testing.T) {
	c := puzzleChat(t, testStarter)
	assignedPair(c)
	cells := map[string]string{
		"=1+1": "'=1+1", "+44 20": "'+44 20", "-5": "'-5", "@SUM(A1)": "'@SUM(A1)", "007": "'007", "1e5": "'1e5", "May 4": "'May 4", "TRUE": "'TRUE",
		"a;=1+1": "a;'=1+1", `Jo "Q", Jr`: `Jo "Q", Jr`, "Жанна": "Жанна", "王小明": "王小明",
	}
	for nick := range cells {
		c.enrol(nick)
	}
	c.do("Ann: /puzzle set results set:Pair")
	c.do("Ann presses CSV")
	var got []string
	for _, row := range c.resultsFile()[1:] {
		got = append(got, row[0])
	}
	if want := slices.Sorted(maps.Values(cells)); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("the names are %q, want %q", got, want)
	}
}

func TestForgedControlsReachNothingOfASet(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	c.script(`Bo is given the role Reds
		Ann attaches pair.epd to /puzzle set create name:Pair
		Ann: /puzzle set assign set:Pair role:@&Reds
		Ann presses Start
		Ann presses Solve
		Ann submits: Re7
		Bo presses Start
		Cy: /help
		in #elsewhere
		Ida: /help`)
	start := strings.TrimPrefix(c.newest(0, 0, func(m standin.Message) bool { return m.OnlyFor == 0 }).Controls()[0].CustomID, "setstart:0:0:")
	key, _, _ := strings.Cut(start, "/")
	before := fmt.Sprint(c.setRecords("puzzle_set"), c.setRecords("puzzle_set_work"))
	forge := func(name string, verbs string) {
		carrier := c.lastAnswer(name)
		for verb := range strings.FieldsSeq(verbs) {
			for _, detail := range []string{start, key, key + "/1", key + "/1/e1e8", key + "/-1/-1", "", "/", "x/\x00"} {
				c.do("wait 5s")
				c.out.Reset()
				c.await(c.discord.Forge(c.member(name), carrier.ID, "set"+verb+":0:0:"+detail))
				c.do("wait 0s")
				if shown := c.out.String(); regexp.MustCompile(`Re7|Re8|Qd8|results\.png|\.csv|went wrong`).MatchString(shown) {
					t.Errorf("%s forged %s with %q, and saw:\n%s", name, verb, detail, shown)
				}
			}
		}
	}
	const reading, solving = "explore show delete grid tries csv next open over resume list", " start move form hint giveup"
	forge("Bo", reading)
	forge("Cy", reading+solving)
	forge("Ida", reading+solving)
	if after := fmt.Sprint(c.setRecords("puzzle_set"), c.setRecords("puzzle_set_work")); after != before || strings.Contains(c.log.String(), "level=ERROR") {
		t.Errorf("the records went from\n%s\nto\n%s\nwith the log:\n%s", before, after, &c.log)
	}
}

func TestASetsPuzzlesCannotBeLookedUp(t *testing.T) {
	c := puzzleChat(t, testStarter)
	assignedPair(c)
	c.script(`Bo presses Start
		Bo presses Give up
		Bo presses Analyse
		Ann: /puzzle set list set:Pair
		Ann: /puzzle set results set:Pair`)
	shown := fmt.Sprint(c.discord.Changes(0))
	for _, p := range c.serverShelf() {
		if strings.Contains(shown, string(p.ID)) {
			t.Errorf("the ID %s has reached Discord", p.ID)
		}
		c.sees("no puzzle with that ID", "Bo: /puzzle next id:%s", puzzle.IDOf(p.Position()))
	}
	c.sees("no puzzle with that ID", "Bo: /puzzle next id:Queen")
}

func TestASetOnABadDay(t *testing.T) {
	t.Parallel()
	public := func(c *conversation, words string) (count int) {
		for _, m := range c.discord.Messages(0, c.here) {
			if strings.Contains(m.Content, words) {
				count++
			}
		}
		return count
	}
	twice := func(c *conversation, name, label string) {
		m := c.newest(c.member(name), 0, func(m standin.Message) bool {
			return slices.ContainsFunc(m.Controls(), func(b standin.Component) bool { return b.Label == label })
		})
		c.pressLabel(c.member(name), m, label)
		c.pressLabel(c.member(name), m, label)
		c.do("wait 10s")
	}
	for name, day := range map[string]func(*conversation){
		"double taps": func(c *conversation) {
			c.do("Ann attaches study.pgn to /puzzle set create name:Study")
			c.run("Ann", "/puzzle set assign set:Study")
			c.run("Ann", "/puzzle set assign set:Study")
			c.do("wait 10s")
			twice(c, "Bo", "Start")
			for _, label := range []string{"♖ e1", "Re7", "Give up", "Next puzzle", "♖ e2", "Re8"} {
				twice(c, "Bo", label)
			}
			c.sees("started by 1 member", "Ann: /puzzle set list")
			c.do("Ann: /puzzle set results set:Study")
			c.sees(",failed,not tried,not tried,Re7,,\n", "Ann presses CSV")
			c.do("Ann: /puzzle set delete set:Study number:1")
			twice(c, "Ann", "Delete")
			if public(c, "2 puzzles from Ann") != 1 || public(c, "📚") != 1 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"one name twice at once": func(c *conversation) {
			c.run("Ann", "/puzzle set create name:Same count:2")
			c.do("in #lounge")
			c.run("Ann", "/puzzle set create name:same count:2")
			c.discord.RepeatNextEvent("INTERACTION_CREATE")
			c.run("Bo", "/puzzle set create name:same count:2")
			if c.do("wait 10s"); len(c.setRecords("puzzle_set")) != 2 || len(c.serverShelf()) != 4 {
				c.t.Errorf("there are %d sets with %d puzzles", len(c.setRecords("puzzle_set")), len(c.serverShelf()))
			}
		},
		"a post and a reminder whose answers are lost": func(c *conversation) {
			lose := func() {
				c.discord.FailNext(standin.Match{Route: standin.CreateMessage}, 2, standin.Failure{Status: http.StatusBadGateway, AfterEffect: true})
			}
			lose()
			assignedPair(c)
			c.do("wait 5m")
			lose()
			if c.do("wait 90m"); public(c, "📚") != 1 || public(c, "⏰") != 1 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"an author barred while the post waits": func(c *conversation) {
			c.discord.FailNext(standin.Match{Route: standin.CreateMessage}, 4, standin.Failure{Status: http.StatusBadGateway})
			c.do("Ann attaches pair.epd to /puzzle set create name:Pair")
			c.run("Ann", "/puzzle set assign set:Pair due:2h")
			c.do("Ida: /admin bar member:@Ann reason:spam")
			if c.do("wait 90m"); public(c, "Pair") != 0 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
			c.sees("It has no post", "Ida: /puzzle set results set:Pair")
		},
		"a due date moved while its reminder waits": func(c *conversation) {
			assignedPair(c)
			c.script(`wait 1m
				Discord fails every post with 502
				wait 60m
				Ann: /puzzle set assign set:Pair due:20m
				wait 10m
				wait 1s
				Discord recovers`)
			for range 30 {
				c.do("wait 10s")
			}
			if public(c, "⏰") != 1 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"an author forgotten after a post whose answer was lost": func(c *conversation) {
			c.script(`Ann attaches pair.epd to /puzzle set create name:Pair
				Discord fails every post after making it
				Ann: /puzzle set assign set:Pair`)
			c.check(c.shards()[0].Host.Forget(c.ctx, host.Request{Guild: c.guild, Member: c.member("Ann")}))
			if c.script("wait 1s\nDiscord recovers\nwait 30s\nwait 5m\nthe store has no set"); public(c, "has been deleted") != 1 || public(c, "Ann") != 0 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"a long stop just after the post": func(c *conversation) {
			c.do("Ann attaches pair.epd to /puzzle set create name:Pair")
			held := c.discord.HoldNextAnswer(standin.Match{Route: standin.CreateMessage}, 1)
			c.run("Ann", "/puzzle set assign set:Pair")
			c.check(held.Wait(c.ctx, 1))
			c.stop()
			held.Release()
			c.script("wait 1h\nthe bot starts\nwait 1m")
			if public(c, "📚") != 1 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"an author forgotten while the post is on its way": func(c *conversation) {
			c.do("Ann attaches pair.epd to /puzzle set create name:Pair")
			held := c.discord.HoldNextAnswer(standin.Match{Route: standin.CreateMessage}, 1)
			c.run("Ann", "/puzzle set assign set:Pair")
			c.check(held.Wait(c.ctx, 1))
			c.check(c.shards()[0].Host.Forget(c.ctx, host.Request{Guild: c.guild, Member: c.member("Ann")}))
			c.wait(time.Second)
			held.Release()
			if c.script("wait 1m\nthe store has no set"); public(c, "has been deleted") != 1 || public(c, "Ann") != 0 {
				c.t.Errorf("the channel has %+v", c.discord.Messages(0, c.here))
			}
		},
		"an author forgotten while their puzzles are picked": func(c *conversation) {
			picking, forgotten := make(chan struct{}), make(chan struct{})
			c.bot.shelves.Starter = func() ([]puzzle.Puzzle, error) {
				close(picking)
				<-forgotten
				return testStarter()
			}
			_, err := c.discord.Run(c.member("Ann"), c.here, standin.Call{Name: "puzzle set create", Options: map[string]string{"name": "Late", "count": "2"}})
			c.check(err)
			<-picking
			c.check(c.shards()[0].Host.Forget(c.ctx, host.Request{Guild: c.guild, Member: c.member("Ann")}))
			close(forgotten)
			c.script("wait 1m\nthe store has no set\nthe store has no trace of Ann")
		},
	} {
		t.Run(name, func(t *testing.T) {
			inSlowWorld(t, standin.Options{}, func(c *conversation) {
				c.start()
				day(c)
			})
		})
	}
}

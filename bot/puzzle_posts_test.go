package bot

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/typed"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	ladderFEN  = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"
	postLadder = `/puzzle post fen:"` + ladderFEN + `" solution:"Ra7 Kg8 Rb8#"`
)

// puzzlePost returns the newest public puzzle, and its ID.
func (c *conversation) puzzlePost() (standin.Message, string) {
	const solve = "solve:0:0:"
	post := c.newest(0, 0, func(m standin.Message) bool {
		return m.Channel == c.here && len(m.Controls()) > 0 && strings.HasPrefix(m.Controls()[0].CustomID, solve)
	})
	return post, strings.TrimPrefix(post.Controls()[0].CustomID, solve)
}

func TestABusyEngineDelaysNoPost(t *testing.T) {
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		held := heldEngine{c.engine, make(chan struct{}, 100), make(chan struct{})}
		c.engine = held
		c.start()
		c.do("Cy and Di start a game")
		c.do("Cy wins their game")
		c.run("Cy", "/review")
		<-held.begun
		c.here = c.channels["#chess"]
		for range 3 {
			before, asked := c.discord.Cursor(), time.Now()
			c.run("Ann", postLadder)
			c.awaitPost(before, "Your puzzle is posted")
			c.awaitPost(before, "A puzzle from Ann")
			if took := time.Since(asked); took > 2*time.Second {
				t.Errorf("the post took %v", took)
			}
			c.wait(5 * time.Second)
		}
		if len(held.begun) > 0 {
			t.Error("a check did not wait for the review")
		}
		c.wantSeen("too busy to check", 1)

		// The checks outlast their interactions.
		c.wait(20 * time.Minute)
		close(held.release)
		c.settle()
		c.wantSeen("**1. Rb7** looks as good", 2)
		for _, m := range c.discord.Messages(0, c.here) {
			if strings.Contains(m.Content, "Rb7") {
				t.Errorf("everyone can read %q", m.Content)
			}
		}
	})
}

func TestACheckIsWithheldFromAGameThatBeganWhileItWaited(t *testing.T) {
	c, held := holdEngine(t)
	c.do(`Ann: /challenge opponent:@Bo color:white fen:"%s"`, ladderFEN)
	challenge := c.newest(0, 0, func(standin.Message) bool { return true })
	c.run("Ann", postLadder)
	<-held.begun
	before := c.discord.Cursor()
	c.await(c.discord.Press(c.member("Bo"), challenge.ID, challenge.Controls()[0].CustomID))
	c.awaitPost(before, "your move")
	close(held.release)
	c.settle()
	c.wantSeen("could help in a running game", 1)
	c.wantSeen("Rb7", 0)
}

func TestAPostStandsWithoutItsCheck(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.engine = fullQueue{c.engine}
	c.start()
	c.sees("too busy to check", "Ann: %s", postLadder)
	c.wantSeen("A puzzle from Ann", 1)
}

func TestOnlyTheAuthorChangesAPost(t *testing.T) {
	c := puzzleChat(t, testStarter)
	c.do("Ann: %s", postLadder)
	_, id := c.puzzlePost()
	for _, forged := range []string{"presults:0:0:%s", "pcheck:0:0:%s", "paccept:0:0:%s/g1g2", "premove:0:1:%s"} {
		c.sees("only for the puzzle's author", "Bo forges "+forged, id)
	}
	c.sees("Solve that puzzle or give up first", "Bo forges pview:0:0:%s", id)
	// A move at the opponent's turn, an illegal one, and one that is none.
	for _, forged := range []string{"paccept:0:1:%s/h8g8", "paccept:0:0:%s/a2h8", "paccept:0:4000000000:%s/"} {
		c.out.Reset()
		c.do("Ann forges "+forged, id)
		c.wantSeen("solves it too", 0)
	}
	c.do("Bo presses Pick a move")
	c.sees("isn't the move", "Bo: /puzzle solve move:Kg2")
}

func TestTheFirstReleasesPostsKeepAnswersPrivate(t *testing.T) {
	c := puzzleChat(t, testStarter)
	start, _ := chess.ParseFEN(ladderFEN, chess.Standard)
	moves, _ := puzzle.ReadLine(start, "Ra7 Kg8 Rb8#", typed.English)
	c.check(c.store.Commit(c.ctx, storage.Change{
		Puzzles:     []storage.Puzzle{{Puzzle: puzzle.Puzzle{ID: "old", Before: start, Solution: moves}, Shelf: storage.Shelf{Guild: c.guild}, Unlisted: true}},
		PuzzlePosts: []storage.PuzzlePost{{Guild: c.guild, Puzzle: "old", Created: worldStart, Author: game.Player{ID: c.member("Ann"), Name: "Ann"}}},
	}))
	c.do("Bo: /puzzle next id:old")
	c.sees("isn't the move", "Bo: /puzzle solve move:Kg2")
	c.wantSeen("sees your tries", 0)
	if kept := c.recordsOfKind("puzzle_tries"); len(kept) > 0 {
		t.Errorf("kept %v", kept)
	}
}

func (c *conversation) recordsOfKind(kind storage.RecordKind) []storage.Record {
	records, err := c.store.Records(c.ctx, storage.RecordQuery{Guild: c.guild, Kind: kind})
	c.check(err)
	return records
}

// The stand-in fails a test on any message that is too long.
func TestTheLongestWordsFit(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	stars := strings.Repeat("*", puzzle.MaxTextLength)
	shuffle := strings.Repeat("Kg2 Kg8 Kg1 Kh8 Kf2 Kg8 Kf1 Kh8 Kg1 Kg8 Kh1 Kh8 Kh2 Kg8 Kg1 Kh8 ", 6)
	post := `Ann: /puzzle post fen:"%s" title:%s prompt:%s solution:"%s"`
	c.sees("a comment is longer than 300 characters", post, ladderFEN, "", "", "Ra7 {"+stars+"*}")
	c.sees("A puzzle from Ann", post, ladderFEN, stars[:puzzle.MaxTitleLength], stars,
		strings.ReplaceAll(shuffle+"Ra7 {} (Kh1? {}) Kg8 {} Rb8# {}", "{}", "{"+stars+"}"))
	c.do("Bo presses Pick a move")
	c.do(`Bo: /puzzle solve move:"%s"`, shuffle)
	c.sees("💬", "Bo: /puzzle solve move:Kh1")
	c.sees("💬", "Bo: /puzzle solve move:Ra7")
	c.sees("Show the move", "Bo presses Hint")
	c.sees("💬", "Bo: /puzzle solve move:Rb8")
	c.sees("💬", "Bo presses Analyse")
	c.do("Ann presses Remove post")
	c.sees("/puzzle post fen:", "Ann presses Remove anyway")
}

func TestAThousandSolvers(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	c.do("Ann: %s", postLadder)
	post, id := c.puzzlePost()
	answer := func(member ids.Member, text string) {
		c.await(c.discord.Forge(member, post.ID, "pmove:0:0:"+id+"/"+text))
	}
	for i := range 1000 {
		member := c.discord.AddUser(standin.User{Username: fmt.Sprint("solver", i), GlobalName: fmt.Sprintf("%s%04d", strings.Repeat("_", 28), i)})
		c.discord.Join(c.guild, member, standin.Membership{})
		if i%4 == 0 {
			answer(member, [...]string{"g1g2", "g1g2", "b1b8", "a2a8", "g1f2"}[i/4%5])
		}
		answer(member, "Ra7 Rb8")
	}
	c.settle()
	c.shown = c.discord.Cursor()
	c.sees("Solved at the first try (750)", "Ann presses Results")
	for _, want := range []string{"1000 members have tried", "a hint (250)", "**1. Kg2** · 100 members", "**1. Rb8+** · 50 members", "1 of 50"} {
		c.wantSeen(want, 1)
	}
	c.sees("edited", "Ann presses Next")
	c.wantSeen("2 of 50", 1)

	c.do("Ann: /forget")
	c.do("Ann presses Erase my data")
	c.do("wait 1m")
	if tries, authorships := c.recordsOfKind("puzzle_tries"), c.recordsOfKind("puzzle_authorship"); len(tries)+len(authorships) > 0 {
		t.Errorf("%d tries and %d authorships outlive their author", len(tries), len(authorships))
	}
}

package bot

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

func TestNothingJamsWhenTheLibraryIsDeleted(t *testing.T) {
	for name, then := range map[string]func(*conversation){
		"the next puzzle": func(c *conversation) { c.sees("to move", "Ann: /puzzle next") },
		"an answer":       func(c *conversation) { c.sees("no puzzle open", "Ann: /puzzle solve move:Nxa1") },
		"today's puzzle":  func(c *conversation) { c.sees("Daily puzzle", "Bo: /puzzle daily") },
		"an engine's help": func(c *conversation) {
			c.sees("Computer", `Bo: /computer color:white fen:"4r1k1/5ppp/8/p7/8/8/5PPP/4R1K1 w - - 0 32"`)
		},
		"the next day": func(c *conversation) {
			c.do("wait 1d")
			c.do("#lounge has 2 daily puzzles")
			c.do("Ida: /admin daily post:off")
			c.do("wait 1d")
			c.do("no work is left")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, lose := losingChat(t)
			c.do("Ida: /admin daily channel:#lounge time:13:00 min_rating:1350 max_rating:1350")
			c.do("wait 61m")
			c.do("Ann: /puzzle solve")
			c.sees("is right", "Ann: /puzzle solve move:Nc2")
			lose()
			then(c)
		})
	}
}

// losingChat has the puzzle "fork" in a pack of its own, as the one that suits the daily puzzle. lose deletes that.
func losingChat(t *testing.T) (c *conversation, lose func()) {
	all, err := testStarter()
	var imported, builtIn []puzzle.Puzzle
	for _, p := range all {
		if p.ID == "fork" {
			imported = append(imported, p)
		} else {
			builtIn = append(builtIn, p)
		}
	}
	c = puzzleChat(t, func() ([]puzzle.Puzzle, error) { return builtIn, err })
	files, err := bolt.OpenLibrary(c.storePath)
	c.check(err)
	c.check(files.Add(c.ctx, imported))
	c.check(files.Close())
	return c, func() { c.check(os.RemoveAll(c.storePath + ".library")) }
}

func TestALostPuzzleIsPassedOver(t *testing.T) {
	skipIfShort(t)
	const daily = "Ida: /admin daily channel:#lounge time:13:00 min_rating:1350 max_rating:1350"
	for name, test := range map[string]func(c *conversation, lose func()){
		"set aside": func(c *conversation, lose func()) {
			c.do("Ann: /puzzle next id:fork")
			c.do("Ann: /puzzle solve move:Nc2")
			c.do("Ann: /puzzle next id:one")
			c.do("Ann: /puzzle solve move:Re8")
			lose()
			c.sees("has been removed", "Ann presses older Hint")
			c.sees("no puzzle open", "Ann: /puzzle solve")
			c.sees("Find the best move", "Ann presses Next")
		},
		"failed": func(c *conversation, lose func()) {
			for _, id := range []string{"fork", "one"} {
				c.do("Ann: /puzzle next id:%s", id)
				c.do("Ann presses Give up")
			}
			lose()
			c.sees("has been removed", "Ann presses older Analyse")
			c.do("wait 3d")
			c.sees("`one` · rating 900 · 🔁", "Ann: /puzzle next")
		},
		"yesterday's": func(c *conversation, lose func()) {
			c.do(daily)
			c.do("wait 61m")
			c.sees("The last one's solution", "wait 1d")
			lose()
			c.sees("Daily puzzle", "Bo: /puzzle daily")
			c.wantSeen("The last one's solution", 0)
		},
		"before it is posted": func(c *conversation, lose func()) {
			c.onCommit(func(change storage.Change, write func() error) error {
				if len(change.PuzzlePosts) > 0 && change.PuzzlePosts[0].Puzzle == "fork" {
					lose()
				}
				return write()
			})
			c.do(daily)
			c.do("wait 61m")
			c.do("#lounge has 1 daily puzzles")
			c.wantSeen("**h4**", 0)
		},
		"today's, in a streak": func(c *conversation, lose func()) {
			c.do("Ida: /admin daily channel:#lounge time:13:00 min_rating:900 max_rating:900")
			c.do("wait 61m")
			c.do("Ann: /puzzle solve")
			c.sees("streak: 1 day", "Ann: /puzzle solve move:Re8")
			c.do(daily)
			c.do("wait 1d")
			lose()
			c.sees("This puzzle has been removed", "Ann: /puzzle daily")
			c.do(`Ann: /puzzle solve move:"%s"`, c.solutionOfToday())
			c.wantSeen("streak: 2 days", 1)
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, lose := losingChat(t)
			test(c, lose)
			c.wantSeen("went wrong", 0)
		})
	}
}

func (c *conversation) solutionOfToday() string {
	server, err := c.store.Server(c.ctx, c.guild)
	c.check(err)
	p, err := c.store.Puzzle(c.ctx, storage.Shelf{}, server.Daily.Puzzle)
	c.check(err)
	return strings.Trim(fmt.Sprint(p.Solution), "[]")
}

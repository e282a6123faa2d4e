package bot

import (
	"os"
	"testing"

	"pawnpost/chess/puzzle"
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
			all, err := testStarter()
			var imported, builtIn []puzzle.Puzzle
			for _, p := range all {
				if p.ID == "fork" {
					imported = append(imported, p)
				} else {
					builtIn = append(builtIn, p)
				}
			}
			c := puzzleChat(t, func() ([]puzzle.Puzzle, error) { return builtIn, err })
			if c.postgres != "" {
				t.Skip("only a file has a library")
			}
			files, err := bolt.OpenLibrary(c.storePath)
			c.check(err)
			c.check(files.Add(c.ctx, imported))
			c.check(files.Close())
			c.do("Ida: /admin daily channel:#lounge time:13:00 min_rating:%d max_rating:%[1]d", imported[0].Rating)
			c.do("wait 61m")
			c.do("Ann: /puzzle solve")
			c.sees("is right", "Ann: /puzzle solve move:Nc2")
			c.check(os.RemoveAll(c.storePath + ".library"))
			then(c)
		})
	}
}

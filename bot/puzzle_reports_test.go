package bot

import (
	"strings"
	"testing"
)

// Each case is a script. A step that is followed by " => words" must bring those words, and
// one with " =/> words" must not.
func runCases(t *testing.T, cases map[string]string) {
	for name, script := range cases {
		t.Run(name, func(t *testing.T) { puzzleChat(t, testStarter).expect(script) })
	}
}

func (c *conversation) expect(script string) {
	c.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		line, unwanted, forbids := strings.Cut(strings.TrimSpace(line), " =/> ")
		action, wanted, _ := strings.Cut(line, " => ")
		if c.sees(wanted, "%s", action); forbids && strings.Contains(c.out.String(), unwanted) {
			c.t.Fatalf("%s: do not want %q in:\n%s", action, unwanted, &c.out)
		}
	}
}

func TestReportedPuzzleFiles(t *testing.T) {
	skipIfShort(t)
	runCases(t, map[string]string{
		"the opponent moves first": `
			Ida attaches puzzle-opponent-first.pgn to /puzzle import => Imported 1
			Ann: /puzzle next id:gfirst => **White to move.** Black has just played **Rc6**
			Ann: /puzzle solve move:Ne7+ => **Ne7+** is right!
			Ann: /puzzle solve move:Nxc6 => You solved it`,
		"a second solution": `
			Ida attaches puzzle-second-solution.pgn to /puzzle import => Imported 1
			Ann: /puzzle next id:galt
			Ann: /puzzle solve move:Rb7 => **Rb7** is right! Black replies **Kg8** =/> Your puzzle rating
			the bot restarts
			Ann: /puzzle solve move:Ra8 => You solved it: **1. Rb7 Kg8 2. Ra8#** =/> (−
			Bo: /puzzle next id:galt
			Bo: /puzzle solve move:Rb7
			Bo presses Hint => rook on a2
			Bo presses Give up => The solution is **1. Rb7 Kg8 2. Ra8#**`,
		"a swing": `
			Ida attaches rating-swing.pgn to /puzzle import => Imported 1
			Ann: /puzzle next id:gswing
			Ann: /puzzle solve move:Rc7 => **800?** (−700)`,
	})
}

// dailyTwo posts the puzzle that Re8+ Rxe8 Rxe8# solves, at once.
const dailyTwo = `Ida: /admin daily min_rating:1500 max_rating:1500`

const missedMate = `
	Ann and Bo start a game
	Ann and Bo play: e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5
	Ann: /resign
	Ann presses Resign
	Ann presses Review => kept 1 puzzle
	Ann presses Train => just played **Nf6**`

func TestWhichPuzzleIsOpen(t *testing.T) {
	skipIfShort(t)
	runCases(t, map[string]string{
		"an unseen puzzle is shown first": dailyTwo + `
			Ann: /puzzle solve move:h3 => haven't played your move =/> Your puzzle rating
			Ann: /puzzle stats => no rated puzzles
			Ann: /puzzle solve move:"Re8 Rxe8 Rxe8" => (+237)
			Bo: /puzzle solve => Find the best move =/> haven't played
			Bo: /puzzle solve move:Re8 => is right!`,
		"a move sent twice stays off the daily puzzle": dailyTwo + `
			Ann: /puzzle next id:one
			Ann: /puzzle solve move:Re8 => You solved it
			Ann: /puzzle solve move:Re8 => haven't played your move`,
		"showing the daily puzzle keeps one half done": dailyTwo + `
			Ann: /puzzle next id:fork
			Ann: /puzzle solve move:Nc2
			Ann: /puzzle daily => still halfway
			Ann: /puzzle next => halfway through this one
			Ann: /puzzle solve move:Nxa1 => You solved it`,
		"solving the daily puzzle keeps one half done": dailyTwo + `
			Ann: /puzzle next id:fork
			Ann: /puzzle solve move:Nc2
			Ann: /puzzle daily
			Ann presses Pick a move
			Ann: /puzzle solve move:"Re8 Rxe8 Rxe8" => first to solve it
			Ann presses Next => halfway through this one
			Ann: /puzzle solve move:Nxa1 => You solved it
			Ann presses Next => Find the best move`,
		"a missed win returns until it is solved": missedMate + `
			Ann: /puzzle next id:one
			Ann: /puzzle next theme:my-games => just played **Nf6**
			Ann presses Give up
			Ann presses Train => Find the best move
			Ann: /puzzle solve move:Qxf7 => You solved it
			Ann presses Next => no new puzzle from your games
			Ann presses Any puzzle => Find the best move`,
		"the stats give any puzzle": missedMate + `
			Ann: /puzzle solve move:Qxf7
			Ann: /puzzle stats
			Ann presses Next puzzle => Find the best move`,
		"themes": `
			Ann: /puzzle next theme:forks => rating 1350
			Ann: /puzzle next theme:"Mates in two" => rating 1500
			Ann: /puzzle next theme:smothered => rating 1800
			Ann: /puzzle next theme:smothered => no new puzzle for you with the theme “smothered mate”
			Ann: /puzzle next theme:spoons => don't know that theme
			Ann: /puzzle next theme:вилка => don't know that theme
			Ann: /puzzle next theme:mate-in => don't know that theme
			Ann: /puzzle next theme:pins => no puzzles with the theme “pin”
			Ann is typing: /puzzle next theme:forks => Fork = fork`,
	})
}

func TestDailySettingsAreKept(t *testing.T) {
	skipIfShort(t)
	runCases(t, map[string]string{
		"while the posts are off": `
			Ida: /admin daily channel:#lounge time:midnight role:@&Reds
			Ida: /admin daily post:off => go on in <#lounge> at **00:00**
			Ida: /admin daily ping:off => No daily puzzle is posted
			the bot restarts
			Ida: /admin daily max_rating:1900 => No daily puzzle is posted
			wait 2d
			#chess has 0 daily puzzles
			#lounge has 1 daily puzzles
			Ida: /admin daily post:on => 1000 to 1900 is posted in <#lounge> every day at **00:00**`,
		"turning something off starts nothing": `
			Ida: /admin daily ping:off => No daily puzzle is posted
			Ida: /admin daily post:off => No daily puzzle is posted
			Ida: /admin daily post:on => <#chess> every day at **09:00**`,
		"a new channel starts the posts": `
			Ida: /admin daily time:0:00 post:off
			Ida: /admin daily channel:#lounge => <#lounge> every day at **00:00**`,
		"noon": `Ida: /admin daily time:"12 noon" => **12:00**`,
		"half hours": `
			Ida: /admin daily zone:UTC+5:30 => <3 Mar 03:30>
			Ida: /admin daily => never changes for summer time
			Ida: /admin daily zone:UTC+2 => UTC+02:00`,
		"summer time": `
			Ida: /admin daily zone:EST time:18:00 => <2 Mar 23:00> =/> never changes
			wait 7d
			Ida: /admin daily => <9 Mar 22:00>`,
		"suggestions": `
			Ida is typing: /admin daily zone:pst => America/Los_Angeles
			Ida is typing: /admin daily zone:IST => Asia/Kolkata
			Ida is typing: /admin daily zone:+5:45 => UTC+05:45
			Ida: /admin daily zone:IST => the one that you mean: ` + "`Asia/Kolkata`, `Europe/Dublin`",
	})
}

func TestTheDailyPuzzleIsFair(t *testing.T) {
	skipIfShort(t)
	runCases(t, map[string]string{
		"asked for before its time": `
			Ida: /admin daily channel:#lounge time:18:00 min_rating:1500 max_rating:1500
			Ann: /puzzle daily => Monday 2 March
			Ann: /puzzle daily => the solution follows <in 1d6h>
			Ann: /puzzle solve move:"Re8 Rxe8 Rxe8"
			wait 6h1m => Solved by Ann =/> Solution:
			#lounge has 1 daily puzzles
			wait 1d => Tuesday 3 March`,
		"a move that was shown": dailyTwo + `
			Ann presses Pick a move
			Ann presses Hint
			Ann presses Show the move
			Ann: /puzzle solve move:"Re8 Rxe8 Rxe8" => doesn't count =/> Solved by`,
		"forgetting": dailyTwo + `
			Bo presses Solve
			Bo submits: Re8 Rxe8 Rxe8
			Ann presses Solve
			Ann submits: Re8 Rxe8 Rxe8 => Solved by 2 members
			Ann: /forget
			Ann presses Erase my data => Solved by Bo
			the store has no trace of Ann
			Ann presses Pick a move
			Ann: /puzzle solve move:"Re8 Rxe8 Rxe8" => Solved by 2 members
			Bo: /forget
			Bo presses Erase my data => Solved by 1 member`,
		"the engine": `
			Bo: /computer color:white fen:"3r2k1/5ppp/8/p7/8/8/4RPPP/4R1K1 w - - 0 31"
			` + dailyTwo + `
			Ann: /computer fen:"3r2k1/5ppp/8/p7/8/8/4RPPP/4R1K1 w - - 5 9" => today's puzzle
			Ann: /computer fen:"4r1k1/5ppp/8/p7/8/8/5PPP/4R1K1 w - - 0 32" => today's puzzle
			Ann attaches todays-puzzle.pgn to /review => today's puzzle
			in thread 1
			Bo presses Hint => today's puzzle
			Ida: /admin daily post:off
			wait 1d
			Bo presses Hint => Re8`,
	})
}

func TestEveryCopyOfTheDailyPuzzleCloses(t *testing.T) {
	skipIfShort(t)
	c := puzzleChat(t, testStarter)
	for range 20 {
		c.sees("Daily puzzle", "Ann: /puzzle daily")
		c.do("wait 1m")
	}
	c.sees("only Bo sees", "Bo: /puzzle daily")
	c.do("wait 1d")
	posts := c.dailyPosts("#chess")
	if len(posts) != 20 {
		t.Errorf("%d copies, want 20", len(posts))
	}
	for i, m := range posts {
		if !strings.Contains(m.Content, "Solution: ||") {
			t.Errorf("copy %d is still open: %s", i+1, m.Content)
		}
	}
}

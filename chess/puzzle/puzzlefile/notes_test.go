package puzzlefile_test

import (
	"fmt"
	"strings"
	"testing"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
)

func TestNotes(t *testing.T) {
	const position = "3r2k1/5ppp/p7/8/8/8/4RPPP/4R1K1 w - -"
	const fen = `[FEN "` + position + ` 0 31"]` + "\n\n"
	long := strings.Repeat("é", 400)
	for _, test := range []struct{ name, file, want string }{
		{
			"a study's chapter",
			`[Event "Club: Back rank"] [ChapterName "Back rank"] ` + fen +
				"{ Mate in two. } { [%csl Gd8][%cal Ge2e8] } 31. Re8+ { Yes! [%eval #1] } ({Slow:} 31. h3 h6 { Air. }) 31... Rxe8 { [%csl Re8] } 32. Rxe8# { Done } *",
			"Back rank|Mate in two.|[{[e2e8] Yes!} {[e2e8 d8e8 e1e8] Done} {[h2h3] Slow:} {[h2h3 h7h6] Air.}]",
		},
		{
			"the opponent moves first",
			`[Event "?"] [FEN "` + mateFEN + `"] {Round 3.} 30... a6?? {Punish it.} 31. Re8+ Rxe8 {Forced} 32. Rxe8# *`,
			"|Round 3. Punish it.|[{[e2e8 d8e8] Forced}]",
		},
		{
			"too many words",
			`[Event "` + long + `"] ` + fen + "{" + long + "} Re8+ {" + long + "} Rxe8 Rxe8# *",
			long[:2*99] + "…|" + long[:2*299] + "…|[{[e2e8] " + long[:2*299] + "…}]",
		},
		{"a null move", fen + "Re8+ (h3 -- {Pass} Re8+) Rxe8 Rxe8# *", "||[]"},
		{"EPD", position + ` bm Re8+; id "No. 1"; c0 "Mate in two"; c1 "Back rank";`, "No. 1|Mate in two|[{[e2e8] Back rank}]"},
		{"EPD with the answer in c0", position + ` bm Re8+; c0 "Re8+=10, h3=1";`, "||[{[e2e8] Re8+=10, h3=1}]"},
	} {
		for notes, want := range map[bool]string{true: test.want, false: "||[]"} {
			var got string
			err := each(strings.NewReader(test.file), puzzlefile.Options{Notes: notes}, func(e puzzlefile.Entry, bad *puzzlefile.Error) {
				if got = wordsOf(e.Puzzle); bad != nil {
					got = bad.Error()
				}
			})
			if err != nil || got != want {
				t.Errorf("%s, with notes %t: got %s, %v, want %s", test.name, notes, got, err, want)
			}
		}
	}
}

func wordsOf(p puzzle.Puzzle) string { return fmt.Sprintf("%s|%s|%v", p.Title, p.Prompt, p.Comments) }

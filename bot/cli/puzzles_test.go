package cli

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pawnpost/storage/bolt"
)

const threePuzzles = `PuzzleId,FEN,Moves,Rating,Popularity
a,6k1/p4ppp/8/8/8/8/5PPP/2R1R1K1 b - - 0 24,a7a6 e1e8,900,95
b,3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 30,a7a5 e2e8 d8e8 e1e8,1500,40
c,4k3/p7/8/8/3n4/8/7P/R3K3 w - - 0 40,h2h4 d4c2 e1d2 c2a1,2100,90
`

func TestImportFiltersAndAddsNothingTwice(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "p.csv", threePuzzles)
	for _, step := range [][2]string{
		{"--count 1", "imported 1, skipped 0\n"},
		{"--count 1", "there already: 1\nimported 0, skipped 1\n"},
		{"--min-rating 1000 --min-popularity 50", "filtered out: 2\nimported 1, skipped 2\n"},
		{"--max-rating 1499", "there already: 1\nfiltered out: 2\nimported 0, skipped 3\n"},
		{"", "imported 1, skipped 2\n"},
	} {
		pawnpost(t, strings.Fields("puzzles import p.csv "+step[0])...).prints(step[1])
	}
	invocation{stdin: threePuzzles}.run(t, "puzzles", "import", "-").prints("imported 0, skipped 3\n")
	pawnpost(t, "check").prints("puzzles: 3\n")
}

func TestImportNamesTheFirstBadRows(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "p.csv", threePuzzles+strings.Repeat("d,8/8 w,e2e4\n", 20))
	r := pawnpost(t, "puzzles", "import", "p.csv")
	if r.code != 0 || r.stdout != "bad: 20\nimported 3, skipped 20\n" || strings.Count(r.stderr, "\n") != 5 || !strings.Contains(r.stderr, "p.csv: line 5: ") {
		t.Errorf("got %+v", r)
	}
}

func TestImportSaysWhatIsInItsWay(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "p.csv", threePuzzles)
	write(t, "notes.txt", "Nothing here")
	pawnpost(t, "puzzles", "import", "missing.csv").fails(1, "missing.csv")
	pawnpost(t, "puzzles", "import", "notes.txt").fails(1, "no puzzles found")
	pawnpost(t, "puzzles", "import", "p.csv", "--min-rating=2000", "--max-rating=1000").fails(2, "--min-rating")
	wantFiles(t, ".", "notes.txt", "p.csv")

	running, err := bolt.Open("pawnpost.db")
	if err != nil {
		t.Fatal(err)
	}
	defer running.Close()
	pawnpost(t, "puzzles", "import", "p.csv").fails(1, "Stop the bot, import, and start it again")
}

func TestImportFromAnAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/cut":
			w.Header().Set("Content-Length", "999999")
			_, _ = io.WriteString(w, threePuzzles[:strings.Index(threePuzzles, "\nb,")]+strings.Repeat("\n", 100_000))
		case "/whole":
			_, _ = io.WriteString(w, threePuzzles)
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	pawnpost(t, "puzzles", "import", server.URL+"/none").fails(1, "404")
	if r := pawnpost(t, "puzzles", "import", server.URL+"/cut"); r.code != 1 || r.stdout != "imported 1, skipped 0\n" || !strings.Contains(r.stderr, "cut short") {
		t.Errorf("got %+v", r)
	}
	pawnpost(t, "puzzles", "import", server.URL+"/whole").prints("imported 2, skipped 1\n")
}

func TestTheLichessSampleImportsWhole(t *testing.T) {
	path, _ := filepath.Abs("../../../shared/data/puzzles/lichess-103k.csv.zst")
	if _, err := os.Stat(path); err != nil || testing.Short() {
		t.Skip("the Lichess puzzles are absent, or time is short")
	}
	t.Chdir(t.TempDir())
	pawnpost(t, "puzzles", "import", path).prints("imported 103614, skipped 0\n")
}

package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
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

	other, err := bolt.OpenLibrary("pawnpost.db")
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	pawnpost(t, "puzzles", "import", "p.csv").fails(1, "wait for the other import to end")
}

func TestAStoreInUseHasAnImportAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	running, err := bolt.Open("pawnpost.db")
	if err != nil {
		t.Fatal(err)
	}
	defer running.Close()
	pick := func() (puzzle.ID, error) {
		return running.PickPuzzle(t.Context(), storage.PuzzleQuery{Least: 1400, Most: 1600})
	}
	if _, err := pick(); !errors.Is(err, storage.ErrNotFound) {
		t.Fatal(err)
	}
	invocation{stdin: threePuzzles}.run(t, "puzzles", "import", "-").prints("imported 3, skipped 0\n")
	if id, err := pick(); id != "b" || err != nil {
		t.Errorf("picked %q with error %v", id, err)
	}
}

func TestImportedPuzzlesAreBackedUpAndRestored(t *testing.T) {
	t.Chdir(t.TempDir())
	invocation{stdin: threePuzzles}.run(t, "puzzles", "import", "-").prints("imported 3")
	pawnpost(t, "backup", "whole.db").prints("backed up")
	store, err := bolt.Open("pawnpost.db")
	if err == nil {
		err = errors.Join(store.Snapshot("snapshot.db", "packs"), store.Close(), os.RemoveAll("packs"))
	}
	if err != nil {
		t.Fatal(err)
	}
	at := func(path string) invocation { return invocation{environ: []string{"PAWNPOST_STORAGE_PATH=" + path}} }
	at("new.db").run(t, "restore", "whole.db").prints("restored")
	at("new.db").run(t, "check").prints("puzzles: 3\n")
	at("new.db").run(t, "restore", "snapshot.db", "--replace").prints("restored")
	at("new.db").run(t, "check").prints("puzzles: 3\n")
	if r := at("bare.db").run(t, "restore", "snapshot.db"); r.code != 0 || !strings.Contains(r.stderr, "whose packs are missing from packs or damaged (packs: 1)") {
		t.Errorf("got %+v", r)
	}
	at("bare.db").run(t, "check").prints("puzzles: 0\n").prints("ok\n")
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
	store, openErr := bolt.OpenReadOnly("pawnpost.db")
	file, fileErr := os.Open(path)
	unpacked, err := zstd.NewReader(file)
	if err := errors.Join(openErr, fileErr, err); err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	defer file.Close()
	defer unpacked.Close()
	rows, err := csv.NewReader(unpacked).ReadAll()
	if err != nil || len(rows) != 1+103614 {
		t.Fatalf("read %d rows with error %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		p, err := store.Puzzle(t.Context(), storage.Shelf{}, puzzle.ID(row[0]))
		line, _ := p.Line()
		var moves []string
		for position, m := range line.Steps() {
			moves = append(moves, position.UCI(m))
		}
		got := fmt.Sprint(p.Before.FEN(), moves, p.Rating, p.Themes)
		if want := fmt.Sprint(row[1], strings.Fields(row[2]), " ", row[3], " ", strings.Fields(row[7])); got != want || err != nil {
			t.Fatalf("puzzle %s is %s, want %s (error %v)", row[0], got, want, err)
		}
	}
}

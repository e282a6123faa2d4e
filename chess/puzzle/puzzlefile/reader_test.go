package puzzlefile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/chess/typed"
)

const (
	header   = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
	mateFEN  = "3r2k1/p4ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 30"
	mateRow  = "00012," + mateFEN + ",a7a5 e2e8 d8e8 e1e8,1500,75,90,12,mate mateIn2,https://lichess.org/x#1,\n"
	forkRow  = "0aB9z,4k3/p7/8/8/3n4/8/7P/R3K3 w - - 0 40,h2h4 d4c2 e1d2 c2a1,950,80,-5,7,fork,https://lichess.org/y#2,Some_Opening\n"
	cleanCSV = header + mateRow + forkRow
)

var cleanPuzzles = []string{"00012 a7a5 [e2e8 d8e8 e1e8] [] 1500 90 [mate mateIn2]", "0aB9z h2h4 [d4c2 e1d2 c2a1] [] 950 -5 [fork]"}

func each(input io.Reader, o puzzlefile.Options, use func(puzzlefile.Entry, *puzzlefile.Error)) error {
	r, err := puzzlefile.NewReader(input, o)
	if err != nil {
		return err
	}
	defer r.Close()
	for {
		e, err := r.Next()
		bad, _ := errors.AsType[*puzzlefile.Error](err)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && bad == nil {
			return err
		}
		use(e, bad)
	}
}

// read describes each puzzle or error.
func read(text string) (all []string) {
	err := each(strings.NewReader(text), puzzlefile.Options{MaxBytes: 1 << 20}, func(e puzzlefile.Entry, bad *puzzlefile.Error) {
		if bad != nil {
			all = append(all, bad.Error())
		} else {
			all = append(all, fmt.Sprintf("%s %v %v %v %d %d %v", e.ID, e.Setup, e.Solution, e.Alternatives, e.Rating, e.Popularity, e.Themes))
		}
	})
	if err != nil {
		all = append(all, "stop: "+err.Error())
	}
	return all
}

func gzipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, text)
	_ = packer.Close()
	return packed.String()
}

func recelled(separator string, change func(cells []string) []string) (text string) {
	for line := range strings.Lines(cleanCSV) {
		text += strings.Join(change(strings.Split(strings.TrimSuffix(line, "\n"), ",")), separator) + "\n"
	}
	return text
}

func TestResavedCSVGivesTheSamePuzzles(t *testing.T) {
	packer, _ := zstd.NewWriter(nil)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanCSV, ",", "\t"))
	for name, text := range map[string]string{
		"clean":          cleanCSV,
		"no header":      mateRow + forkRow,
		"no last end":    strings.TrimSpace(cleanCSV),
		"9 columns":      strings.SplitN(recelled(",", func(c []string) []string { return c[:9] }), "\n", 2)[1],
		"11 columns":     recelled(",", func(c []string) []string { return append(c, "2026-03-01") }),
		"gzip":           gzipped(cleanCSV),
		"zstd":           string(packer.EncodeAll([]byte(cleanCSV), nil)),
		"parallel zstd":  "\x50\x2a\x4d\x18\x04\x00\x00\x00size" + string(packer.EncodeAll([]byte(cleanCSV), nil)),
		"BOM and CRLF":   "\ufeff" + strings.ReplaceAll(cleanCSV, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"UTF-16 tabs":    utf16,
		"semicolons":     "sep=;\n" + strings.ReplaceAll(cleanCSV, ",", ";"),
		"spaces":         strings.ReplaceAll(cleanCSV, ",", " , "),
		"quotes":         recelled(`","`, func(c []string) []string { c[0], c[9] = `"`+c[0], c[9]+`"`; return c }),
		"one cell a row": recelled(",", func(c []string) []string { c[0], c[9] = `"`+c[0], c[9]+`"`; return c }),
		"reordered":      recelled(",", func(c []string) []string { slices.Reverse(c); return c }),
		"titles":         "Club puzzles, spring,,\n,,,\n\n" + header + ",,,,\n" + mateRow + "\n" + forkRow + ",,,\n",
		"title only":     "Club puzzles\n" + mateRow + forkRow,
		"appended":       header + mateRow + "\ufeff" + header + forkRow,
		"headings":       strings.Replace(cleanCSV, "PuzzleId,FEN,Moves", "Puzzle ID,fen,MOVES", 1),
		"numbers":        strings.NewReplacer("00012", "12", "1500", `"1,500"`, "950", "950.0").Replace(cleanCSV),
		"German numbers": strings.NewReplacer(",", ";", "1500", "1.500", "950", "950,00").Replace(cleanCSV),
		"note on lines":  strings.Replace(cleanCSV, "#1,", "#1,\"a note\non, two lines\"", 1),
		"stray quote":    strings.Replace(cleanCSV, "#1,", "#1,\"open", 1),
		"odd themes":     strings.Replace(cleanCSV, "mate mateIn2", "Mate Brücke MATEIN2 mate", 1),
		"algebraic":      strings.Replace(cleanCSV, "a7a5 e2e8 d8e8 e1e8", "a5 Re8+! Rxe8 Rxe8#", 1),
	} {
		if diff := cmp.Diff(cleanPuzzles, read(text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestFormatsAndFaults(t *testing.T) {
	spoiled := func(old, with string) string { return header + "\n" + strings.Replace(mateRow, old, with, 1) + forkRow }
	tagged := func(moves string) string { return "[FEN \"" + mateFEN + "\"]\n[PuzzleId \"p\"]\n\n" + moves + "\n\n" }
	long := gzipped(strings.Repeat(mateRow, 3000))
	for _, test := range []struct {
		text string
		want []string
	}{
		{spoiled("e1e8", "e1a8"), []string{"line 3: move 4: illegal move", "0aB9z"}},
		{spoiled(" e1e8", ""), []string{"line 3: the moves must begin", "0aB9z"}},
		{spoiled("3r2k1", "3r4"), []string{"Black has no king", "0aB9z"}},
		{spoiled("1500", "hard"), []string{`line 3: the rating "hard" is not a number`, "0aB9z"}},
		{spoiled("1500", "NaN"), []string{"not a number", "0aB9z"}},
		{spoiled("1500", "9999"), []string{"line 3: the rating 9999", "0aB9z"}},
		{spoiled("00012", "1.20E+05"), []string{" a7a5 [e2e8", "0aB9z"}},
		{cleanCSV + "Total\n", []string{"00012", "0aB9z", "line 4: the row has too few columns"}},
		{cleanCSV + strings.Repeat("x", 200_000), []string{"00012", "0aB9z", "stop: line 4 is longer"}},
		{"", []string{"stop: no puzzles found"}},
		{"<html>Not found</html>", []string{"stop: no puzzles found"}},
		{"PK\x03\x04", []string{"save it as CSV"}},
		{gzipped(cleanCSV + strings.Repeat("\n", 2<<20)), []string{"00012", "0aB9z", "stop: the file is too large"}},
		{long[:40], []string{"stop: the file is cut short"}},

		{tagged("30... a5 31. Re8+ Rxe8 32. Rxe8#"), []string{"p a7a5 [e2e8 d8e8 e1e8]"}},
		{tagged("30... h6 31. h3 *") + tagged("30... Rd9 *") + "[Event \"?\"]\n1. e4 *\n" + tagged("*"),
			[]string{"[h7h6] []", "line 9: ", "game 3: it has no FEN tag", "game 4: there is no solution"}},

		{"3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - c0 \"a; bm h3\"; bm Re7 Re8+; pv Re8 Rxe8 Rxe8; id \"My.1\";\n\n" + mateFEN + " am h6;\n" + mateFEN + " id \"b\"; bm h6",
			[]string{" [e2e8 d8e8 e1e8] [e2e7] 0 100", "line 3: it has no best move", "[h7h6]"}},
	} {
		if got := read(test.text); !slices.EqualFunc(got, test.want, strings.Contains) {
			t.Errorf("%.300q\ngives %q\nwant  %q", test.text, got, test.want)
		}
	}
}

func TestALineThatIsCutOffIsNoPuzzle(t *testing.T) {
	whole := strings.Repeat(mateRow, 1000)
	input := io.MultiReader(strings.NewReader(whole+mateRow[:strings.Index(mateRow, " d8e8")]), failing{})
	count := 0
	if err := each(input, puzzlefile.Options{}, func(puzzlefile.Entry, *puzzlefile.Error) { count++ }); count != 1000 || !errors.Is(err, os.ErrClosed) {
		t.Errorf("got %d puzzles and %v", count, err)
	}
}

type failing struct{}

func (failing) Read([]byte) (int, error) { return 0, os.ErrClosed }

func openShared(t *testing.T, name string) *os.File {
	file, err := os.Open("../../../../shared/data/puzzles/" + name)
	if err != nil {
		t.Skip("the published puzzle collections are absent")
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func readShared(t *testing.T, name string, want int, use func(puzzlefile.Entry)) {
	count := 0
	err := each(openShared(t, name), puzzlefile.Options{}, func(e puzzlefile.Entry, bad *puzzlefile.Error) {
		if count++; bad != nil {
			t.Fatalf("%s: %v", name, bad)
		}
		use(e)
	})
	if err != nil || count != want {
		t.Errorf("%s has %d puzzles (%v), want %d", name, count, err, want)
	}
}

func TestPublishedCollections(t *testing.T) {
	readShared(t, "wac.epd", 300, func(puzzlefile.Entry) {})
	readShared(t, "mate_in_2.pgn", 166, func(e puzzlefile.Entry) {
		if len(e.Solution) != 3 {
			t.Errorf("%s has the solution %v", e.Before, e.Solution)
		}
	})
}

func TestEveryOtherMateInOneIsAccepted(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 100,000 puzzles")
	}
	table, _ := io.ReadAll(openShared(t, "mate_in_1_alternatives.tsv"))
	mates := map[puzzle.ID][]string{}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		mates[puzzle.ID(fields[0])] = fields[2:]
	}
	checked := 0
	readShared(t, "lichess-103k.csv.zst", 103_614, func(e puzzlefile.Entry) {
		checked += min(len(mates[e.ID]), 1)
		for _, text := range mates[e.ID] {
			mate, _ := e.Position().ParseUCI(text)
			if step := e.Answer(puzzle.Attempt{}, e.Position().SAN(mate), typed.English); !step.Solved() || step.Missed {
				t.Errorf("%s: %s gives %+v", e.ID, text, step)
			}
		}
	})
	if checked != 475 {
		t.Errorf("checked %d puzzles, want 475", checked)
	}
}

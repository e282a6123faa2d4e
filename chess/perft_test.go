package chess_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

var perftDepth = flag.Int("perft.depth", 2, "how deep to check the third-party perft files")

func TestPerft(t *testing.T) {
	for _, row := range readTable(t, "testdata/perft.tsv") {
		variant := chess.Standard
		if row[1] == "chess960" {
			variant = chess.Chess960
		}
		if got := position(t, row[2], variant).Perft(4); fmt.Sprint(got) != row[3] {
			t.Errorf("%s: %d leaves, want %s", row[0], got, row[3])
		}
	}
}

func TestPerftFiles(t *testing.T) {
	const folder = "../../shared/data/perft"
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("no third-party perft files: %v", err)
	}
	var refused []string
	positions, counts := 0, 0
	for _, name := range []string{"chess960.perft", "random.perft", "tricky.perft"} {
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		// Chess960 castling includes the standard kind.
		variant := chess.Chess960
		if name == "random.perft" {
			variant = chess.Standard
		}
		for _, block := range strings.Split(string(content), "\nid ")[1:] {
			lines := strings.Split(block, "\n")
			positions++
			p, err := chess.ParseFEN(strings.TrimPrefix(lines[1], "epd "), variant)
			if err != nil {
				refused = append(refused, lines[0])
				continue
			}
			counts += checkCounts(t, p, lines[2:], *perftDepth)
		}
	}
	if want := []string{"align-diag-1", "align-diag-2", "align-horizontal", "align-ep"}; !slices.Equal(refused, want) {
		t.Errorf("refused %v, want only the impossible %v", refused, want)
	}
	if positions != 7816 || counts < positions-len(refused) {
		t.Errorf("checked %d counts of %d positions, want 7816 positions", counts, positions)
	}
	t.Logf("%d positions, %d counts to depth %d", positions, counts, *perftDepth)
}

func checkCounts(t *testing.T, p chess.Position, lines []string, deepest int) (checked int) {
	t.Helper()
	for _, line := range lines {
		var depth int
		var want uint64
		if _, err := fmt.Sscanf(line, "perft %d %d", &depth, &want); err != nil || depth > deepest {
			break
		}
		if got := p.Perft(depth); got != want {
			t.Errorf("%s at depth %d: %d leaves, want %d", p, depth, got, want)
		}
		checked++
	}
	return checked
}

// BenchmarkPerftBesideStockfish reports x-stockfish, our speed over Stockfish's.
// The two take turns, each on one thread and counting the last ply in bulk.
func BenchmarkPerftBesideStockfish(b *testing.B) {
	const depth, leaves = 5, 193_690_690
	ask := startEngine(b, "stockfish")
	ask("position fen "+kiwipete+"\nisready", "readyok")
	p := position(b, kiwipete, chess.Standard)
	var ours, theirs time.Duration
	for b.Loop() {
		began := time.Now()
		got := p.Perft(depth)
		between := time.Now()
		answer := ask(fmt.Sprint("go perft ", depth), "Nodes searched: ")
		ours, theirs = ours+between.Sub(began), theirs+time.Since(between)
		if got != leaves || answer[len(answer)-1] != fmt.Sprint("Nodes searched: ", leaves) {
			b.Fatalf("we count %d and Stockfish %s, want %d", got, answer, leaves)
		}
	}
	b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(leaves*float64(b.N)/ours.Seconds()/1e6, "Mnodes/s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "x-stockfish")
}

// startEngine returns a function that sends a command and returns the answer, up to its first line that has a prefix.
func startEngine(b testing.TB, name string) (ask func(command, prefix string) []string) {
	b.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if path, err = exec.LookPath("/usr/games/" + name); err != nil {
			b.Skipf("%s is not installed", name)
		}
	}
	engine := exec.CommandContext(b.Context(), path)
	in, err := engine.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	out, err := engine.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	if err := engine.Start(); err != nil {
		b.Fatal(err)
	}
	// The context's end kills it, which Wait reports as an error.
	b.Cleanup(func() { _ = engine.Wait() })
	lines := bufio.NewScanner(out)
	return func(command, prefix string) (answer []string) {
		if _, err := io.WriteString(in, command+"\n"); err != nil {
			b.Fatal(err)
		}
		for lines.Scan() {
			if answer = append(answer, lines.Text()); strings.HasPrefix(lines.Text(), prefix) {
				return answer
			}
		}
		b.Fatalf("%s did not answer %q", name, command)
		return nil
	}
}

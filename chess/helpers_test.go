package chess_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

// TestMain fixes the seed of the property tests; -rapid.seed still overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// failer is what *testing.T and *rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func position(t failer, fen string, variant chess.Variant) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func lineOf(t failer, fen, moves string) chess.Line {
	t.Helper()
	return played(t, position(t, fen, chess.Standard), moves)
}

func played(t failer, start chess.Position, moves string) chess.Line {
	t.Helper()
	line := chess.NewLine(start)
	for text := range strings.FieldsSeq(moves) {
		m, err := line.Position().ParseSAN(text)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			t.Fatalf("%s: %v", line.Position(), err)
		}
	}
	return line
}

func sortedUCI(p chess.Position) []string {
	var moves []string
	for _, m := range p.LegalMoves() {
		moves = append(moves, p.UCI(m))
	}
	slices.Sort(moves)
	return moves
}

func readTable(t *testing.T, path string) (rows [][]string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return rows
}

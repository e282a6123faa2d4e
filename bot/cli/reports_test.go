package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func report(t *testing.T, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("../testdata/reports", name))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReportedFilesReplay(t *testing.T) {
	for name, want := range map[string]string{
		"pgn-numeric-moves.pgn":   "6\tr1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 4\t-",
		"pgn-result-as-move.pgn":  "6\trnbqk2r/ppppbppp/5n2/4p3/4P3/5N2/PPPPBPPP/RNBQK2R w KQkq - 4 4\t-",
		"pgn-stale-castling.pgn":  "1\tR5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1\tcheckmate",
		"pgn-web-wrapping.pgn":    "7\tr1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4\tcheckmate",
		"pgn-result-spelling.pgn": "4\tr1bqkbnr/pp1ppppp/2n5/2p5/2P5/2N5/PP1PPPPP/R1BQKBNR w KQkq - 2 3\t-",
		"pgn-variant-name.pgn":    "4\tr1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/R1BQKB1R w KQkq - 2 3\t-",
	} {
		if got := pawnpost(t, "replay", report(t, name)).prints("").stdout; got != "1\t"+want+"\n" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	pawnpost(t, "replay", report(t, "pgn-piece-letters.pgn")).fails(exitFailure, `"Sf3": its piece letter is not English`)
}

func TestReportedFilesImport(t *testing.T) {
	for _, name := range []string{"pgn-stale-castling.pgn", "epd-without-bm.epd"} {
		t.Run(name, func(t *testing.T) {
			path := report(t, name)
			t.Chdir(t.TempDir())
			pawnpost(t, "puzzles", "import", path).prints("imported 1, skipped 0")
		})
	}
}

func TestAFileThatIsNotUnicode(t *testing.T) {
	path := report(t, "pgn-windows-1251.pgn")
	t.Chdir(t.TempDir())
	pawnpost(t, "review", path, "--nodes", "100", "--encoding", "windows-1251").prints(`"Зайцева, Анна" vs "Волков, Борис"`)
	pawnpost(t, "replay", path, "--encoding", "russian").fails(2, `unknown encoding "russian"`)
	write(t, "a.epd", "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; c0 \"\xec\xe0\xf2\";")
	for _, args := range [][]string{{"replay", path}, {"review", path, "--nodes", "100"}, {"puzzles", "import", "a.epd"}} {
		if r := pawnpost(t, args...); r.code != 0 || !strings.Contains(r.stderr, "Windows-1252 was assumed") || !strings.Contains(r.stderr, "--encoding") {
			t.Errorf("%q: exit %d, errors %q", args, r.code, r.stderr)
		}
		pawnpost(t, append(args, "--encoding", "cp1251")...).prints("")
	}
}

func TestSettingsThatAreNotUnicode(t *testing.T) {
	path := report(t, "epd-without-bm.epd")
	t.Chdir(t.TempDir())
	write(t, "config.yaml", "storage:\n  path: \xe9checs.db\n")
	if r := pawnpost(t, "puzzles", "import", path); r.code != 0 || !strings.Contains(r.stderr, "config.yaml is not UTF-8, so Windows-1252 was assumed") {
		t.Errorf("exit %d, errors %q", r.code, r.stderr)
	}
}

func TestLinksAsFEN(t *testing.T) {
	pawnpost(t, "perft", "--depth", "1", "--fen", "https://lichess.org/analysis/8/5k2/8/8/3P4/3K4/8/8_b_-_-_0_1").prints("8\n")
	pawnpost(t, "board", "-o", "-", "--fen", "https://lichess.org/abcdefgh").fails(exitFailure, "that link has no position")
}

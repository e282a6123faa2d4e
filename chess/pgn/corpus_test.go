package pgn_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

const sharedData = "../../../shared/data"

func readShared(tb testing.TB, name string) string {
	tb.Helper()
	if _, err := os.Stat(sharedData); err != nil {
		tb.Skipf("no third-party games: %v", err)
	}
	content, err := os.ReadFile(filepath.Join(sharedData, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

var realExports = []string{
	"chessbase-dortmund-latin1", "chessbase-linares2002", "chesscom-api-with-960", "lichess-analysed-game",
	"lichess-db", "morphy-bom", "scid-utf8", "twic1599",
}

func TestRealExportsReplayAndSurviveExport(t *testing.T) {
	for _, name := range realExports {
		t.Run(name, func(t *testing.T) {
			games := mustRead(t, readShared(t, "pgn/"+name+".pgn"))
			rows := strings.Split(strings.TrimRight(readShared(t, "pgn/"+name+".expected.tsv"), "\r\n"), "\n")[1:]
			if len(games) != len(rows) {
				t.Fatalf("read %d games, want %d", len(games), len(rows))
			}
			var exported strings.Builder
			for i, game := range games {
				want := strings.Split(rows[i], "\t")
				// The table's FEN names an en passant square after any double step.
				fen := strings.Fields(want[2])
				fen[3] = want[8]
				want[2] = strings.Join(fen, " ")
				if want[3] != "" {
					want[4] = "" // The table allows a claim after the game has ended.
				}
				if diff := cmp.Diff(want[1:8], summary(game)); diff != "" {
					t.Errorf("game %d (-want +got):\n%s", i+1, diff)
				}
				exported.WriteString(checkRoundTrip(t, game))
			}
			t.Run("pgn-extract", func(t *testing.T) { checkWithPGNExtract(t, exported.String(), len(games)) })
		})
	}
}

// summary returns plies, final FEN, outcome, claim, result, variant and null moves.
func summary(g pgn.Game) []string {
	outcome, nulls := "", 0
	if o := g.Line.Outcome(); o.Over() {
		outcome = fmt.Sprint(o.Ending, " ", o.Result)
	}
	claim, _ := g.Line.Claim()
	for _, m := range g.Line.Moves() {
		if m == chess.NoMove {
			nulls++
		}
	}
	claimed, _, _ := strings.Cut(string(claim), "_")
	variant := strings.Replace(g.Line.Start().Variant().String(), "standard", "chess", 1)
	return []string{strconv.Itoa(g.Line.Len()), g.Line.Position().FEN(), outcome, claimed, g.Result.String(), variant, strconv.Itoa(nulls)}
}

func TestPuzzleSolutionsEndInMate(t *testing.T) {
	games := mustRead(t, readShared(t, "puzzles/mate_in_2.pgn"))
	if len(games) != 166 {
		t.Errorf("read %d puzzles, want 166", len(games))
	}
	for i, game := range games {
		if game.Line.Outcome().Ending != chess.Checkmate {
			t.Errorf("puzzle %d ends in %s", i+1, game.Line.Position())
		}
	}
}

package pgn_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestGamesOfEachVariantReplayAndSurviveExport(t *testing.T) {
	read := func(name string) string {
		content, err := os.ReadFile("../testdata/variants/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	text := read("games.pgn")
	games, rows := mustRead(t, text), strings.Split(strings.TrimSpace(read("games.expected.tsv")), "\n")[1:]
	if len(games) != 210 || len(rows) != 210 {
		t.Fatalf("read %d games and %d rows", len(games), len(rows))
	}
	flat := strings.Join(strings.Fields(text), " ")
	for i, g := range games {
		end, outcome := g.Line.Position(), g.Line.Outcome()
		if got := fmt.Sprintf("%d\t%s\t%d\t%s\t%s\t%s", i+1, end.Variant(), g.Line.Len(), end, outcome.Result, outcome.Ending); got != rows[i] {
			t.Errorf("got  %s\nwant %s", got, rows[i])
		}
		if moves := movetext(t, g); !strings.Contains(flat, moves) {
			t.Errorf("game %d is written otherwise than in its file: %s", i+1, moves)
		}
		checkRoundTrip(t, g)
	}
}

func TestRealGamesOfVariantsReplayAndSurviveExport(t *testing.T) {
	for name, plies := range map[string]int{"antichess-programfox": 62, "saturs-jannlee-zh-lichess": 122, "knightvuillaume-jannlee-zh-lichess": 48} {
		g := mustRead(t, readShared(t, "variants/"+name+".pgn"))[0]
		if g.Line.Len() != plies {
			t.Errorf("%s has %d plies, want %d", name, g.Line.Len(), plies)
		}
		checkRoundTrip(t, g)
	}
}

func TestVariantTagsComeInAnySpelling(t *testing.T) {
	for tag, want := range map[string]chess.Variant{
		"KOTH": chess.KingOfTheHill, "king of the hill": chess.KingOfTheHill, "3check": chess.ThreeCheck, "3-Check": chess.ThreeCheck,
		"Three Check": chess.ThreeCheck, "CRAZYHOUSE": chess.Crazyhouse, "Atomic Chess": chess.Atomic, "Anti-chess": chess.Antichess,
		"horde": chess.Horde, "racingKings": chess.RacingKings,
	} {
		if got := mustRead(t, fmt.Sprintf("[Variant %q]\n\n*", tag))[0].Line.Start(); got != want.Start() {
			t.Errorf("%s begins with %s of %s", tag, got, got.Variant())
		}
	}
}

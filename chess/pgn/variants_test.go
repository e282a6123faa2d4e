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

func TestVariantsAsOtherProgramsWriteThem(t *testing.T) {
	const usual = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	for _, c := range []struct{ variant, fen, moves, want string }{
		{"Antichess", usual + " w KQkq - 0 1", "1. e3 b5 2. Bxb5", "rnbqkbnr/p1pppppp/8/1B6/8/4P3/PPPP1PPP/RNBQK1NR b - - 0 2"},
		{"Antichess", "8/P7/8/8/8/8/8/7k w - - 0 1", "1. a8K", "K7/8/8/8/8/8/8/7k b - - 0 1"},
		{
			"Three-check", usual + " w KQkq - 0 1 +0+0", "1. e4 e5 2. Bc4 -- 3. Bxf7+ (3. Qh5 Z0 4. Qxe5+) Kxf7",
			"rnbq1bnr/pppp1kpp/8/4p3/4P3/8/PPPP1PPP/RNBQK1NR w KQ - 2+3 0 4",
		},
		{
			"Crazyhouse", usual + "/ w KQkq - 0 1", "1.e4 d5 2.exd5 Qxd5 3.@e4!? (3.P@e4 @@@@) p@e3 4.exd5 e5 5.♕@h5",
			"rnb1kbnr/ppp2ppp/8/3Pp2Q/8/4p3/PPPP1PPP/RNBQKBNR[] b KQkq - 1 5",
		},
	} {
		g := mustRead(t, fmt.Sprintf("[Variant %q]\n[FEN %q]\n\n%s *", c.variant, c.fen, c.moves))[0]
		if got := g.Line.Position().FEN(); got != c.want {
			t.Errorf("%s ends in %s, want %s", c.moves, got, c.want)
		}
		checkRoundTrip(t, g)
	}
}

package cli

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestBoardLooks(t *testing.T) {
	t.Chdir(t.TempDir())
	draw := func(args ...string) result {
		return pawnpost(t, append([]string{"board", "--fen", chess.StartFEN, "-o", "-"}, args...)...)
	}
	plain := draw().prints("PNG").stdout
	if err := os.Mkdir("set", 0o700); err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq("wK wQ wR wB wN wP bK bQ bR bB bP") {
		write(t, filepath.Join("set", name+".png"), plain)
	}
	const missing = "cannot use the pieces in set: bN.png, the black knight, is missing"
	draw("--pieces", "set").fails(1, missing)
	draw("--pieces", "gone").fails(1, "cannot use the pieces in gone")
	draw("--theme", "pink").fails(2, "walnut")
	draw("--arrows", "e2").fails(2, "two squares")
	unused := httptest.NewServer(http.NotFoundHandler())
	defer unused.Close()
	invocation{environ: []string{"DISCORD_TOKEN=aaaa.bbbb.cccc", "PAWNPOST_BOARD_PIECES=set", "PAWNPOST_DISCORD_API_URL=" + unused.URL}}.
		run(t, "run").fails(1, "board.pieces: "+missing)

	write(t, filepath.Join("set", "bN.png"), plain)
	for _, option := range []string{"--pieces=set", "--theme=ocean", "--arrows=e2e4"} {
		if draw(option).prints("PNG").stdout == plain {
			t.Errorf("%s changes nothing", option)
		}
	}
}

func TestAVariantsPositionIsDrawnByItsRules(t *testing.T) {
	const start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
	draw := func(fen, variant string) string {
		return pawnpost(t, "board", "--fen", fen, "--variant", variant, "-o", "-").prints("PNG").stdout
	}
	hill := draw(start, "kingofthehill")
	if hill == draw(start, "standard") || hill != draw("https://lichess.org/analysis/kingOfTheHill/"+start+"_w_KQkq_-_0_1", "standard") {
		t.Error("the hill should show where the flag or a link names it, and only there")
	}
	pawnpost(t, "board", "--fen", start+"[] w KQkq - 0 1", "--variant", "atomic", "-o", "-").fails(exitFailure, "Crazyhouse")
}

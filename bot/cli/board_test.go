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

func TestAVariantsPositionNeedsItsRules(t *testing.T) {
	const pockets = "6rk/6pp/8/8/8/8/8/4K3[Np] w - - 0 1"
	pawnpost(t, "board", "--fen", pockets, "-o", "-").fails(exitFailure, "add --variant crazyhouse")
	pawnpost(t, "board", "--fen", pockets, "--variant", "crazyhouse", "-o", "-").prints("PNG")
	pawnpost(t, "perft", "--fen", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "--depth", "1").fails(exitFailure, "add --variant threecheck")
}

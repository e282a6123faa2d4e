package cli

import (
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/render"
)

const (
	kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
	shredder = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9"
)

// sloppy returns a FEN in the ways that people paste one.
func sloppy(text string) []string {
	fields := strings.Fields(text)
	return []string{
		text, "  " + strings.Join(fields, "  ") + "\r\n", strings.Join(fields[:4], " "), strings.Join(fields, "_"),
		`"` + text + `"`, "“" + text + "”", `[FEN "` + text + `"]`,
	}
}

func TestPerft(t *testing.T) {
	count := func(want string, args ...string) {
		t.Helper()
		if got := pawnpost(t, append([]string{"perft"}, args...)...).prints("").stdout; got != want+"\n" {
			t.Errorf("%q: got %q, want %s", args, got, want)
		}
	}
	count("1", "--depth", "0")
	count("8902", "--depth", "3")
	count("12189", "--depth", "3", "--chess960", "--fen", shredder)
	for _, text := range sloppy(kiwipete) {
		count("2039", "--depth", "2", "--fen", text)
	}
	pawnpost(t, "perft", "--depth", "1", "--fen", shredder).fails(1, "add --chess960")
	pawnpost(t, "perft", "--depth", "4", "--variant", "horde").prints("23310\n")
	pawnpost(t, "perft", "--depth", "1", "--variant", "crazyhouse", "--fen", "2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - -").prints("301\n")
	pawnpost(t, "perft", "--depth", "1", "--variant", "bughouse").fails(2, "racingkings")
	pawnpost(t, "perft", "--depth", "1", "--fen", "").fails(1, "it is empty")
	pawnpost(t, "perft", "--depth", "1", "--fen", strings.Fields(kiwipete)[0]).fails(1, "side to move")
}

func TestBoard(t *testing.T) {
	t.Chdir(t.TempDir())
	pawnpost(t, "board", "--fen", "8/8/8/8/8/8/8/K7 w - -", "--output", "board.png").fails(1, "Black has no king")
	pawnpost(t, "board", "--fen", kiwipete, "--output", "gone/board.png").fails(1, "gone/board.png")
	wantFiles(t, ".")

	for _, clean := range []string{kiwipete, shredder, strings.Replace(shredder, "HFhf", "KQkq", 1)} {
		position, err := chess.ParseFEN(clean, chess.Chess960)
		if err != nil {
			t.Fatal(err)
		}
		want, err := render.Of(position, chess.NoMove).PNG()
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range append(sloppy(clean), strings.Fields(clean)[0]) {
			pawnpost(t, "board", "--fen", text, "--output", "board.png").prints("")
			if read(t, "board.png") != string(want) || pawnpost(t, "board", "--fen", text, "-o", "-").stdout != string(want) {
				t.Errorf("%q gives another picture", text)
			}
		}
	}
}

const (
	mated     = "[Event \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
	matedLine = "4\trnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3\tcheckmate\n"
	resigned  = "[Event \"b\"]\n\n1. e4 1-0\n\n"
	resigLine = "1\trnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\t-\n"
)

func TestReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "games.pgn", mated+resigned)
	for _, r := range []result{pawnpost(t, "replay", "games.pgn"), invocation{stdin: mated + resigned}.run(t, "replay", "-")} {
		if r.prints("").stdout != "1\t"+matedLine+"2\t"+resigLine {
			t.Errorf("got %q", r.stdout)
		}
	}
	pawnpost(t, "replay", "gone.pgn").fails(1, "gone.pgn")
	pawnpost(t, "replay", ".").fails(1, "pawnpost: ")
	pawnpost(t, "replay", "-").fails(1, "standard input holds no games")
}

func TestReplayGoesOnAfterABadGame(t *testing.T) {
	r := invocation{stdin: mated + "[Event \"c\"]\n\n1. e4 Ke7 *\n\n" + resigned}.run(t, "replay", "-")
	if r.code != 1 || r.stdout != "1\t"+matedLine+"3\t"+resigLine ||
		!strings.Contains(r.stderr, "line 7") || !strings.Contains(r.stderr, "1 of 3 games") {
		t.Errorf("got %+v", r)
	}
}

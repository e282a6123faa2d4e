package cli

import (
	"strings"
	"testing"
)

func TestReview(t *testing.T) {
	const scholar = "[White \"A\x1b[31m\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n"
	invocation{stdin: scholar}.run(t, "review", "-", "--nodes", "3000").
		prints("Black: accuracy").prints("3... Nf6: blunder, win chance from")
	annotated := invocation{stdin: scholar}.run(t, "review", "-", "--nodes", "3000", "--pgn").prints("Nf6 $4")
	invocation{stdin: annotated.stdout}.run(t, "replay", "-").prints("checkmate")

	r := invocation{stdin: "[Event \"empty\"]\n\n*\n\n1. e5 *\n\n" + scholar}.run(t, "review", "-", "--nodes", "3000")
	for _, want := range []string{"game 1: the game has no moves", "game 2, line 5", "2 of 3 games"} {
		if !strings.Contains(r.stderr, want) {
			t.Errorf("the errors lack %q:\n%s", want, r.stderr)
		}
	}
	if r.code != exitFailure || !strings.HasPrefix(r.stdout, "Game 3") || strings.Contains(r.stdout, "\x1b") {
		t.Errorf("got exit %d and output %q", r.code, r.stdout)
	}
	pawnpost(t, "review", "missing.pgn").fails(exitFailure, "missing.pgn")
}

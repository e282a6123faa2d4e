package cli

import (
	"strings"
	"testing"
)

func TestReviewInVariants(t *testing.T) {
	const hill = "[Variant \"King of the Hill\"]\n\n1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. a3 h6 5. Ke4# 1-0\n\n"
	broken := []string{"PAWNPOST_ENGINE_VARIANT_PATH=./gone"}
	annotated := invocation{stdin: hill}.run(t, "review", "-", "--nodes", "2000", "--pgn").prints("Missed win in one")
	invocation{stdin: annotated.stdout}.run(t, "replay", "-").prints("\tvariant\n")

	r := invocation{stdin: "[Variant \"Antichess\"]\n\n1. e3 b5 *\n\n" + hill, environ: broken}.run(t, "review", "-", "--nodes", "2000")
	if r.code != exitFailure || !strings.HasPrefix(r.stdout, "Game 2") || !strings.Contains(r.stdout, "by Pawnpost engine") ||
		!strings.Contains(r.stderr, "game 1: a review of Antichess needs an engine") {
		t.Errorf("got exit %d:\n%s%s", r.code, r.stdout, r.stderr)
	}
}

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

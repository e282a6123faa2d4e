package puzzlefile

import (
	"errors"
	"strings"
	"testing"

	"pawnpost/chess/puzzle"
)

func TestAVariantIsRefusedInEachFormat(t *testing.T) {
	for _, file := range []string{
		"[Variant \"Atomic\"]\n[FEN \"3qk3/8/8/8/8/8/8/3RK3 w - - 0 1\"]\n\n1. Rxd8# 1-0\n",
		"FEN,Moves\n6rk/6pp/8/8/8/8/8/4K3[Np] w - - 0 1,N@f7\n",
		"4k3/8/8/8/8/8/8/R3K3 w - - 1+3 bm Ra8;\n",
	} {
		r, err := NewReader(strings.NewReader(file), Options{})
		if err == nil {
			_, err = r.Next()
		}
		if !errors.Is(err, puzzle.ErrVariant) {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

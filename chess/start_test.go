package chess_test

import (
	"regexp"
	"strings"
	"testing"

	"pawnpost/chess"
)

func TestAllChess960Starts(t *testing.T) {
	known := map[int]string{0: "bbqnnrkr", 1: "bqnbnrkr", 518: "rnbqkbnr", 959: "rkrnnqbb"}
	kingBetweenRooks, oppositeBishops := regexp.MustCompile(`r.*k.*r`), regexp.MustCompile(`b(..)*b`)
	seen := map[string]bool{}
	for number := range chess.Chess960Starts {
		p, err := chess.StartChess960(number)
		if err != nil {
			t.Fatal(err)
		}
		rank := p.FEN()[:8]
		mirrored := rank + "/pppppppp/8/8/8/8/PPPPPPPP/" + strings.ToUpper(rank) + " w KQkq - 0 1"
		if seen[rank] || p.FEN() != mirrored || p.Board().Material(chess.White) != 39 ||
			!kingBetweenRooks.MatchString(rank) || !oppositeBishops.MatchString(rank) {
			t.Errorf("number %d is invalid or a repeat: %s", number, p)
		}
		if want, ok := known[number]; ok && rank != want {
			t.Errorf("number %d is %s, want %s", number, rank, want)
		}
		seen[rank] = true
		checkFEN(t, p)
		checkNotations(t, p)
	}
	for _, number := range []int{-1, chess.Chess960Starts} {
		if _, err := chess.StartChess960(number); err == nil {
			t.Errorf("number %d was accepted", number)
		}
	}
}

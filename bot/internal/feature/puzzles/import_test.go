package puzzles

import (
	"errors"
	"io"
	"strings"
	"testing"

	"pawnpost/chess/puzzle/puzzlefile"
)

func TestAFileIsGivenUpOnlyPastTheLimitOfUnusablePuzzles(t *testing.T) {
	for unusable, givenUp := range map[int]bool{maxPerFile: false, maxPerFile + 1: true} {
		puzzles, err := puzzlefile.NewReader(strings.NewReader("PuzzleId,FEN,Moves,Rating\n"+strings.Repeat("a,no position,e2e4,1500\n", unusable)), puzzlefile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var result FileReport
		for next := result.untilFault(puzzles, maxPerFile); !errors.Is(err, io.EOF); {
			_, err = next()
		}
		if puzzles.Close(); (result.Fault != nil) != givenUp {
			t.Errorf("%d unusable puzzles gave the fault %v", unusable, result.Fault)
		}
	}
}

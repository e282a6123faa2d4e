// Package starter holds the puzzles that are built into the program, so that there are
// some to solve before any are imported. The miner made them all.
package starter

import (
	_ "embed"
	"fmt"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/minedcsv"
)

//go:embed puzzles.csv
var file string

// Puzzles returns the starter set, which the caller may change. Every puzzle is valid,
// has its themes, and has an estimated rating.
func Puzzles() ([]puzzle.Puzzle, error) {
	puzzles, err := minedcsv.Parse([]byte(file))
	if err != nil {
		return nil, fmt.Errorf("the built-in puzzles are damaged: %w", err)
	}
	return puzzles, nil
}

package computer

import (
	"fmt"

	"pawnpost/chess/engine"
)

// Level is how well the computer plays.
type Level int

// The weakest and the strongest level.
const (
	MinLevel Level = 1
	MaxLevel Level = 8
)

// Validate returns an error unless the level exists.
func (l Level) Validate() error {
	if l < MinLevel || l > MaxLevel {
		return fmt.Errorf("there is no level %d: levels go from %d to %d", l, MinLevel, MaxLevel)
	}
	return nil
}

// skill is what makes a level. One with flaws is always played by the built-in engine.
type skill struct {
	nodes int64
	// builtInNodes replaces nodes where there is no UCI engine.
	builtInNodes int64
	depth        int
	flaws        engine.Flaws
	// bookPlies is how far into the game it knows the openings.
	bookPlies int
}

var skills = [MaxLevel + 1]skill{
	1: {nodes: 300, depth: 1, flaws: engine.Flaws{Oversight: 55, Misjudgement: 70}, bookPlies: 2},
	2: {nodes: 600, depth: 2, flaws: engine.Flaws{Oversight: 28, Misjudgement: 60}, bookPlies: 4},
	3: {nodes: 1200, depth: 3, flaws: engine.Flaws{Oversight: 14, Misjudgement: 50}, bookPlies: 4},
	4: {nodes: 2500, depth: 4, flaws: engine.Flaws{Oversight: 7, Misjudgement: 40}, bookPlies: 6},
	5: {nodes: 5000, flaws: engine.Flaws{Oversight: 2, Misjudgement: 25}, bookPlies: 6},
	6: {nodes: 2000, builtInNodes: 12_000, bookPlies: 8},
	7: {nodes: 8000, builtInNodes: 40_000, bookPlies: 8},
	8: {nodes: 40_000, builtInNodes: 140_000, bookPlies: 8},
}

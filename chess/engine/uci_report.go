package engine

import (
	"slices"
	"strconv"

	"pawnpost/chess"
)

// report gathers the "info" lines of one search. Scores are comparable only within a
// round of deepening, so it keeps the last round that was finished.
type report struct {
	position          chess.Position
	wanted            int
	nodes             int64
	finished, current []scoredText
}

// scoredText is a variation whose moves are not yet checked, apart from the first.
type scoredText struct {
	first chess.Move
	moves []string
	score Score
	depth int
}

func (r *report) read(words []string) {
	if words[0] != "info" {
		return
	}
	if comment := slices.Index(words, "string"); comment >= 0 {
		words = words[:comment]
	}
	if nodes, err := strconv.ParseInt(wordAfter(words, "nodes"), 10, 64); err == nil {
		r.nodes = max(r.nodes, nodes)
	}
	line, ok := r.parse(words)
	if !ok {
		return
	}
	rank, err := strconv.Atoi(wordAfter(words, "multipv"))
	if err != nil || rank == 1 {
		rank, r.current = 1, nil
	}
	clashes := func(other scoredText) bool { return other.first == line.first || other.depth != line.depth }
	if rank != len(r.current)+1 || rank > r.wanted || slices.ContainsFunc(r.current, clashes) {
		return
	}
	r.current = append(r.current, line)
	if len(r.current) >= len(r.finished) {
		r.finished = r.current
	}
}

// parse accepts only an exact score with a legal first move.
func (r *report) parse(words []string) (line scoredText, ok bool) {
	first, err := r.position.ParseUCI(wordAfter(words, "pv"))
	if err != nil || slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		return line, false
	}
	line.first, line.moves = first, words[slices.Index(words, "pv")+1:]
	line.depth, _ = strconv.Atoi(wordAfter(words, "depth"))
	if n, err := strconv.Atoi(wordAfter(words, "cp")); err == nil {
		line.score = Advantage(Centipawns(n))
		return line, true
	}
	n, err := strconv.Atoi(wordAfter(words, "mate"))
	line.score = MateIn(n)
	return line, err == nil
}

// variations returns the finished round, each line cut off before any illegal move.
func (r *report) variations() []Variation {
	var variations []Variation
	for _, line := range r.finished {
		variation, position := Variation{Score: line.score, Depth: line.depth}, r.position
		for _, text := range line.moves {
			move, err := position.ParseUCI(text)
			if err == nil {
				position, err = position.Play(move)
			}
			if err != nil {
				break
			}
			variation.Moves = append(variation.Moves, move)
		}
		variations = append(variations, variation.recounted(r.position.Turn(), position))
	}
	slices.SortStableFunc(variations, func(a, b Variation) int { return b.Score.Compare(a.Score) })
	return variations
}

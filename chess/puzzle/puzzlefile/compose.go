package puzzlefile

import (
	"regexp"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/mate"
	"pawnpost/chess/typed"
)

// saysRight is wider than saysAsGood, since an author is told how their words were taken.
var saysRight = regexp.MustCompile(`(?i)^\W*((this|that|it) )?((is|also) )*(right|correct|good|fine|ok|okay|wins|works|mates|accepted)( too| as well)?\s*([.!]|$)`)

// Composition is a puzzle as its author typed it. It has no ID yet, and may be over a puzzle's limits.
type Composition struct {
	puzzle.Puzzle
	// Tries are the branches that fail, and Defences those that part at a reply, which no solver meets.
	// Each is whole from the first move.
	Tries, Defences [][]chess.Move
}

// Compose reads a solution that may have variations and comments, for the side to move. A move that
// cannot be played gives a *puzzle.LineError.
//
// A branch is right if it is marked "!", and a try if it is marked "?". One with no mark is right if a file's
// would be, if it ends in mate, or if it ends with the solver's move and has no comment.
func Compose(start chess.Position, text string, n typed.Notation) (Composition, error) {
	c := Composition{Puzzle: puzzle.Puzzle{Before: start}}
	if !start.Variant().IsOrthodox() {
		return c, puzzle.ErrVariant
	}
	typedLine, err := readMovetext(start, text, n)
	written := pathOf(typedLine.Line, typedLine.Notes)
	if err != nil || len(written) == 0 {
		return c, err
	}
	c.Prompt, written[0].preface = written[0].preface, ""
	c.Comments = commentsOn(written, 0)
	all := append([]path{written}, branchesFrom(written, 0, 1)...)
	right := []path{written.mended(all)}
	c.Solution = right[0].moves()
	search := &mate.Search{Left: mateEffort / 10}
	var failed []path
	for _, branch := range all {
		nearest := slices.MaxFunc(right, func(a, b path) int { return branch.fork(a) - branch.fork(b) })
		fork := branch.fork(nearest)
		if fork == len(branch) {
			continue
		}
		sound := branch.mended(all).beforeError(fork)
		underTry := slices.ContainsFunc(failed, func(try path) bool { return try.fork(branch) > fork })
		switch {
		case fork%2 == 1:
			c.Defences = append(c.Defences, branch.moves())
		case branch[:fork+1].mates():
			right = append(right, branch[:fork+1])
		case !underTry && len(sound) > fork && sound[fork].move == branch[fork].move && givenAsRight(sound, nearest, search):
			if right = append(right, sound[:len(sound.solution())]); branch.fork(sound) < len(sound) {
				failed = append(failed, branch)
			}
		default:
			failed = append(failed, branch)
		}
	}
	for _, line := range right[1:] {
		c.Variations = append(c.Variations, line.moves())
	}
	for _, try := range failed {
		c.Tries = append(c.Tries, try.moves())
	}
	for _, line := range slices.Concat(c.Tries, c.Defences) {
		if !slices.ContainsFunc(c.Comments, func(said puzzle.Comment) bool { return slices.Equal(said.After, line) }) {
			c.Comments = append(c.Comments, puzzle.Comment{After: line})
		}
	}
	return c, nil
}

// mended follows the correction of each of the first side's errors that has one.
func (p path) mended(all []path) path {
	for i := 0; i < len(p); i += 2 {
		if better := p.correction(i, all); better != nil && p[i].faulted() {
			p = better
		}
	}
	return p
}

// beforeError ends a path before the first side's first error from a ply on.
func (p path) beforeError(from int) path {
	for i := from; i < len(p); i += 2 {
		if p[i].faulted() {
			return p[:i]
		}
	}
	return p
}

// givenAsRight judges a branch that has no error of the solver's. Nobody adds a bare move unless it is to count.
func givenAsRight(branch, main path, search *mate.Search) bool {
	own := branch[branch.fork(main):]
	if own[0].praised() || branch.mates() || asGood(branch, main, search) ||
		slices.ContainsFunc([]string{own[0].preface, own[0].Comment, own.last().Comment}, saysRight.MatchString) {
		return true
	}
	return len(branch)%2 == 1 && !slices.ContainsFunc(own, func(p ply) bool { return p.preface+p.Comment != "" || len(p.NAGs) > 0 })
}

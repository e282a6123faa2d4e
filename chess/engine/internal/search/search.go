// Package search is the built-in engine: an alpha-beta search with iterative deepening.
// It keeps nothing between searches, so under a node limit one task has one answer.
package search

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"pawnpost/chess"
)

// Value is centipawns for the side to move, or else a distance to mate.
type Value int32

const (
	maxPly = 96
	// maxMoves is more than any position has, drops included.
	maxMoves = 512

	mate     Value = 30_000
	infinity       = mate + 1
	// Values beyond surelyMate are mates.
	surelyMate = mate - 2*maxPly

	// nodesPerPause is under a millisecond of work.
	nodesPerPause = 512
)

// Mate returns the moves to a forced mate, negative for the side that is mated. A variant's own
// ending counts as one, and may come with the loser's move.
func (v Value) Mate() (moves int, ok bool) {
	if v < 0 {
		return -int(mate+v+1) / 2, v < -surelyMate
	}
	return int(mate-v+1) / 2, v > surelyMate
}

// Task is a position that has a legal move, and how to search it. Zero is no limit.
type Task struct {
	Line  chess.Line
	Nodes int64
	Depth int
	Time  time.Duration
	Lines int
	Flaws Flaws
}

// Variation is the expected play after one move.
type Variation struct {
	Moves []chess.Move
	Value Value
	Depth int
}

// Result holds at least one line, the best first.
type Result struct {
	Lines []Variation
	Nodes int64
}

// frame is the state of one ply.
type frame struct {
	position chess.Position
	// arrival led here, and is NoMove after a pass.
	arrival chess.Move
	// reversible counts the plies before this one that it could repeat.
	reversible int
	killers    [2]chess.Move
	moves      [maxMoves]chess.Move
	ranks      [maxMoves]int32
	best       []chess.Move
}

type searcher struct {
	ctx      context.Context
	deadline time.Time
	maxNodes int64
	nodes    int64
	stopped  bool
	flaws    Flaws
	table    table
	// goal is nil in orthodox chess.
	goal goal
	// hashes holds the game's positions up to the root, then one for each ply.
	hashes []uint64
	root   int
	frames [maxPly + 1]frame
	// history is how often a quiet move has refuted, by side, origin and target.
	history [2][64][64]int32
}

// Run searches until it reaches a limit, proves a mate, or ctx ends.
func Run(ctx context.Context, task Task) Result {
	s := newSearcher(ctx, task)
	candidates := s.candidates()
	wanted := min(max(task.Lines, 1), len(candidates))
	lines := slices.Clone(candidates[:wanted])
	for depth := 1; depth <= min(cmp.Or(task.Depth, maxPly), maxPly-1) && !s.stopped; depth++ {
		for i := 0; i < wanted && !s.stopped; i++ {
			s.bringBestFirst(candidates[i:], depth)
		}
		// An unfinished round can still improve on one line, but would mix depths among several.
		if !s.stopped {
			copy(lines, candidates)
		} else if wanted == 1 {
			lines[0] = lines[0].improvedBy(candidates[0])
		}
		if !slices.ContainsFunc(lines, Variation.unproven) {
			break
		}
	}
	slices.SortStableFunc(lines, betterFirst)
	return Result{lines, s.nodes}
}

// improvedBy takes the best line of an unfinished round. Of one that is mated it takes only the
// first move, since a move that the round did not reach may escape.
func (v Variation) improvedBy(latest Variation) Variation {
	if latest.Value >= -surelyMate {
		return latest
	} else if latest.Moves[0] != v.Moves[0] {
		v.Moves = latest.Moves[:1]
	}
	return v
}

func betterFirst(a, b Variation) int { return cmp.Compare(b.Value, a.Value) }

// unproven is false for a mate once the search is deep enough to have seen a faster one.
func (v Variation) unproven() bool {
	return v.Depth < 2*int(mate-max(v.Value, -v.Value))
}

func newSearcher(ctx context.Context, task Task) *searcher {
	s := &searcher{ctx: ctx, maxNodes: cmp.Or(task.Nodes, math.MaxInt64), flaws: task.Flaws, table: newTable(task)}
	s.goal = goalOf(task.Line.Position().Variant())
	if task.Time > 0 {
		s.deadline = time.Now().Add(task.Time)
	}
	for line := task.Line; ; line = line.Undo(1) {
		p := line.Position()
		s.hashes = append(s.hashes, p.Hash())
		if line.LastMove() == chess.NoMove || reach(&p) == 0 || len(s.hashes) > drawPlies {
			break
		}
	}
	slices.Reverse(s.hashes)
	s.root = len(s.hashes) - 1
	s.hashes = append(s.hashes, make([]uint64, maxPly)...)
	s.frames[0] = frame{position: task.Line.Position(), arrival: task.Line.LastMove(), reversible: s.root}
	return s
}

// candidates returns the moves to choose among, valued at a glance, so that even a
// search with no time has an answer.
func (s *searcher) candidates() []Variation {
	root := &s.frames[0]
	moves := root.position.LegalMoves()
	if !root.position.InCheck() {
		seen := slices.DeleteFunc(slices.Clone(moves), func(m chess.Move) bool { return s.flaws.overlooks(root, m) })
		if len(seen) > 0 {
			moves = seen
		}
	}
	candidates := make([]Variation, len(moves))
	for i, m := range moves {
		s.play(0, m)
		candidates[i] = Variation{Moves: []chess.Move{m}, Value: s.glance(m)}
	}
	slices.SortStableFunc(candidates, betterFirst)
	return candidates
}

// glance values the move just played from the root, without a search.
func (s *searcher) glance(m chess.Move) Value {
	if s.goal != nil {
		if value, over := s.decided(1); over {
			return -value
		}
	}
	root, value := &s.frames[0].position, -s.judge(1)
	if losesMaterial(root, m) {
		value -= worth[root.Moved(m)]
	}
	return value
}

// bringBestFirst searches the candidates and moves each new best to the front.
func (s *searcher) bringBestFirst(candidates []Variation, depth int) {
	alpha := -infinity
	for i := range candidates {
		m := candidates[i].Moves[0]
		s.play(0, m)
		value := s.reply(0, depth-1, 0, alpha, infinity, i == 0)
		if s.stopped {
			return
		}
		if value > alpha {
			alpha = value
			copy(candidates[1:i+1], candidates[:i])
			candidates[0] = Variation{append([]chess.Move{m}, s.frames[1].best...), value, depth}
		}
	}
}

// play fills the next frame with the position after a legal move, or after a pass.
func (s *searcher) play(ply int, m chess.Move) {
	here, next := &s.frames[ply], &s.frames[ply+1]
	if next.arrival = m; m == chess.NoMove {
		next.position, _ = here.position.Pass() // Never tried in check.
		next.reversible = 0
	} else {
		next.position, _ = here.position.Play(m) // It came from the generator.
		next.reversible = min(here.reversible+1, reach(&next.position))
	}
	s.hashes[s.root+ply+1] = next.position.Hash()
}

// visit counts a node and reports whether the search may go on. Now and then it gives
// way to other goroutines, which must not wait for a search.
func (s *searcher) visit() bool {
	if s.stopped = s.stopped || s.nodes >= s.maxNodes; s.stopped {
		return false
	}
	if s.nodes++; s.nodes%nodesPerPause == 0 {
		runtime.Gosched()
		s.stopped = s.ctx.Err() != nil || !s.deadline.IsZero() && time.Now().After(s.deadline)
	}
	return !s.stopped
}

func (s *searcher) judge(ply int) Value {
	p := &s.frames[ply].position
	off := s.flaws.misjudgement(p, s.hashes[s.root+ply])
	if s.goal != nil {
		return min(max(s.goal(p), -maxLead), maxLead) + off
	}
	return evaluate(p) + off
}

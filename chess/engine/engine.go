// Package engine asks chess engines for moves and scores. It speaks UCI to programs
// such as Stockfish, and trusts nothing they say: every move it returns is legal.
// [BuiltIn] needs no program, and a [Pool] shares and supervises both kinds.
package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pawnpost/chess"
)

var (
	// ErrNoMoves means that the position to search is checkmate, stalemate or the end of a variant's game.
	ErrNoMoves = errors.New("the position has no legal move")
	// ErrStopped means that the engine is gone for good: it was closed, or it failed
	// or was cancelled during a search. Another has to be started.
	ErrStopped = errors.New("the engine has stopped")
)

// Engine searches positions. It is safe for concurrent use.
type Engine interface {
	// Name is fit to show to people, such as "Stockfish 15.1".
	Name() string
	// Search returns once a limit is reached, or with an error once ctx ends.
	Search(ctx context.Context, request Request) (Analysis, error)
	// Close frees all that the engine holds. It may be called more than once.
	Close() error
}

// Elo is a playing strength on the engine's own scale.
type Elo int

// FullStrength is the zero Elo: the engine plays as well as it can.
const FullStrength Elo = 0

// Limits end a search as soon as one is reached. Zero is no limit, but one must be set.
type Limits struct {
	Nodes int64
	// Depth is in plies.
	Depth int
	Time  time.Duration
}

// Request is one search.
type Request struct {
	// Line ends in the position to search. Its moves let the engine see repetitions.
	Line   chess.Line
	Limits Limits
	// Lines is how many of the best moves to score. Zero means one.
	Lines int
	// Strength is held to the range that the engine offers, and ignored if it has none.
	Strength Elo
	// Fresh makes the engine forget earlier searches. At full strength and without a
	// time limit, the same request then has the same answer.
	Fresh bool
	// Flaws are ignored by UCI engines, so a Pool gives a request that has any to BuiltIn.
	Flaws Flaws
	// BuiltInNodes, if set, is the node limit of BuiltIn in place of Limits.Nodes. It needs
	// many more nodes than a strong engine does to play as well.
	BuiltInNodes int64
}

// Flaws make BuiltIn err as a person does. The zero value has none.
type Flaws struct {
	// Seed decides which mistakes are made.
	Seed uint64
	// Oversight is the percentage of moves, of either side, that go unseen. Long and
	// backward moves are missed more often, and taking the piece that just moved less often.
	Oversight int
	// Misjudgement is the most by which a position's score is off, up to 1000.
	Misjudgement Centipawns
}

const maxMisjudgement = 1000

// Validate returns why no engine could answer the request, or nil.
func (r Request) Validate() error {
	switch {
	case r.Line == chess.Line{}:
		return errors.New("the search has no position")
	case r.Limits == Limits{}:
		return errors.New("the search needs a limit on nodes, depth or time")
	case r.Limits.Nodes < 0 || r.Limits.Depth < 0 || r.Limits.Time < 0:
		return fmt.Errorf("the search has a negative limit: %+v", r.Limits)
	case r.BuiltInNodes < 0:
		return errors.New("the search has a negative limit on the built-in engine's nodes")
	case r.Flaws.Oversight < 0 || r.Flaws.Oversight > 100 || r.Flaws.Misjudgement < 0 || r.Flaws.Misjudgement > maxMisjudgement:
		return fmt.Errorf("the search has flaws out of range: %+v", r.Flaws)
	case r.Lines < 0 || r.Strength < 0:
		return errors.New("the search has a negative strength or number of lines")
	case len(r.Line.Position().LegalMoves()) == 0:
		return ErrNoMoves
	}
	return nil
}

// Analysis is what a search found.
type Analysis struct {
	// Best is the move that the engine would play. It need not begin Lines[0]: the engine
	// may be weakened, or have changed its mind in a round that it did not finish.
	Best chess.Move
	// Lines come from the last finished round, best first, each with another first move.
	// There are fewer than asked for, even none, if the engine scored no more.
	Lines []Variation
	// Nodes is how many positions the engine says it visited.
	Nodes int64
	// Engine is the name of the engine that answered.
	Engine string
	// Waited is how long the search queued for a worker of a [Pool].
	Waited time.Duration
}

// Variation is the play that the engine expects after one move.
type Variation struct {
	// Moves are legal, and at least one.
	Moves []chess.Move
	// Score is for the side that makes the first move.
	Score Score
	// Depth is in plies.
	Depth int
}

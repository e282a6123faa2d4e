package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/internal/cause"
)

// MaxPlies is the longest game that can be reviewed.
const MaxPlies = 600

const defaultNodes = 150_000

// Why a game cannot be reviewed.
var (
	ErrNoMoves  = cause.New("review.no-moves", "the game has no moves to review")
	ErrTooLong  = cause.New("review.too-long Count", "the game is too long to review: the limit is %d moves a side", MaxPlies/2)
	ErrNullMove = cause.New("review.null-move", "the game cannot be reviewed: a player passes (a null move)")
	// ErrNoEngine comes from Analyze, not from Check.
	ErrNoEngine = errors.New("a review of Antichess needs an engine such as Fairy-Stockfish, and none is running")
)

// Check returns why a game cannot be reviewed, or nil. It is quick, so that a game can be
// refused before it waits for an engine.
func Check(game chess.Line) error {
	switch {
	case game == chess.Line{} || game.Len() == 0:
		return ErrNoMoves
	case game.Len() > MaxPlies:
		return ErrTooLong
	case slices.Contains(game.Moves(), chess.NoMove):
		return ErrNullMove
	}
	return nil
}

// Options tune Analyze. The zero value suits most uses.
type Options struct {
	// Limits are for each position. The default is 150,000 nodes.
	Limits engine.Limits
	// Progress, if set, is called after each position, on Analyze's own goroutine.
	Progress func(done, total int)
}

// Analyze has an engine search each position of a game, and search again where a move seems
// to allow or miss a mate. Without a time limit, one engine always gives one game the same record.
func Analyze(ctx context.Context, e engine.Engine, game chess.Line, opts Options) (Record, error) {
	if err := Check(game); err != nil {
		return Record{}, err
	}
	request := engine.Request{Limits: cmp.Or(opts.Limits, engine.Limits{Nodes: defaultNodes}), Fresh: true}
	record := Record{Positions: make([]Evaluation, game.Len()+1)}
	var names []string
	for ply := range record.Positions {
		request.Line = game.Undo(game.Len() - ply)
		if ply < game.Len() || !settled(game) {
			analysis, err := e.Search(ctx, request)
			if err == nil && len(analysis.Lines) == 0 {
				err = fmt.Errorf("%s gave no score", e.Name())
			}
			if err != nil {
				return Record{}, fmt.Errorf("cannot review move %d: %w", request.Line.Position().MoveNumber(), err)
			}
			name := cmp.Or(analysis.Engine, e.Name())
			// The built-in engine sees forced lines there, but cannot tell who stands better without one.
			if game.Start().Variant() == chess.Antichess && name == (engine.BuiltIn{}).Name() {
				return Record{}, ErrNoEngine
			}
			record.Positions[ply] = newEvaluation(request.Line.Position(), analysis.Lines[0])
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if opts.Progress != nil {
			opts.Progress(ply+1, len(record.Positions))
		}
	}
	record.Engine = strings.Join(names, " and ")
	if err := recheck(ctx, e, game, record, request.Limits); err != nil {
		return Record{}, err
	}
	return trim(game, record)
}

// settled reports whether a game stops in a win or in a draw, claimed or not.
func settled(game chess.Line) bool {
	_, drawn := game.Claim()
	return drawn || game.Outcome().Over()
}

// trim cuts the engine's line to one move wherever no error needs explaining.
func trim(game chess.Line, record Record) (Record, error) {
	review, err := New(game, record)
	if err != nil {
		return Record{}, err
	}
	for ply := range record.Positions {
		improves := ply < game.Len() && review.Moves[ply].Verdict != Fine
		punishes := ply > 0 && review.Moves[ply-1].Verdict != Fine
		if e := &record.Positions[ply]; !improves && !punishes {
			e.Best, _, _ = strings.Cut(e.Best, " ")
		}
	}
	return record, nil
}

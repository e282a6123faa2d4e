// Package review judges the moves of a game by lichess's formulas. [Analyze] does the slow
// part once and returns a small [Record] to keep. [New] turns that into a [Review].
// In a variant that is not orthodox, "mate" stands for any win by its rules.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
)

// ErrMismatch means that a Record cannot be of the game that it came with.
var ErrMismatch = errors.New("the review does not fit the game")

// Review is the judgement of a game. Get one from New.
type Review struct {
	Game   chess.Line
	Engine string
	Moves  []Move
	// WinChances are White's: at the start, and then after each move.
	WinChances []Percent
	// Sides is indexed by chess.Color.
	Sides [2]Side
}

// Side sums up one player's game.
type Side struct {
	// Moves is zero if the player never moved, and then Accuracy means nothing.
	Moves                            int
	Accuracy                         Percent
	Inaccuracies, Mistakes, Blunders int
}

// Move is the judgement of one move.
type Move struct {
	// Ply is 1 for the game's first move.
	Ply int
	// Position is the one in which the move was played.
	Position chess.Position
	Played   chess.Move
	// Best is the engine's choice. It differs from Played unless the Verdict is Fine.
	Best chess.Move
	// BestLine starts from Position with Best.
	BestLine chess.Line
	// Reply is the engine's line from the position after Played: for an error, the one that punishes it.
	// It has no moves where the game is mate or drawn, and may have only one.
	Reply chess.Line
	// Before and After are the mover's scores.
	Before, After engine.Score
	// Drop is the points of win chance that the move lost.
	Drop     Percent
	Accuracy Percent
	Verdict  Verdict
	// Given says that neither player chose the move: see [Review.Continued].
	Given bool

	finding Finding
}

// MissedMate reports whether the move let the mover's forced mate slip.
func (m Move) MissedMate() bool { return mates(m.Before) && !mates(m.After) }

// AllowedMate reports whether the move gave the opponent a forced mate.
func (m Move) AllowedMate() bool { return mates(m.After.Negate()) && !mates(m.Before.Negate()) }

// New derives a game's review from its record, without an engine.
func New(game chess.Line, record Record) (Review, error) {
	if err := Check(game); err != nil {
		return Review{}, err
	}
	if len(record.Positions) != game.Len()+1 {
		return Review{}, fmt.Errorf("%w: it has %d positions, and the game %d", ErrMismatch, len(record.Positions), game.Len()+1)
	}
	r := Review{Game: game, Engine: record.Engine}
	for position, played := range game.Steps() {
		ply := len(r.Moves) + 1
		move, err := judgeMove(position, played, record.Positions[ply-1], record.Positions[ply])
		if err != nil {
			return Review{}, err
		}
		move.Ply = ply
		r.Moves = append(r.Moves, move)
	}
	r.WinChances = []Percent{WinChance(r.Moves[0].forWhite(r.Moves[0].Before))}
	for _, move := range r.Moves {
		r.WinChances = append(r.WinChances, WinChance(move.forWhite(move.After)))
	}
	r.sumUp()
	return r, nil
}

// Continued returns the review of a game that its players took up after so many plies.
// Those keep their scores, but are nobody's errors or misses and do not count towards accuracy.
func (r Review) Continued(given int) Review {
	r.Moves = slices.Clone(r.Moves)
	for i := range min(given, len(r.Moves)) {
		r.Moves[i].Given, r.Moves[i].Verdict = true, Fine
	}
	r.sumUp()
	return r
}

func judgeMove(position chess.Position, played chess.Move, before, after Evaluation) (Move, error) {
	best, err := before.line(position)
	if err != nil {
		return Move{}, err
	}
	if best.Len() == 0 {
		return Move{}, fmt.Errorf("%w: it has no move for %s", ErrMismatch, position)
	}
	next, _ := position.Play(played) // It comes from a Line.
	reply, err := after.line(next)
	if err != nil {
		return Move{}, err
	}
	m := Move{
		Position: position, Played: played, Best: best.Moves()[0], BestLine: best, Reply: reply,
		Before: before.score(position), After: after.score(next).Negate(), finding: before.Finding,
	}
	if m.matesAnyway(next) {
		m.Accuracy = MoveAccuracy(0)
		return m, nil
	}
	m.Drop = max(WinChance(m.Before)-WinChance(m.After), 0)
	m.Accuracy = MoveAccuracy(m.Drop)
	if played != m.Best { // The engine's own move is no error, whatever it saw later.
		m.Verdict = Judge(m.Before, m.After)
	}
	return m, nil
}

// forWhite turns one of the mover's scores into White's.
func (m Move) forWhite(score engine.Score) engine.Score {
	if m.Position.Turn() == chess.Black {
		return score.Negate()
	}
	return score
}

func (r *Review) sumUp() {
	var accuracies [2]accuracy
	r.Sides = [2]Side{}
	for i, weight := range sharpness(r.WinChances) {
		move := r.Moves[i]
		if move.Given {
			continue
		}
		color := move.Position.Turn()
		accuracies[color].add(move.Accuracy, weight)
		side := &r.Sides[color]
		side.Moves, side.Accuracy = side.Moves+1, accuracies[color].total()
		switch move.Verdict {
		case Inaccuracy:
			side.Inaccuracies++
		case Mistake:
			side.Mistakes++
		case Blunder:
			side.Blunders++
		}
	}
}

// TurningPoints returns the errors that cost the most, up to so many, in the order played.
func (r Review) TurningPoints(most int) []Move {
	errs := slices.DeleteFunc(slices.Clone(r.Moves), func(m Move) bool { return m.Verdict == Fine })
	slices.SortStableFunc(errs, func(a, b Move) int {
		return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), cmp.Compare(b.Drop, a.Drop))
	})
	errs = errs[:min(max(most, 0), len(errs))]
	slices.SortFunc(errs, func(a, b Move) int { return cmp.Compare(a.Ply, b.Ply) })
	return errs
}

package miner

import (
	"context"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
)

const (
	// MaxDoubted is how many of a puzzle's solver's moves [Doubts] searches.
	MaxDoubted = 12
	doubtNodes = 300_000
	// rivals is how many moves that a puzzle does not accept are scored beside those that it does.
	rivals = 3
	// Scores within nearlyEqual are as good as each other, and those farApart are not. Past decided, all are alike.
	nearlyEqual engine.Centipawns = 80
	farApart    engine.Centipawns = 200
	decided     engine.Centipawns = 1500
)

// Flaw is what an engine has against a puzzle.
type Flaw uint8

// The flaws. The move of the first three is the solver's, and that of the others the opponent's.
const (
	// AlsoWorks is a move that is as good as the author's, and Stronger one that is much better.
	AlsoWorks Flaw = iota + 1
	Stronger
	// MatesAtOnce is a checkmate that the author has not given. It solves the puzzle, as any does.
	MatesAtOnce
	// Refutation leaves the solver with no win or worse, and BetterDefence only makes it harder.
	Refutation
	BetterDefence
)

// Doubt is a move that a puzzle's author may have overlooked.
type Doubt struct {
	Flaw Flaw
	// Variation numbers the solution as an Attempt does. Move comes after so many Plies of it.
	Variation, Plies int
	Move             chess.Move
}

// Doubts searches a valid puzzle's solutions, the main one first. Unlike [Verify] it allows for several
// answers, and for puzzles that only hold a draw. whole is false if there was more than [MaxDoubted] to search.
func Doubts(ctx context.Context, e engine.Engine, p puzzle.Puzzle) (found []Doubt, whole bool, err error) {
	c := critic{engine: e, puzzle: p, analyses: map[chess.Position][]engine.Variation{}}
	var judged [][]chess.Move
	for variation, line := range p.Solutions() {
		for played := 0; played < len(line); played += 2 {
			begun := line[:played+1]
			if slices.ContainsFunc(judged, func(other []chess.Move) bool { return slices.Equal(other, begun) }) {
				continue
			}
			if judged = append(judged, begun); len(judged) > MaxDoubted {
				return found, false, nil
			}
			doubts, err := c.judge(ctx, puzzle.Attempt{Variation: variation, Played: played})
			if err != nil {
				return nil, false, err
			}
			for _, d := range doubts {
				if !slices.ContainsFunc(found, func(other Doubt) bool { return slices.Equal(other.Line(p), d.Line(p)) }) {
					found = append(found, d)
				}
			}
			// What follows a refuted move no longer matters.
			if len(doubts) > 0 && doubts[0].Flaw == Refutation {
				break
			}
		}
	}
	return found, true, nil
}

// Line returns the moves from the solver's position up to the doubt's own.
func (d Doubt) Line(p puzzle.Puzzle) []chess.Move {
	return append(slices.Clone(p.Solutions()[d.Variation][:d.Plies]), d.Move)
}

type critic struct {
	engine   engine.Engine
	puzzle   puzzle.Puzzle
	analyses map[chess.Position][]engine.Variation
}

// best scores the best moves of a position. If the game is over, it has one score and no move.
func (c critic) best(ctx context.Context, p chess.Position, lines int) ([]engine.Variation, error) {
	switch known := c.analyses[p]; {
	case len(known) > 0:
		return known, nil
	case isMate(p):
		return []engine.Variation{{Score: engine.MateIn(0)}}, nil
	case len(p.LegalMoves()) == 0:
		return []engine.Variation{{}}, nil
	}
	analysis, err := c.engine.Search(ctx, engine.Request{Line: chess.NewLine(p), Lines: lines, Limits: engine.Limits{Nodes: doubtNodes}, Fresh: true})
	if c.analyses[p] = analysis.Lines; err == nil && len(analysis.Lines) == 0 {
		err = ErrOneLine
	}
	return analysis.Lines, err
}

// judge returns the doubts about the move that an attempt is to find, those about its reply first.
func (c critic) judge(ctx context.Context, a puzzle.Attempt) (found []Doubt, err error) {
	line := c.puzzle.Solutions()[a.Variation]
	position, _ := c.puzzle.At(a)
	moved, lines := after(position, line[a.Played]), rivals+min(len(c.puzzle.Solutions()), rivals)
	if isMate(moved) {
		return nil, nil
	}
	for _, m := range position.LegalMoves() {
		given := func(other []chess.Move) bool { return slices.Equal(other, append(slices.Clone(line[:a.Played]), m)) }
		if isMate(after(position, m)) && !slices.ContainsFunc(c.puzzle.Solutions(), given) {
			return []Doubt{{MatesAtOnce, a.Variation, a.Played, m}}, nil
		}
	}
	choices, err := c.best(ctx, position, lines)
	if err != nil {
		return nil, err
	}
	defences, err := c.best(ctx, moved, 1)
	if err != nil {
		return nil, err
	}
	score := defences[0].Score.Negate()
	if moves, mates := score.Mate(); mates && moves > 0 {
		score = engine.MateIn(moves + 1)
	}
	// hoped is what the author counts on: the score after their reply, or else that of the best move.
	hoped, reply := choices[0].Score, chess.NoMove
	if a.Played+1 < len(line) {
		reply = line[a.Played+1]
		onward, err := c.best(ctx, after(moved, reply), lines)
		if err != nil {
			return nil, err
		}
		hoped = onward[0].Score
	}
	if defence := defences[0].Moves; len(defence) > 0 {
		if flaw := flawOfReply(score, hoped, reply, defence[0]); flaw != 0 {
			found = append(found, Doubt{flaw, a.Variation, a.Played + 1, defence[0]})
		}
	}
	// Scores of one search compare best.
	if i := slices.IndexFunc(choices, func(v engine.Variation) bool { return v.Moves[0] == line[a.Played] }); i >= 0 {
		score = choices[i].Score
	}
	refuted := len(found) > 0 && found[0].Flaw == Refutation
	for _, rival := range choices {
		flaw := flawOfMove(score, rival.Score)
		if flaw == 0 || refuted && !reaches(rival.Score, winning) || c.puzzle.Try(a, rival.Moves[0]).Right > 0 {
			continue
		}
		if found = append(found, Doubt{flaw, a.Variation, a.Played, rival.Moves[0]}); flaw == Stronger {
			break
		}
	}
	return found, nil
}

// flawOfReply takes the solver's scores against the best defence, and as the author hopes.
func flawOfReply(score, hoped engine.Score, reply, best chess.Move) Flaw {
	fallsShort := hoped.Centipawns(decided)-score.Centipawns(decided) >= farApart
	switch needed, hopedFor := matesIn(score), matesIn(hoped); {
	case !reaches(score, -winning), fallsShort && !reaches(score, clearlyShort) && best != reply:
		return Refutation
	case reply == chess.NoMove || best == reply:
		return 0
	case hopedFor > 0 && (needed == 0 || needed > hopedFor+1), fallsShort && !reaches(score, clearlyWon):
		return BetterDefence
	default:
		return 0
	}
}

// flawOfMove takes the scores of the author's move and of another. Only a mate as fast rivals a mate.
func flawOfMove(score, rival engine.Score) Flaw {
	lead := rival.Centipawns(decided) - score.Centipawns(decided)
	switch needed, other := matesIn(score), matesIn(rival); {
	case other > 0 && (needed == 0 || other < needed), lead >= farApart:
		return Stronger
	case needed > 0 && other == needed, needed == 0 && lead >= -nearlyEqual:
		return AlsoWorks
	default:
		return 0
	}
}

// matesIn is zero unless the side mates.
func matesIn(s engine.Score) int {
	moves, _ := s.Mate()
	return max(moves, 0)
}

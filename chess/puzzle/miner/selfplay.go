package miner

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
)

const (
	bookPlies = 10
	maxPlies  = 110
	// hopeless ends a game that has no more puzzles to give.
	hopeless engine.Centipawns = 1000
	// minPliesApart keeps one tactic from being mined twice with small changes.
	minPliesApart = 6
	// maxTries is how often one long mate is examined. Other tactics get a single try.
	maxTries = 4
)

// player is a strength: how deep it looks, and how much worse than the best a move may be.
type player struct {
	depth int
	slack engine.Centipawns
}

// sparring is one game of the engine against itself.
type sparring struct {
	engine  engine.Engine
	opts    Options
	name    gameName
	random  *rand.Rand
	players [2]player
	// tries counts how often each winning move was examined, as a tactic often stays on for long.
	tries     map[chess.Move]int
	found     []puzzle.Puzzle
	lastFound int
}

// playGame returns the puzzles of one game. They depend only on the game's name, the
// options and the engine's version.
func playGame(ctx context.Context, e engine.Engine, name gameName, opts Options) ([]puzzle.Puzzle, error) {
	s := sparring{engine: e, opts: opts, name: name, tries: map[chess.Move]int{}, random: rand.New(rand.NewPCG(uint64(name.seed), uint64(name.number)))}
	for side := range s.players {
		s.players[side] = player{depth: 1 + s.random.IntN(2), slack: engine.Centipawns(10 + s.random.IntN(50))}
	}
	line := chess.NewLine(chess.Start())
	for line.Len() < maxPlies && !line.Outcome().Over() && line.Repetitions() < 3 && line.Position().QuietPlies() < 24 {
		move, err := s.choose(ctx, line)
		if err != nil {
			return nil, err
		}
		if move == chess.NoMove {
			break
		}
		if line, err = line.Play(move); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(s.found, hasDetour), nil
}

// choose returns the next move, or NoMove if the game is decided. On the way it examines
// blunders that could be played instead, so that the game itself stays close.
func (s *sparring) choose(ctx context.Context, line chess.Line) (chess.Move, error) {
	position := line.Position()
	mover := s.players[position.Turn()]
	request := engine.Request{Line: line, Limits: engine.Limits{Depth: mover.depth}, Lines: 4, Fresh: line.Len() == 0}
	if line.Len() < bookPlies {
		request.Lines, mover.slack = 5, 50
	}
	analysis, err := s.engine.Search(ctx, request)
	if err != nil {
		return chess.NoMove, err
	}
	if len(analysis.Lines) < min(2, len(position.LegalMoves())) {
		return chess.NoMove, ErrOneLine
	}
	standing := analysis.Lines[0].Score.Centipawns(hopeless)
	if standing == hopeless || standing == -hopeless {
		return chess.NoMove, nil
	}
	if line.Len() >= max(bookPlies, s.lastFound+minPliesApart) && standing > -clearlyShort/2 {
		if err := s.punish(ctx, line); err != nil {
			return chess.NoMove, err
		}
	}
	floor := engine.Advantage(standing - mover.slack)
	playable := slices.DeleteFunc(analysis.Lines, func(v engine.Variation) bool { return v.Score.Compare(floor) < 0 })
	choice, most := chess.NoMove, math.Inf(-1)
	for _, v := range playable {
		if liking := appeal(position, v.Moves[0]) + 2*s.random.Float64(); liking > most {
			choice, most = v.Moves[0], liking
		}
	}
	return choice, nil
}

// punish examines the blunders that could be played next, the most tempting first, until one
// gives a puzzle.
func (s *sparring) punish(ctx context.Context, line chess.Line) error {
	for _, blunder := range blunders(line.Position(), s.random) {
		if s.tries[blunder.reply] >= maxTries || s.tries[blunder.reply] > 0 && blunder.kind != longMate {
			continue
		}
		s.tries[blunder.reply]++
		played, err := line.Play(blunder.move)
		if err != nil {
			return err
		}
		p, found, err := examine(ctx, s.engine, played, s.opts, func(draft puzzle.Puzzle) bool {
			return len(draft.Solution) > 1 || blunder.kind <= mateInOne
		})
		if found {
			p.ID = s.name.puzzleID(played.Len())
			s.tries[blunder.reply], s.tries[p.Solution[0]] = maxTries, maxTries
			s.found, s.lastFound = append(s.found, p), played.Len()
		}
		if found || err != nil {
			return err
		}
	}
	return nil
}

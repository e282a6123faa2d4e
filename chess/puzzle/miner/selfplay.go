package miner

import (
	"context"
	"math/rand/v2"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle"
)

const (
	bookPlies = 8
	maxPlies  = 150
	// glanceNodes is the search that plays good moves and notices blunders.
	glanceNodes = 900
	// hopeless ends a game that has no more puzzles to give.
	hopeless engine.Centipawns = 900
	// minPliesApart keeps one tactic from being mined twice with small changes.
	minPliesApart = 6
)

// sparring is one game of the engine against itself.
type sparring struct {
	engine engine.Engine
	opts   Options
	name   gameName
	random *rand.Rand
	// carelessness is each side's chance of moving without looking at the reply.
	carelessness [2]float64
	// tried are the winning moves that were examined, as a tactic often stays on for long.
	tried     []chess.Move
	found     []puzzle.Puzzle
	lastFound int
}

// playGame returns the puzzles of one game. They depend only on the game's name, the
// options and the engine's version.
func playGame(ctx context.Context, e engine.Engine, name gameName, opts Options) ([]puzzle.Puzzle, error) {
	s := sparring{engine: e, opts: opts, name: name, random: rand.New(rand.NewPCG(uint64(name.seed), uint64(name.number)))}
	for side := range s.carelessness {
		s.carelessness[side] = 0.3 + 0.6*s.random.Float64()
	}
	line, err := s.open(ctx)
	for going := err == nil; going && line.Len() < maxPlies && !line.Outcome().Over() && line.Repetitions() < 3; {
		line, going, err = s.move(ctx, line)
	}
	return s.found, err
}

// open plays the first moves, each at random among those about as good as the best.
func (s *sparring) open(ctx context.Context) (chess.Line, error) {
	line := chess.NewLine(chess.Start())
	for line.Len() < bookPlies && !line.Outcome().Over() {
		analysis, err := s.engine.Search(ctx, engine.Request{Line: line, Limits: engine.Limits{Depth: 2}, Lines: 5, Fresh: line.Len() == 0})
		if err != nil {
			return line, err
		}
		if len(analysis.Lines) < min(2, len(line.Position().LegalMoves())) {
			return line, ErrOneLine
		}
		floor := analysis.Lines[0].Score.Centipawns(hopeless) - 50
		sound := slices.DeleteFunc(analysis.Lines, func(v engine.Variation) bool { return v.Score.Centipawns(hopeless) < floor })
		if line, err = line.Play(sound[s.random.IntN(len(sound))].Moves[0]); err != nil {
			return line, err
		}
	}
	return line, nil
}

// move plays one ply. A blunder is examined and then taken back, so that the game stays
// close and can give more puzzles.
func (s *sparring) move(ctx context.Context, line chess.Line) (next chess.Line, going bool, err error) {
	best, score, err := s.glance(ctx, line)
	if err != nil || reaches(score, hopeless) || reaches(score.Negate(), hopeless) {
		return line, false, err
	}
	position := line.Position()
	for _, move := range s.impulses(position, best) {
		tried, err := line.Play(move)
		if err != nil || tried.Outcome().Over() {
			return tried, false, err
		}
		reply, replyScore, err := s.glance(ctx, tried)
		if err != nil {
			return line, false, err
		}
		_, mates := replyScore.Mate()
		loss := replyScore.Centipawns(hopeless) + score.Centipawns(hopeless)
		if reaches(replyScore, clearlyWon) && (mates || !reaches(score.Negate(), winning)) {
			if err := s.punish(ctx, tried, reply); err != nil {
				return line, false, err
			}
		} else if loss < 60 && s.random.Float64() < s.carelessness[position.Turn()] {
			best = move
		}
	}
	next, err = line.Play(best)
	return next, err == nil, err
}

func (s *sparring) glance(ctx context.Context, line chess.Line) (chess.Move, engine.Score, error) {
	analysis, err := s.engine.Search(ctx, engine.Request{Line: line, Limits: engine.Limits{Nodes: glanceNodes}})
	if err != nil || len(analysis.Lines) == 0 {
		return analysis.Best, engine.Score{}, err
	}
	return analysis.Best, analysis.Lines[0].Score, nil
}

// impulses returns the moves that a careless player thinks of before the best one: those
// that look active, and above all those that overlook a mating attack.
func (s *sparring) impulses(p chess.Position, best chess.Move) []chess.Move {
	var natural, fatal chess.Move
	var naturalAppeal, fatalAppeal float64
	for _, move := range p.LegalMoves() {
		if move == best || exchange(p, move) < 0 {
			continue
		}
		liking := appeal(p, move) + 3*s.random.Float64()
		if natural == chess.NoMove || liking > naturalAppeal {
			natural, naturalAppeal = move, liking
		}
		if liking > fatalAppeal && matesByChecks(after(p, move), 3) {
			fatal, fatalAppeal = move, liking
		}
	}
	var moves []chess.Move
	if fatal != chess.NoMove && fatal != natural {
		moves = append(moves, fatal)
	}
	if natural != chess.NoMove && s.random.Float64() < s.carelessness[p.Turn()] {
		moves = append(moves, natural)
	}
	return moves
}

// appeal is how good a move looks to someone who calculates nothing.
func appeal(p chess.Position, m chess.Move) float64 {
	board, next := p.Board(), after(p, m)
	centrality := func(s chess.Square) int { return -kingSteps(s, chess.D4) - kingSteps(s, chess.E5) }
	liking := 1.5*float64(exchange(p, m)) + 0.3*float64(centrality(m.To())-centrality(m.From()))
	for s := range (next.Board().Side(p.Turn()) & officers(next.Board())).Squares() {
		liking -= 0.4 * float64(takings(next.Board(), s, next.Turn()))
	}
	switch {
	case m.IsCastling():
		liking += 2.5
	case board.At(m.From()).Role == chess.King && officers(board).Count() > endgameOfficers:
		liking -= 2
	case next.InCheck() || spoils(p, m) > 0:
		liking++
	}
	return liking
}

// matesByChecks reports whether the side to move mates within so many moves, all checks.
func matesByChecks(p chess.Position, moves int) bool {
	var buffer [96]chess.Move
	for _, move := range p.AppendLegalMoves(buffer[:0]) {
		next := after(p, move)
		if !next.InCheck() {
			continue
		}
		escapes := func(reply chess.Move) bool { return moves == 1 || !matesByChecks(after(next, reply), moves-1) }
		if !slices.ContainsFunc(next.LegalMoves(), escapes) {
			return true
		}
	}
	return false
}

// punish keeps the puzzle that follows a blunder, if there is a new one.
func (s *sparring) punish(ctx context.Context, line chess.Line, reply chess.Move) error {
	if line.Len() < s.lastFound+minPliesApart || slices.Contains(s.tried, reply) {
		return nil
	}
	p, found, err := examine(ctx, s.engine, line, s.opts, func(draft puzzle.Puzzle) bool {
		s.tried = append(s.tried, reply)
		return s.random.Float64() < share(draft)
	})
	if found {
		p.ID = s.name.puzzleID(line.Len())
		s.found, s.lastFound = append(s.found, p), line.Len()
	}
	return err
}

// share is the part that is kept of puzzles like this, so that the commonest and easiest
// do not crowd out the rest.
func share(p puzzle.Puzzle) float64 {
	switch {
	case len(p.Solution) > 1:
		return 1
	case isMate(after(p.Position(), p.Solution[0])):
		return 0.25
	}
	return 0.05
}

package puzzlefile

import (
	"regexp"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/internal/cause"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/internal/mate"
	"pawnpost/chess/puzzle/internal/material"
)

// clearGain is the material, in pawns, by which a line shows whose tactic it is.
const clearGain = 2

// mateEffort bounds the moves tried in looking for mates in one game's variations.
const mateEffort = 200_000

// advantages are the glyphs that say who stands clearly better, or wins.
var advantages = map[pgn.NAG]chess.Color{16: chess.White, 17: chess.Black, 18: chess.White, 19: chess.Black, 20: chess.White, 21: chess.Black}

var saysAsGood = regexp.MustCompile(`(?i)^\W*(is |this |which )*(also (wins|works|mates|good|correct|winning)|(wins|works|mates) (too|as well)|(just as|equally) (good|strong))\b`)

var saysError = regexp.MustCompile(`(?i)^\W*((this|that) (is|was) )?((an?|the) )?((bad|big|terrible|fatal|losing|decisive) )?(blunder|mistake)\s*([.!,;:]|$)`)

// ply is a move of a PGN game, with what the file says of it.
type ply struct {
	move          chess.Move
	before, after chess.Position
	pgn.Note
	// preface is the comment before the first move of a game or a variation.
	preface string
}

func (p ply) marked(glyphs ...pgn.NAG) bool {
	return slices.ContainsFunc(p.NAGs, func(n pgn.NAG) bool { return slices.Contains(glyphs, n) })
}

func (p ply) role() chess.Role { return p.before.Board().At(p.move.From()).Role }
func (p ply) praised() bool    { return p.marked(pgn.Good, pgn.Brilliant) }

func (p ply) faulted() bool {
	return p.marked(pgn.Mistake, pgn.Blunder, pgn.Dubious) || !p.praised() && saysError.MatchString(p.Comment)
}

// path is a line of plies. Its methods need at least one.
type path []ply

func pathOf(line chess.Line, notes pgn.Notes) path {
	plies := make(path, line.Len())
	for i, move := range slices.Backward(line.Moves()) {
		after := line.Position()
		line = line.Undo(1)
		plies[i] = ply{move: move, before: line.Position(), after: after, Note: notes.At(i + 1)}
	}
	if len(plies) > 0 {
		plies[0].preface = notes.At(0).Comment
	}
	return plies
}

func (p path) side() chess.Color { return p[0].before.Turn() }
func (p path) last() ply         { return p[len(p)-1] }

func (p path) mates() bool {
	return len(p)%2 == 1 && p.last().after.Outcome().Ending == chess.Checkmate
}

// winner returns the side that mates at the end, or that a glyph there puts ahead.
func (p path) winner() (_ chess.Color, known bool) {
	if side, won := p.last().after.Outcome().Result.Winner(); won {
		return side, true
	}
	for _, glyph := range p.last().NAGs {
		if side, found := advantages[glyph]; found {
			return side, true
		}
	}
	return chess.White, false
}

// gain returns the material that the side to move wins along the path.
func (p path) gain() int {
	return material.Lead(p.last().after, p.side()) - material.Lead(p[0].before, p.side())
}

// kept returns the gain that is left once the last move's piece has been taken, if that pays.
func (p path) kept() int {
	if len(p)%2 == 0 {
		return p.gain()
	}
	return p.gain() - material.Takings(p.last().after.Board(), p.last().move.To(), p.side().Other())
}

// wins reports whether the path shows its first side to come out on top.
func (p path) wins() bool {
	if winner, known := p.winner(); known {
		return winner == p.side()
	}
	return p.kept() >= clearGain
}

// fork returns how many plies two paths begin with alike.
func (p path) fork(other path) (plies int) {
	for plies < min(len(p), len(other)) && p[plies].move == other[plies].move {
		plies++
	}
	return plies
}

// correction returns the first of some variations that has a sound move in place of a ply, or nil.
func (p path) correction(i int, variations []path) path {
	for _, other := range variations {
		if len(other) > i && p.fork(other) == i && !other[i].faulted() {
			return other
		}
	}
	return nil
}

// solution returns the moves up to the last one of the side to move.
func (p path) solution() []chess.Move { return p[:len(p)-(len(p)+1)%2].moves() }

func (p path) moves() []chess.Move {
	moves := make([]chess.Move, len(p))
	for i := range moves {
		moves[i] = p[i].move
	}
	return moves
}

// puzzleIn works out who solves in a game, and which of its lines are solutions. The solver begins after setup plies.
func puzzleIn(g pgn.Game) (_ puzzle.Puzzle, setup int, _ error) {
	p, main := puzzle.Puzzle{Before: g.Line.Start()}, pathOf(g.Line, g.Notes)
	if len(main) == 0 {
		return p, 0, nil
	}
	for len(main) > 1 && setsPuzzle(main, g.Result, p.Setup == chess.NoMove) {
		p.Before, p.Setup, main = main[0].before, main[0].move, main[1:]
		setup++
	}
	if p.Setup == chess.NoMove && unclear(main, g.Result) {
		return p, 0, cause.New("file.unclear-solver", "it is unclear which side solves; mark the first move with ! if it is the answer, or with ?? if it is the opponent's mistake")
	}
	variations := branches(main)
	// A move that is marked as an error is never asked for, unless it leads to mate.
	for i := 0; i < len(main) && !main.mates(); i += 2 {
		if !main[i].faulted() {
			continue
		}
		switch better := main.correction(i, variations); {
		case better != nil:
			main = better
		case i == 0:
			return p, 0, cause.New("file.first-move-mistaken", "the solver's first move is marked as a mistake")
		default:
			main = main[:i-1]
		}
	}
	p.Solution = main.solution()
	search := &mate.Search{Left: mateEffort}
	for _, other := range variations {
		if len(p.Variations) < puzzle.MaxVariations && len(other) <= puzzle.MaxPlies && asGood(other, main, search) {
			p.Variations = append(p.Variations, other.solution())
		}
	}
	return p, setup, nil
}

// branches returns each line that parts from one at a move of its first side's, whole from its start.
// Other defences are left out, since the solver only ever meets the first.
func branches(line path) []path { return branchesFrom(line, 0, 2) }

// branchesFrom looks at every ply from a start on, or with a stride of 2 at every other.
func branchesFrom(line path, start, stride int) (found []path) {
	for i := start; i < min(len(line), puzzle.MaxPlies); i += stride {
		for _, v := range line[i].Variations {
			if v.Line.Len() > 0 && !slices.Contains(v.Line.Moves(), chess.NoMove) {
				other := slices.Concat(line[:i], pathOf(v.Line, v.Notes))
				found = append(append(found, other), branchesFrom(other, i, stride)...)
			}
		}
	}
	return found
}

// forcesMate reports whether each move of the first side's, from a ply on, mates by force within so many plies of the start.
func (p path) forcesMate(from, plies int, search *mate.Search) bool {
	for i := from; i < len(p); i += 2 {
		if i >= plies || !search.Doomed(p[i].after, (plies-i)/2) {
			return false
		}
	}
	return true
}

// asGood reports whether the file, or a search for mate, shows a variation to be a solution too.
// Most are tries that fail, so one that shows nothing is none.
func asGood(other, main path, search *mate.Search) bool {
	fork := other.fork(main)
	if fork%2 == 1 || fork == len(other) || slices.ContainsFunc(other[fork:], ply.faulted) {
		return false
	}
	winner, known := other.winner()
	switch {
	case known && winner != other.side():
		return false
	case other[fork].praised() && !slices.ContainsFunc(other[fork+1:min(fork+2, len(other))], ply.praised),
		saysAsGood.MatchString(other[fork].preface), saysAsGood.MatchString(other[fork].Comment), saysAsGood.MatchString(other.last().Comment):
		return true
	case main.mates():
		return other.mates() && len(other) <= len(main) || other.forcesMate(fork, len(main), search)
	default:
		return known || other.kept() >= max(main.kept(), clearGain)
	}
}

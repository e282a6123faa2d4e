package puzzlefile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/puzzle/internal/material"
)

// A PGN puzzle may begin with the opponent's move. This file decides which side solves.

var (
	saysSolver = regexp.MustCompile(`(?i)\b(white|black) to ((play|move)(,? and (win|draw|mate)|\s*([.!]|$))|win\b|mate\b)`)
	saysDraw   = regexp.MustCompile(`(?i)\b(draw[sn]?|stalemate|fortress|perpetual)\b`)
)

// claimsDraw reports whether a comment, or the glyph "=", says that the line holds a draw.
func (p ply) claimsDraw() bool {
	const level pgn.NAG = 10
	return p.marked(level, level+1) || saysDraw.MatchString(p.preface+" "+p.Comment)
}

// bleeds reports whether the side to move, which is to move at the end too, is clearly down after
// the other's best exchange, whatever it plays.
func (p path) bleeds() bool {
	end, start := p.last().after, material.Lead(p[0].before, p.side())
	return !slices.ContainsFunc(end.LegalMoves(), func(m chess.Move) bool {
		next, _ := end.Play(m)
		return next.InCheck() || material.Lead(next, p.side())-material.Threat(next) > start-clearGain
	})
}

// idles reports whether the side to move shows nothing for a sacrifice: its first move takes nothing,
// and it has no check, no praised move, no pawn's move past the middle and no claim of a draw.
func (p path) idles() bool {
	for i := 0; i < len(p); i += 2 {
		runs := p[i].role() == chess.Pawn && (p[i].move.To().Rank() >= 4) == (p.side() == chess.White)
		if runs || p[i].after.InCheck() || p[i].praised() {
			return false
		}
	}
	return p[:1].gain() == 0 && !slices.ContainsFunc(p, ply.claimsDraw)
}

// namedSolver returns the side that a comment at the first move calls on, as in "White to play and win".
func (p path) namedSolver() (_ chess.Color, named bool) {
	said := saysSolver.FindStringSubmatch(cmp.Or(saysSolver.FindString(p[0].Comment), p[0].preface))
	if said != nil && strings.EqualFold(said[1], "black") {
		return chess.Black, true
	}
	return chess.White, said != nil
}

// missesWin reports whether the correction of the first move wins.
func (p path) missesWin() bool {
	better := p.correction(0, branches(p))
	return better != nil && better.wins()
}

// setsPuzzle reports whether a line begins with a move that the solver is to punish. After
// the game's first move, only a mark can say so.
func setsPuzzle(line path, result chess.Result, first bool) bool {
	switch {
	case line[0].faulted() && line.mates():
		return line[1].faulted()
	case line[0].faulted():
		return line[1:].wins() || line[1].praised() || first && !line.missesWin()
	case !first || line.mates():
		return false
	case line[1:].mates():
		return true
	case line[0].praised():
		return false
	}
	otherMovesLast, losesMaterial := len(line)%2 == 0, line.gain() <= -clearGain
	winner, known := line.winner()
	if !known {
		winner, known = result.Winner()
	}
	solver, named := line.namedSolver()
	switch {
	case named && solver != line.side():
		return !known || winner == solver
	case known:
		return winner != line.side() && (otherMovesLast || losesMaterial)
	}
	// A line that opens with a check or a capture, and gives material, is more likely a sacrifice.
	quiet := !line[0].after.InCheck() && line[:1].gain() == 0
	outcome := cmp.Or(line.last().after.Outcome().Result, result)
	switch {
	case outcome == chess.Draw:
		return false
	case line[1].praised():
		return otherMovesLast || losesMaterial && quiet && !slices.ContainsFunc(line[2:], ply.praised)
	case otherMovesLast && losesMaterial:
		return quiet || len(line) > 2 && line[1].after.InCheck()
	default:
		// What was safe until a check won it was not offered.
		caught := !named && line.idles() && line[1].after.InCheck() && material.Threat(line[0].after) < clearGain
		return caught && (losesMaterial || otherMovesLast && line.bleeds())
	}
}

// unclear reports whether a line that setsPuzzle leaves to its first side may as well begin with a blunder.
func unclear(line path, result chess.Result) bool {
	if _, known := line.winner(); known || line[0].praised() || line[0].faulted() || result != chess.Undecided || line.last().after.Outcome().Result == chess.Draw {
		return false
	}
	if solver, named := line.namedSolver(); named {
		return solver != line.side()
	}
	givesUp := line.last().role() == chess.King || line.last().role() == chess.Pawn
	return len(line)%2 == 1 && givesUp && line.gain() <= -clearGain && line.idles()
}

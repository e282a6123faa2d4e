package miner

import (
	"fmt"
	"slices"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

const (
	// openingMoves is the longest that an opening lasts.
	openingMoves = 14
	// endgameOfficers is the most pieces, apart from kings and pawns, in an endgame.
	endgameOfficers = 6
)

// Classify adds the themes that show in a puzzle's moves, by their Lichess names, and an
// estimated rating if it has none. It needs no engine. A puzzle whose moves are missing
// or illegal comes back unchanged.
func Classify(p puzzle.Puzzle) puzzle.Puzzle {
	s, ok := replay(p)
	if !ok {
		return p
	}
	detected := s.themes()
	if p.Rating == 0 {
		p.Rating, p.Estimated = estimate(s, detected), true
	}
	p.Themes = slices.Concat(p.Themes, detected)
	slices.Sort(p.Themes)
	p.Themes = slices.Compact(p.Themes)
	return p
}

// ply is a move with the positions around it. The zero value is no move.
type ply struct {
	chess.Move
	before, after chess.Position
}

func (p ply) role() chess.Role { return p.before.Board().At(p.From()).Role }

func (p ply) taken() chess.Role {
	if p.Move == chess.NoMove {
		return chess.NoRole
	}
	return p.before.Captured(p.Move)
}

// turn is a move of the solver's, after the opponent's that prompts it.
type turn struct {
	ply
	prompt ply
}

// solution is a puzzle played out. It has at least one turn.
type solution []turn

func replay(p puzzle.Puzzle) (solution, bool) {
	if p.Before == (chess.Position{}) || len(p.Solution)%2 == 0 {
		return nil, false
	}
	line, err := p.Line()
	if err != nil {
		return nil, false
	}
	var s solution
	var prompt ply
	for position, move := range line.Steps() {
		if played := (ply{move, position, after(position, move)}); position.Turn() == p.Solver() {
			s = append(s, turn{played, prompt})
		} else {
			prompt = played
		}
	}
	return s, true
}

func (s solution) solver() chess.Color { return s[0].before.Turn() }
func (s solution) last() turn          { return s[len(s)-1] }
func (s solution) mates() bool         { return isMate(s.last().after) }

func (s solution) has(test func(turn) bool) bool { return slices.ContainsFunc(s, test) }

func (s solution) themes() []puzzle.Theme {
	lengths := []puzzle.Theme{"oneMove", "short", "long", "veryLong"}
	themes := append(phases(s[0].before), lengths[min(len(s), len(lengths))-1])
	if s.mates() {
		themes = append(themes, "mate", puzzle.Theme(fmt.Sprint("mateIn", min(len(s), 5))))
	}
	for _, motif := range motifs {
		if motif.shows(s) {
			themes = append(themes, motif.theme)
		}
	}
	return themes
}

func phases(p chess.Position) []puzzle.Theme {
	board := p.Board()
	pieces := officers(board)
	switch {
	case pieces.Count() > 10 && p.MoveNumber() <= openingMoves && atHome(board, chess.White) >= 4 && atHome(board, chess.Black) >= 4:
		return []puzzle.Theme{"opening"}
	case pieces.Count() > endgameOfficers:
		return []puzzle.Theme{"middlegame"}
	}
	queens, rooks := both(board, chess.Queen), both(board, chess.Rook)
	switch pieces {
	case 0:
		return []puzzle.Theme{"endgame", "pawnEndgame"}
	case both(board, chess.Knight):
		return []puzzle.Theme{"endgame", "knightEndgame"}
	case both(board, chess.Bishop):
		return []puzzle.Theme{"endgame", "bishopEndgame"}
	case rooks:
		return []puzzle.Theme{"endgame", "rookEndgame"}
	case queens:
		return []puzzle.Theme{"endgame", "queenEndgame"}
	}
	return []puzzle.Theme{"endgame"}
}

func atHome(b chess.Board, side chess.Color) int {
	return (b.Side(side) & side.HomeRank().Bitboard()).Count()
}

package typed

import (
	"slices"

	"pawnpost/chess"
)

// pieceName is one way to write a role.
type pieceName struct {
	text   string
	role   chess.Role
	letter bool // an initial, whose case matters, and not a word or a picture
}

// sharedNames are read in every notation. "Кp" and "Kp" are Кр after folding.
var sharedNames = []pieceName{
	{"king", chess.King, false}, {"queen", chess.Queen, false}, {"pawn", chess.Pawn, false},
	{"rook", chess.Rook, false}, {"tower", chess.Rook, false}, {"castle", chess.Rook, false},
	{"bishop", chess.Bishop, false}, {"elephant", chess.Bishop, false},
	{"knight", chess.Knight, false}, {"night", chess.Knight, false},
	{"horse", chess.Knight, false}, {"horsey", chess.Knight, false},

	{"♔", chess.King, false}, {"♕", chess.Queen, false}, {"♖", chess.Rook, false},
	{"♗", chess.Bishop, false}, {"♘", chess.Knight, false}, {"♙", chess.Pawn, false},
	{"♚", chess.King, false}, {"♛", chess.Queen, false}, {"♜", chess.Rook, false},
	{"♝", chess.Bishop, false}, {"♞", chess.Knight, false}, {"♟", chess.Pawn, false},

	{"Кp", chess.King, true}, {"Kp", chess.King, true}, {"Ф", chess.Queen, true}, {"Л", chess.Rook, true},
	{"С", chess.Bishop, true}, {"К", chess.Knight, true}, {"П", chess.Pawn, true},
}

// names returns every piece name that a member with this notation may type.
func (n Notation) names() []pieceName {
	a := n.alphabet()
	names := []pieceName{
		{a.king, chess.King, true}, {a.queen, chess.Queen, true}, {a.rook, chess.Rook, true},
		{a.bishop, chess.Bishop, true}, {a.knight, chess.Knight, true},
	}
	if n == Figurine {
		names = nil
	}
	if n == Russian {
		names = append(names, pieceName{"C", chess.Bishop, true})
	}
	for role := chess.Pawn; role <= chess.King; role++ {
		if !slices.ContainsFunc(names, func(own pieceName) bool { return own.text == role.Letter() }) {
			names = append(names, pieceName{role.Letter(), role, true})
		}
	}
	return append(names, sharedNames...)
}

// allNames returns the piece names of all notations together, and the old English knight.
func allNames() []pieceName {
	all := []pieceName{{"Kt", chess.Knight, true}}
	for _, n := range Notations() {
		for _, name := range n.names() {
			if !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}

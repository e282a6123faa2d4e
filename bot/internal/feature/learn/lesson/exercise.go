package lesson

import (
	"slices"
	"strings"

	"pawnpost/chess"
)

// Exercise asks for one move by White.
type Exercise struct {
	// FEN and Played lead to the position, as in a Figure.
	FEN, Played string
	Task, Hint  string
	// Solutions lists every right move, in SAN.
	Solutions string
	Praise    string
	// Slips explains the tempting wrong moves, by their SAN, and Miss any other.
	Slips map[string]string
	Miss  string
}

// Line returns the position to solve, with the move that led to it.
func (e Exercise) Line() (chess.Line, error) { return Figure{FEN: e.FEN, Played: e.Played}.line() }

// Judge says whether a legal move in the exercise's position solves it, and why.
func (e Exercise) Judge(p chess.Position, m chess.Move) (solved bool, comment string) {
	san := p.SAN(m)
	after, _ := p.Play(m)
	switch {
	case slices.Contains(strings.Fields(e.Solutions), san):
		return true, e.Praise
	case e.Slips[san] != "":
		return false, e.Slips[san]
	case after.Outcome().Ending == chess.Stalemate:
		return false, "That's stalemate: Black isn't in check and has no legal move, so the game is a draw."
	default:
		return false, e.Miss
	}
}

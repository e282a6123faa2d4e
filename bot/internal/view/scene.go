package view

import (
	"fmt"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

// Scene is a game at one moment, as one member is to see it.
type Scene struct {
	storage.Game
	Now game.Now
	// Settings are those of whoever the message is for.
	Settings storage.Settings
	// Pieces is the operator's set, if there is one.
	Pieces *render.PieceSet
	// ReadsMessages is false if the bot cannot see bare moves.
	ReadsMessages bool
	// MixedLetters is set for a message to two players whose piece letters differ.
	MixedLetters bool
}

// SameLetters reports whether two notations write every piece alike.
func SameLetters(a, b typed.Notation) bool {
	const pieces = "`K Q R B N`"
	return inNotation(a, pieces) == inNotation(b, pieces)
}

func (s Scene) mover() game.Player  { return s.Players[s.ToMove()] }
func (s Scene) waiter() game.Player { return s.Players[s.ToMove().Other()] }

func (s Scene) san(m chess.Move) string { return s.Settings.Notation.SAN(s.Position(), m) }

// numbered writes moves from a position, as in "12... Nf6 13. e5".
func (s Scene) numbered(position chess.Position, moves []chess.Move) string {
	notation := s.Settings.Notation
	if s.MixedLetters {
		notation = typed.Figurine
	}
	var words []string
	for i, m := range moves {
		if position.Turn() == chess.White {
			words = append(words, fmt.Sprintf("%d.", position.MoveNumber()))
		} else if i == 0 {
			words = append(words, fmt.Sprintf("%d...", position.MoveNumber()))
		}
		words = append(words, notation.SAN(position, m))
		position, _ = position.Play(m)
	}
	return strings.Join(words, " ")
}

// lastMoves writes the game's last plies.
func (s Scene) lastMoves(plies int) string {
	before := s.Line.Undo(plies)
	return s.numbered(before.Position(), s.Line.Moves()[before.Len():])
}

func (s Scene) looks() Looks { return Looks{Settings: s.Settings, Pieces: s.Pieces} }

func (s Scene) diagram(bottom chess.Color) render.Diagram {
	diagram := render.Of(s.Position(), s.Line.LastMove())
	diagram.Bottom = bottom
	return diagram
}

func versus(g game.Game) string {
	return plainName(g.Players[chess.White]) + " vs " + plainName(g.Players[chess.Black])
}

// ThreadName names a game's thread, White first.
func ThreadName(g game.Game) string { return versus(g) }

package view

import (
	"fmt"
	"slices"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
)

// MayMove reports whether touch-move leaves the piece on a square free to move.
func (s Scene) MayMove(from chess.Square) bool { return s.Touched == 0 || s.Touched.Has(from) }

// MoveMenu lets the player pick a piece, and then its square. from is NoSquare until
// they have picked one.
func MoveMenu(s Scene, from chess.Square) discord.Message {
	p := s.Position()
	moves := slices.DeleteFunc(orderedMoves(p), func(m chess.Move) bool { return !s.MayMove(m.From()) })
	m := discord.Message{Rows: s.looks().moveMenus(p, moves, from, onTurn(PickPiece, s.Game.Game, ""), func(row int) Control {
		return onTurn(PickTarget, s.Game.Game, fmt.Sprint(row))
	})}
	switch piece := (typed.Placed{Piece: p.Board().At(from), Square: from}); {
	case len(m.Rows) == 1 && s.Terms.Strict:
		m.Text = "Pick a piece, but think first: this game is touch-move, so you'll have to move it."
	case len(m.Rows) == 1:
		m.Text = "Pick a piece."
	case s.Terms.Strict:
		m.Text = fmt.Sprintf("You have touched the %s, so it has to move. Where should it go?", piece)
	default:
		m.Text = fmt.Sprintf("Where should the %s go?", piece)
	}
	return m
}

// orderedMoves returns the legal moves by piece and square.
func orderedMoves(p chess.Position) []chess.Move { return typed.Complete(p, "", typed.Options{}) }

func movesFrom(p chess.Position, from chess.Square) []chess.Move {
	return slices.DeleteFunc(orderedMoves(p), func(m chess.Move) bool { return m.From() != from })
}

func pieceChoices(p chess.Position, moves []chess.Move, picked chess.Square) (choices []discord.Choice) {
	var listed chess.Bitboard
	for _, m := range moves {
		if piece := p.Board().At(m.From()); !listed.Has(m.From()) {
			listed |= m.From().Bitboard()
			choices = append(choices, discord.Choice{
				Label: fmt.Sprintf("%c %s on %s", piece.Figurine(), capitalised(piece.Role.String()), m.From()),
				Value: m.From().String(), Selected: m.From() == picked,
			})
		}
	}
	return choices
}

// moveMenus returns a menu of the pieces that make the moves, and then menus of the
// squares for the piece on from.
func (l Looks) moveMenus(p chess.Position, moves []chess.Move, from chess.Square, pickPiece Control, pickTarget func(row int) Control) []discord.Row {
	menus := []discord.Row{menu(pickPiece, "Piece", pieceChoices(p, moves, from))}
	var targets []discord.Choice
	for _, m := range moves {
		if m.From() == from {
			targets = append(targets, discord.Choice{Label: l.Notation.SAN(p, m), Value: m.String(), Detail: typed.Describe(p, m)})
		}
	}
	// A queen can have 27 moves, which is more than a menu holds.
	size := max(len(targets), 1)
	if size > discord.MaxChoices {
		size = (size + 1) / 2
	}
	for part := range slices.Chunk(targets, size) {
		placeholder := "Square"
		if size < len(targets) {
			placeholder = part[0].Label + " to " + part[len(part)-1].Label
		}
		menus = append(menus, menu(pickTarget(len(menus)), placeholder, part))
	}
	return menus
}

package chat

import (
	"fmt"
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/storage"
)

// MayMove reports whether touch-move leaves the piece on a square free to move.
func (s Scene) MayMove(from chess.Square) bool { return s.Touched == 0 || s.Touched.Has(from) }

// OrderedMoves returns the legal moves by piece and square.
func OrderedMoves(p chess.Position) []chess.Move { return typed.Complete(p, "", typed.Options{}) }

// MovesFrom returns the legal moves of the piece on a square.
func MovesFrom(p chess.Position, from chess.Square) []chess.Move {
	return slices.DeleteFunc(OrderedMoves(p), func(m chess.Move) bool { return m.From() != from })
}

// PieceChoices offers the pieces that make some moves.
func (v Voice) PieceChoices(p chess.Position, moves []chess.Move, picked chess.Square) (choices []discord.Choice) {
	var listed chess.Bitboard
	for _, m := range moves {
		if piece := p.Board().At(m.From()); !listed.Has(m.From()) {
			listed |= m.From().Bitboard()
			choices = append(choices, discord.Choice{
				Label: string(piece.Figurine()) + " " + v.Capitalised(v.T("menu.piece-on", "Piece", words.Role(v.Printer, piece.Role), "Square", m.From().String())),
				Value: m.From().String(), Selected: m.From() == picked,
			})
		}
	}
	return choices
}

// MoveMenus returns a menu of the pieces that make the moves, and then menus of the
// squares for the piece on from.
func (l Looks) MoveMenus(p chess.Position, moves []chess.Move, from chess.Square, pickPiece Control, pickTarget func(row int) Control) []discord.Row {
	menus := []discord.Row{Menu(pickPiece, l.T("menu.piece"), l.PieceChoices(p, moves, from))}
	var targets []discord.Choice
	for _, m := range moves {
		if m.From() == from {
			targets = append(targets, discord.Choice{Label: l.Notation.SAN(p, m), Value: m.String(), Detail: l.Describe(p, m)})
		}
	}
	// A queen can have 27 moves, which is more than a menu holds.
	size := max(len(targets), 1)
	if size > discord.MaxChoices {
		size = (size + 1) / 2
	}
	for part := range slices.Chunk(targets, size) {
		placeholder := l.T("menu.square")
		if size < len(targets) {
			placeholder = l.T("menu.range", "First", part[0].Label, "Last", part[len(part)-1].Label)
		}
		menus = append(menus, Menu(pickTarget(len(menus)), placeholder, part))
	}
	return menus
}

// ReadCommanded takes coordinates, which autocomplete sends, as they are.
func ReadCommanded(p chess.Position, text string, notation typed.Notation) typed.Reading {
	if m, err := p.ParseUCI(text); err == nil {
		return typed.Reading{Verdict: typed.Play, Move: m}
	}
	return typed.Read(p, text, typed.Options{Explicit: true, Notation: notation})
}

// maxAskButtons leaves room for Why? and Cancel in five rows.
const maxAskButtons = 23

// MoveLabel writes a move in notation and in words.
func (l Looks) MoveLabel(p chess.Position, m chess.Move) string {
	return fmt.Sprintf("%s (%s)", l.Notation.SAN(p, m), l.Describe(p, m))
}

// MoveButtons offers the moves that a text may have meant.
func (l Looks) MoveButtons(p chess.Position, moves []chess.Move, control func(chess.Move) Control) (buttons []discord.Button) {
	for _, m := range moves[:min(len(moves), maxAskButtons)] {
		buttons = append(buttons, Button(l.MoveLabel(p, m), discord.Primary, control(m)))
	}
	return buttons
}

// MoveChoices offers the legal moves that fit what has been typed, for autocomplete.
// With several games waiting, each choice is a PlayMove control that names its game.
func (l Looks) MoveChoices(waiting []storage.Game, partial string) (choices []discord.Choice) {
	for _, g := range waiting {
		s := Scene{Game: g, Looks: l}
		for _, m := range typed.Complete(g.Position(), partial, typed.Options{Explicit: true, Notation: l.Notation}) {
			if !s.MayMove(m.From()) {
				continue
			}
			choice := discord.Choice{Label: l.MoveLabel(g.Position(), m), Value: m.String()}
			if len(waiting) > 1 {
				choice = s.GameMove(m)
				choice.Label += " (" + choice.Detail + ")"
			}
			if choices = append(choices, choice); len(choices) == discord.MaxChoices {
				return choices
			}
		}
	}
	return choices
}

// WithoutLabel returns the move in the label of a suggestion, which Discord sends in
// place of its value once it has been edited.
func (v Voice) WithoutLabel(text string) (move string, namesGame bool) {
	if move, gloss, found := strings.Cut(text, " ("); found && len(gloss) > len("queen)") {
		text = move
	}
	move, _, namesGame = strings.Cut(text, v.T("menu.move-against", "Move", "", "Opponent", ""))
	return move, namesGame
}

// GameMove offers a move together with its game.
func (s Scene) GameMove(m chess.Move) discord.Choice {
	return discord.Choice{
		Label:  s.T("menu.move-against", "Move", s.SAN(m), "Opponent", s.PlainName(s.Waiter())),
		Detail: s.summary(),
		Value:  string(OnTurn(PlayMove, s.Game.Game, m.String()).ID()),
	}
}

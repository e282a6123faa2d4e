package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxAskButtons leaves room for Cancel in five rows.
const maxAskButtons = 24

// Reading answers text that was not played, with a question or the reason.
func Reading(s Scene, r typed.Reading) discord.Message {
	if r.Verdict == typed.Play {
		return AskToConfirm(s, r.Move)
	}
	if r.Verdict != typed.Ask {
		return say("%s", r.Reason)
	}
	var buttons []discord.Button
	for _, m := range r.Choices[:min(len(r.Choices), maxAskButtons)] {
		buttons = append(buttons, button(s.moveLabel(m), discord.Primary, onTurn(PlayMove, s.Game.Game, m.String())))
	}
	return discord.Message{
		Text: joined(" ", r.Reason.String(), r.Question.String()),
		Rows: rows(append(buttons, dismiss("Cancel", s.mover().ID))...),
	}
}

func (s Scene) moveLabel(m chess.Move) string {
	return fmt.Sprintf("%s (%s)", s.san(m), typed.Describe(s.Position(), m))
}

// AskToConfirm answers a typed move of a member who confirms their moves. The text was
// public already; the picture stays private.
func AskToConfirm(s Scene, m chess.Move) discord.Message {
	asked := say("Play **%s**?", s.san(m))
	asked.Rows = rows(
		button("Play", discord.Success, onTurn(ConfirmMove, s.Game.Game, m.String())),
		button("Preview", discord.Plain, onTurn(PreviewMove, s.Game.Game, m.String())),
		dismiss("Cancel", s.mover().ID))
	return asked
}

// Preview shows the position after a move that is not played yet.
func Preview(s Scene, m chess.Move) (discord.Message, error) {
	after, err := s.Position().Play(m)
	if err != nil {
		return discord.Message{}, err
	}
	diagram := render.Of(after, m)
	diagram.Bottom = s.ToMove()
	preview := say("This is the board after **%s**. It isn't played yet.", s.san(m))
	preview.Rows = rows(button("Play", discord.Success, onTurn(ConfirmMove, s.Game.Game, m.String())), dismiss("Cancel", s.mover().ID))
	return withPicture(preview, diagram)
}

// Played confirms a move, and points to its game from any other channel.
func Played(g storage.Game, san string, here ids.Channel) discord.Message {
	if here == g.Home.Channel {
		return say("Played **%s**.", san)
	}
	return say("Played **%s** in %s.", san, link(Escape(versus(g.Game)), g))
}

// MoveMenu lets the player pick a piece, and then its square. from is NoSquare until
// they have picked one.
func MoveMenu(s Scene, from chess.Square) discord.Message {
	position := s.Position()
	var pieces, targets []discord.Choice
	var listed chess.Bitboard
	for _, m := range typed.Complete(position, "", typed.Options{}) {
		if !listed.Has(m.From()) {
			listed |= m.From().Bitboard()
			piece := position.Board().At(m.From())
			pieces = append(pieces, discord.Choice{
				Label: fmt.Sprintf("%c %s on %s", piece.Figurine(), capitalised(piece.Role.String()), m.From()),
				Value: m.From().String(), Selected: m.From() == from,
			})
		}
		if m.From() == from {
			targets = append(targets, discord.Choice{Label: s.san(m), Value: m.String(), Detail: typed.Describe(position, m)})
		}
	}
	m := say("Pick a piece.")
	m.Rows = []discord.Row{menu(onTurn(PickPiece, s.Game.Game, ""), "Piece", pieces)}
	if len(targets) == 0 {
		return m
	}
	m.Text = fmt.Sprintf("Where should the %s on %s go?", position.Board().At(from).Role, from)
	// A queen can have 27 moves, which is more than a menu holds.
	size := len(targets)
	if size > discord.MaxChoices {
		size = (size + 1) / 2
	}
	for part := range slices.Chunk(targets, size) {
		placeholder := "Square"
		if size < len(targets) {
			placeholder = part[0].Label + " to " + part[len(part)-1].Label
		}
		m.Rows = append(m.Rows, menu(onTurn(PickTarget, s.Game.Game, strconv.Itoa(len(m.Rows))), placeholder, part))
	}
	return m
}

// MoveChoices offers the legal moves that fit what has been typed, for autocomplete.
// With several games waiting, each choice is a PlayMove control that names its game.
func MoveChoices(waiting []storage.Game, partial string, settings storage.Settings) (choices []discord.Choice) {
	for _, g := range waiting {
		s := Scene{Game: g, Settings: settings}
		for _, m := range typed.Complete(g.Position(), partial, typed.Options{Explicit: true, Notation: settings.Notation}) {
			choice := discord.Choice{Label: s.moveLabel(m), Value: m.String()}
			if len(waiting) > 1 {
				choice = s.gameMove(m)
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
func WithoutLabel(text string) (move string, namesGame bool) {
	if move, words, found := strings.Cut(text, " ("); found && len(words) > len("queen)") {
		text = move
	}
	move, _, namesGame = strings.Cut(text, " against ")
	return move, namesGame
}

func (s Scene) gameMove(m chess.Move) discord.Choice {
	return discord.Choice{
		Label:  fmt.Sprintf("%s against %s", s.san(m), plainName(s.waiter())),
		Detail: s.summary(),
		Value:  string(onTurn(PlayMove, s.Game.Game, m.String()).ID()),
	}
}

// WhichGame asks which of the waiting games a move was meant for.
func WhichGame(waiting []storage.Game, text string, settings storage.Settings) discord.Message {
	const mostReasons = 5
	var choices []discord.Choice
	var reasons []string
	for _, g := range waiting {
		s := Scene{Game: g, Settings: settings}
		reading := typed.Read(g.Position(), text, typed.Options{Explicit: true, Notation: settings.Notation})
		switch {
		case reading.Reason.Kind == typed.Unreadable:
			return say("%s", reading.Reason)
		case reading.Verdict == typed.Play:
			reading.Choices = []chess.Move{reading.Move}
		case reading.Verdict == typed.Refuse && len(reasons) < mostReasons:
			reasons = append(reasons, fmt.Sprintf("• Against %s: %s", name(s.waiter()), reading.Reason))
		}
		for _, m := range reading.Choices {
			choices = append(choices, s.gameMove(m))
		}
	}
	if len(choices) == 0 {
		return say("That isn't a legal move in any game that waits for you.\n%s", lines(reasons...))
	}
	m := say("Which game is this move for?")
	if len(choices) > discord.MaxChoices {
		choices = choices[:discord.MaxChoices]
		m.Text += " These are the most urgent; /games has them all."
	}
	m.Rows = []discord.Row{menu(Control{Verb: PickGame}, "Game", choices)}
	return m
}

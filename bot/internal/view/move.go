package view

import (
	"fmt"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxAskButtons leaves room for Why? and Cancel in five rows.
const maxAskButtons = 23

// Reading answers text that was not played, with a question or the reason.
func Reading(s Scene, r typed.Reading) discord.Message {
	if r.Verdict == typed.Play {
		return AskToConfirm(s, r.Move)
	}
	if r.Verdict != typed.Ask {
		return discord.Message{Text: r.Reason.String(), Rows: rows(s.why("Why?", r.Reason, nil)...)}
	}
	buttons := s.looks().moveButtons(s.Position(), r.Choices, func(m chess.Move) Control { return onTurn(PlayMove, s.Game.Game, m.String()) })
	buttons = append(buttons, s.why("Why?", r.Reason, nil)...)
	return discord.Message{
		Text: joined(" ", r.Reason.String(), r.Question.String()),
		Rows: rows(append(buttons, dismiss("Cancel", s.mover().ID))...),
	}
}

func (l Looks) moveLabel(p chess.Position, m chess.Move) string {
	return fmt.Sprintf("%s (%s)", l.Notation.SAN(p, m), typed.Describe(p, m))
}

func (l Looks) moveButtons(p chess.Position, moves []chess.Move, control func(chess.Move) Control) (buttons []discord.Button) {
	for _, m := range moves[:min(len(moves), maxAskButtons)] {
		buttons = append(buttons, button(l.moveLabel(p, m), discord.Primary, control(m)))
	}
	return buttons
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
	return s.looks().Picture(preview, diagram)
}

// Played confirms a move, and points to its game from any other channel.
func Played(g storage.Game, san string, here ids.Channel) discord.Message {
	if here == g.Home.Channel {
		return say("Played **%s**.", san)
	}
	return say("Played **%s** in %s.", san, gameLink(g))
}

// PlayedPrivately is Played for the player alone. The public board turns to their
// opponent, so one who keeps their own side at the bottom gets that view here.
func PlayedPrivately(before Scene, m chess.Move, after storage.Game, here ids.Channel) (discord.Message, error) {
	played := Played(before.Game, before.san(m), here)
	if !before.Settings.OwnSide {
		return played, nil
	}
	return before.looks().Picture(played, Scene{Game: after}.diagram(before.ToMove()))
}

// MoveChoices offers the legal moves that fit what has been typed, for autocomplete.
// With several games waiting, each choice is a PlayMove control that names its game.
func MoveChoices(waiting []storage.Game, partial string, settings storage.Settings) (choices []discord.Choice) {
	for _, g := range waiting {
		s := Scene{Game: g, Settings: settings}
		for _, m := range typed.Complete(g.Position(), partial, typed.Options{Explicit: true, Notation: settings.Notation}) {
			if !s.MayMove(m.From()) {
				continue
			}
			choice := discord.Choice{Label: s.looks().moveLabel(g.Position(), m), Value: m.String()}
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
	var whys []discord.Button
	for _, g := range waiting {
		s := Scene{Game: g, Settings: settings}
		reading := typed.Read(g.Position(), text, typed.Options{Explicit: true, Notation: settings.Notation})
		switch {
		case reading.Reason.Kind == typed.Unreadable:
			return Reading(s, reading)
		case reading.Verdict == typed.Play:
			reading.Choices = []chess.Move{reading.Move}
		case reading.Verdict == typed.Refuse && len(reasons) < mostReasons:
			reasons = append(reasons, fmt.Sprintf("• Against %s: %s", name(s.waiter()), reading.Reason))
			whys = append(whys, s.why("Why? ("+plainName(s.waiter())+")", reading.Reason, nil)...)
		}
		for _, m := range reading.Choices {
			choices = append(choices, s.gameMove(m))
		}
	}
	if len(choices) == 0 {
		return discord.Message{Text: lines("That isn't a legal move in any game that waits for you.", lines(reasons...)), Rows: rows(whys...)}
	}
	m := say("Which game is this move for?")
	if len(choices) > discord.MaxChoices {
		choices = choices[:discord.MaxChoices]
		m.Text += " These are the most urgent; /games has them all."
	}
	m.Rows = []discord.Row{menu(Control{Verb: PickGame}, "Game", choices)}
	return m
}

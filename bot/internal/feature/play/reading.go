package play

import (
	"context"
	"errors"
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// ReadingAnswer answers text that was not played, with a question or the reason.
func ReadingAnswer(s chat.Scene, r typed.Reading) discord.Message {
	if r.Verdict == typed.Play {
		return AskToConfirm(s, r.Move)
	}
	if r.Verdict != typed.Ask {
		return discord.Message{Text: r.Reason.String(), Rows: chat.Rows(s.Why(s.T("button.why"), r.Reason, nil)...)}
	}
	buttons := s.MoveButtons(s.Position(), r.Choices, func(m chess.Move) chat.Control { return chat.OnTurn(chat.PlayMove, s.Game.Game, m.String()) })
	buttons = append(buttons, s.Why(s.T("button.why"), r.Reason, nil)...)
	return discord.Message{
		Text: chat.Joined(" ", r.Reason.String(), r.Question.String()),
		Rows: chat.Rows(append(buttons, chat.TODO.DismissButton("button.cancel", s.ToPlay().ID))...),
	}
}

// AskToConfirm answers a typed move of a member who confirms their moves. The text was
// public already; the picture stays private.
func AskToConfirm(s chat.Scene, m chess.Move) discord.Message {
	asked := chat.Say("Play **%s**?", s.SAN(m))
	asked.Rows = chat.Rows(
		chat.Button("Play", discord.Success, chat.OnTurn(chat.ConfirmMove, s.Game.Game, m.String())),
		chat.Button("Preview", discord.Plain, chat.OnTurn(previewMove, s.Game.Game, m.String())),
		chat.TODO.DismissButton("button.cancel", s.ToPlay().ID))
	return asked
}

// Preview shows the position after a move that is not played yet.
func Preview(s chat.Scene, m chess.Move) (discord.Message, error) {
	after, err := s.Position().Play(m)
	if err != nil {
		return discord.Message{}, err
	}
	diagram := render.Of(after, m)
	diagram.Bottom = s.ToMove()
	preview := chat.Say("This is the board after **%s**. It isn't played yet.", s.SAN(m))
	preview.Rows = chat.Rows(chat.Button("Play", discord.Success, chat.OnTurn(chat.ConfirmMove, s.Game.Game, m.String())), chat.TODO.DismissButton("button.cancel", s.ToPlay().ID))
	return s.Picture(preview, diagram)
}

// PlayedMove confirms a move, and points to its game from any other channel.
func PlayedMove(g storage.Game, san string, here ids.Channel) discord.Message {
	if here == g.Home.Channel {
		return chat.Say("Played **%s**.", san)
	}
	return chat.Say("Played **%s** in %s.", san, chat.TODO.GameLink(g))
}

// PlayedPrivately is Played for the player alone. The public board turns to their
// opponent, so one who keeps their own side at the bottom gets that view here.
func PlayedPrivately(before chat.Scene, m chess.Move, after storage.Game, here ids.Channel) (discord.Message, error) {
	played := PlayedMove(before.Game, before.SAN(m), here)
	if !before.OwnSide {
		return played, nil
	}
	return before.Picture(played, chat.Scene{Game: after}.Diagram(before.ToMove()))
}

// WhichGame asks which of the waiting games a move was meant for.
func WhichGame(waiting []storage.Game, text string, settings storage.Settings) discord.Message {
	const mostReasons = 5
	var choices []discord.Choice
	var reasons []string
	var whys []discord.Button
	for _, g := range waiting {
		s := chat.Scene{Game: g, Looks: chat.Looks{Voice: chat.TODO, Settings: settings}}
		reading := typed.Read(g.Position(), text, typed.Options{Explicit: true, Notation: settings.Notation})
		switch {
		case reading.Reason.Kind == typed.Unreadable:
			return ReadingAnswer(s, reading)
		case reading.Verdict == typed.Play:
			reading.Choices = []chess.Move{reading.Move}
		case reading.Verdict == typed.Refuse && len(reasons) < mostReasons:
			reasons = append(reasons, fmt.Sprintf("• Against %s: %s", chat.TODO.Name(s.Waiter()), reading.Reason))
			whys = append(whys, s.Why("Why? ("+chat.TODO.PlainName(s.Waiter())+")", reading.Reason, nil)...)
		}
		for _, m := range reading.Choices {
			choices = append(choices, s.GameMove(m))
		}
	}
	if len(choices) == 0 {
		return discord.Message{Text: chat.Lines("That isn't a legal move in any game that waits for you.", chat.Lines(reasons...)), Rows: chat.Rows(whys...)}
	}
	m := chat.Say("Which game is this move for?")
	if len(choices) > discord.MaxChoices {
		choices = choices[:discord.MaxChoices]
		m.Text += " These are the most urgent; /games has them all."
	}
	m.Rows = []discord.Row{chat.Menu(chat.Control{Verb: pickGame}, "Game", choices)}
	return m
}

// yieldOf says whose posts go first in a channel that has little room.
func yieldOf(n storage.Notice, g storage.Game) discord.Yield {
	switch {
	case n.ID == 0 || n.Kind == storage.PlayedElsewhere: // An answer that could not be saved cannot wait.
		return discord.YieldToNone
	case host.ForOnlooker(n, g):
		return discord.YieldToPlayers
	case n.Kind == storage.Preview: // No board can come before it is confirmed.
		return discord.YieldToLimits
	default:
		return discord.YieldToBoards
	}
}

func (f *feature) replyToTyped(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	sent, err := f.Discord.SendFresh(ctx, n.Typed.Channel, func() (discord.Message, error) {
		m, err := f.answerTyped(ctx, n, g)
		m.ReplyTo = n.Typed.Message
		return m, err
	}, chat.NonceOf(n, 0), yieldOf(n, g))
	if crowded, is := errors.AsType[*discord.Crowded](err); is {
		return 0, &host.Crowded{For: crowded.For}
	}
	return sent, chat.Classified(err)
}

func (f *feature) answerTyped(ctx context.Context, n storage.Notice, g storage.Game) (discord.Message, error) {
	if isDirectStray(n) {
		return f.answerDirectStray(ctx, n)
	}
	switch n.Kind {
	case storage.Refused:
		if n.Refusal == host.ErrNotAMove {
			return f.answerWish(n, g), nil
		}
		return chat.TODO.Refusal(n.Refusal), nil
	case storage.PlayedElsewhere:
		return PlayedMove(g, n.Typed.Text, n.Typed.Channel), nil
	}
	g.Guild = n.Guild
	s, err := f.SceneFor(ctx, g, n.Member)
	if err != nil {
		return discord.Message{}, err
	}
	if n.Kind == storage.WhichGame {
		games, err := f.InProgress(ctx, n.Guild, n.Member)
		return WhichGame(host.Waiting(games, n.Member), n.Typed.Text, s.Settings), err
	}
	reading := typed.Read(g.Position(), n.Typed.Text, typed.Options{Explicit: n.Typed.Explicit, Notation: s.Notation})
	if n.Typed.Direct {
		return DirectReading(s, reading), nil
	}
	return ReadingAnswer(s, reading), nil
}

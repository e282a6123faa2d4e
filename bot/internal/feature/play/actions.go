package play

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

// action serves a transition as a command or as a button. The deed is what to say if
// the game goes on.
func (f *feature) action(act host.Action, deed Deed) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		before, err := f.PickGame(ctx, c, chat.InProgress)
		if err != nil {
			return nil, err
		}
		after, err := f.Host.Act(ctx, c.Request, host.Board{Game: before.ID, Turn: c.Control.Turn()}, act)
		switch {
		case err != nil:
			return nil, err
		case c.Kind == discord.Component && !c.OnPrivate:
			return chat.Acknowledge, nil
		case after.Line.Len() < before.Line.Len() && after.Has(game.Computer):
			return chat.FollowOn(Done(after, GotTakeback))
		case after.Line.Len() < before.Line.Len():
			return chat.FollowOn(Done(after, TookBack))
		default:
			return chat.FollowOn(Done(after, deed))
		}
	}
}

func (f *feature) askResign(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, err := f.PickGame(ctx, c, chat.InProgress)
	if err == nil {
		err = host.CheckTurn(g, c.Request, c.Control.Turn())
	}
	if err == nil {
		_, err = g.Actor(c.User.ID, f.When(c.Request))
	}
	if err != nil {
		return nil, err
	}
	return chat.Reply(ConfirmResignation(g, c.User.ID))
}

func (f *feature) answerOffer(give func(game.Game, game.PlayerID, game.OfferID, game.Now) (game.Game, []game.Notice, error)) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		var before game.Game
		offer := game.OfferID(c.Control.Serial)
		_, err := f.Host.Act(ctx, c.Request, host.Board{Game: c.Control.Game},
			func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
				before = g
				return give(g, player, offer, now)
			})
		if c.Control.Detail == chat.UnderBoard {
			return chat.Acknowledge, err
		}
		return chat.Replace(OfferAnswered(before, offer), err)
	}
}

// onlyAsker keeps a button that names a member from everyone else, so that a player cannot
// resign by answering their opponent's question.
func onlyAsker(serve chat.Handler) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		if kept, theirs := IsFor(c.Control, c.User.ID); kept && !theirs {
			return nil, chat.ErrNotYours
		}
		return serve(ctx, c)
	}
}

// ConfirmResignation asks once more before a resignation.
func ConfirmResignation(g storage.Game, member game.PlayerID) discord.Message {
	side, _ := g.Side(member)
	m := chat.Say("Resign your game with %s?", chat.TODO.Name(g.Players[side.Other()]))
	m.Rows = chat.Rows(chat.TODO.Button("button.resign", discord.Danger, chat.Control{Verb: confirmResign, Game: g.ID}), chat.TODO.DismissButton("button.keep-playing", member))
	return m
}

// Done privately confirms a command whose effect is posted in the game's channel.
func Done(g storage.Game, what Deed) discord.Message {
	if g.Over() {
		return chat.Say("%s", chat.TODO.ResultLine(g.Game))
	}
	return chat.Say("%s", what)
}

// Deed is what a member has just done in a game that goes on.
type Deed string

// The deeds.
const (
	OfferedDraw   Deed = "You offered a draw. It stands until your opponent answers or moves."
	AskedTakeback Deed = "You asked for a takeback. It's up to your opponent now."
	TookBack      Deed = "You allowed the takeback."
	GotTakeback   Deed = "Taken back. Try another move!"
	GaveTime      Deed = "That's kind. Your opponent has more time."
)

// OfferAnswered replaces an offer's message, so that its buttons go.
func OfferAnswered(before game.Game, offer game.OfferID) discord.Message {
	if offer == before.DrawOffer.ID {
		return chat.Say("%s offered a draw.", chat.TODO.Name(before.Players[before.DrawOffer.From]))
	}
	return chat.Say("%s asked for a takeback.", chat.TODO.Name(before.Players[before.TakebackOffer.From]))
}

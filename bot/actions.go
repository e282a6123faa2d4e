package bot

import (
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
)

func (b *shardBot) actionRoutes(r *routes) {
	draw := b.action(game.Game.Draw, view.OfferedDraw)
	abort := b.action(game.Game.Abort, "")
	which := []option{b.gameOption(inProgress)}
	r.add(
		command{name: "draw", description: "Offer a draw, accept one, or claim one by the rules", options: which, run: draw},
		command{name: "takeback", description: "Ask to take back your last move", options: which, run: b.action(game.Game.Takeback, view.AskedTakeback)},
		command{name: "resign", description: "Give up the game", options: which, run: b.askResign},
		command{name: "abort", description: "Call off a game before you have both moved", options: which, run: abort},
		command{name: "moretime", description: "Give your opponent more time", options: which, run: b.action(game.Game.GiveTime, view.GaveTime)},
	)
	r.byVerb[view.OfferDraw] = onlyAsker(draw)
	r.byVerb[view.ClaimDraw] = b.action(game.Game.ClaimDraw, "")
	r.byVerb[view.AskTakeback] = onlyAsker(b.action(game.Game.AskTakeback, view.AskedTakeback))
	r.byVerb[view.AskResign] = b.askResign
	r.byVerb[view.ConfirmResign] = onlyAsker(b.action(game.Game.Resign, ""))
	r.byVerb[view.Abort] = onlyAsker(abort)
	r.byVerb[view.ShowHelp] = b.offeredHelp
	r.byVerb[view.ClaimWin] = b.action(game.Game.ClaimWin, "")
	r.byVerb[view.GiveTime] = b.action(game.Game.ExtendTurn, view.GaveTime)
	r.byVerb[view.AcceptOffer] = b.answerOffer(game.Game.Accept)
	r.byVerb[view.DeclineOffer] = b.answerOffer(game.Game.Decline)
}

// action serves a transition as a command or as a button. The deed is what to say if
// the game goes on.
func (b *shardBot) action(act host.Action, deed view.Deed) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		before, err := b.pickGame(ctx, c, inProgress)
		if err != nil {
			return nil, err
		}
		after, err := b.host.Act(ctx, c.request, host.Board{Game: before.ID, Turn: c.control.Turn()}, act)
		switch {
		case err != nil:
			return nil, err
		case c.Kind == discord.Component && !c.OnPrivate:
			return acknowledge, nil
		case after.Line.Len() < before.Line.Len() && after.Has(game.Computer):
			return followOn(view.Done(after, view.GotTakeback))
		case after.Line.Len() < before.Line.Len():
			return followOn(view.Done(after, view.TookBack))
		default:
			return followOn(view.Done(after, deed))
		}
	}
}

func (b *shardBot) askResign(ctx context.Context, c *call) (answer, error) {
	g, err := b.pickGame(ctx, c, inProgress)
	if err == nil {
		err = host.CheckTurn(g, c.request, c.control.Turn())
	}
	if err == nil {
		_, err = g.Actor(c.User.ID, b.host.When(c.request))
	}
	if err != nil {
		return nil, err
	}
	return reply(view.ConfirmResignation(g, c.User.ID))
}

func (b *shardBot) answerOffer(give func(game.Game, game.PlayerID, game.OfferID, game.Now) (game.Game, []game.Notice, error)) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		var before game.Game
		offer := game.OfferID(c.control.Serial)
		_, err := b.host.Act(ctx, c.request, host.Board{Game: c.control.Game},
			func(g game.Game, player game.PlayerID, now game.Now) (game.Game, []game.Notice, error) {
				before = g
				return give(g, player, offer, now)
			})
		if c.control.Detail == view.UnderBoard {
			return acknowledge, err
		}
		return replace(view.OfferAnswered(before, offer), err)
	}
}

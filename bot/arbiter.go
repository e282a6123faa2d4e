package bot

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (b *shardBot) rulingRoutes(r *routes) {
	r.add(command{name: "rulings", description: "Read what the server's arbiters have decided, and why", run: b.rulings})
	r.byVerb[view.OlderRulings] = b.rulings
	r.byVerb[view.ConfirmRuling] = adminsOnly(b.confirmRuling)
}

func (b *shardBot) arbiterCommands() []command {
	reason := textOption("reason", "Why. Every member can read this", view.MaxReason).required()
	which := textOption("game", "Which game, if you are not in its thread", 100).suggesting(b.suggestServerGames)
	who := memberOption("member", "Whom").required()
	return []command{
		{name: "result", description: "Set or change the result of a game", run: b.rule(storage.ResultSet), options: []option{
			choiceOption("winner", "Who wins", "white", "black", "draw").required(), reason, which,
		}},
		{name: "void", description: "Make a game count for nothing, and undo its rating change", run: b.rule(storage.GameVoided), options: []option{reason, which}},
		{name: "time", description: "Add time to a player's clock", run: b.rule(storage.TimeAdded), options: []option{
			who, textOption("amount", "Such as 2min, 12h or 1d", 30).required(), reason, which,
		}},
		{name: "bar", description: "Keep a member from new games, tournaments, votes and posts", run: b.rule(storage.MemberBarred), options: []option{who, reason}},
		{name: "unbar", description: "Lift a member's bar", run: b.rule(storage.MemberUnbarred), options: []option{who, reason}},
		{name: "export", description: "Download all of the server's games as PGN", run: b.slowly(b.rule(storage.GamesExported)), options: []option{reason}},
	}
}

func (b *shardBot) suggestServerGames(ctx context.Context, c *call) ([]discord.Choice, error) {
	if !c.byAdmin() {
		return nil, nil
	}
	games, err := b.host.InProgress(ctx, c.Guild, 0)
	current := view.GameChoices(games, 0, storage.Settings{})
	finished, finishedErr := b.finishedChoices(ctx, c.Guild, 0, storage.Settings{}, 5*finishedChoices)
	return matching(append(current, finished...), c.Text("game")), errors.Join(err, finishedErr)
}

func (b *shardBot) rule(kind storage.RulingKind) handler {
	return func(ctx context.Context, c *call) (_ answer, err error) {
		member, _ := c.Member("member")
		ruled := view.Ruled{Ruling: storage.Ruling{
			Kind: kind, Reason: strings.TrimSpace(c.Text("reason")), Member: member.ID,
			Result: view.Winners[c.Text("winner")],
		}}
		if member.Bot && kind == storage.MemberBarred {
			return reply(view.BotsAreNotBarred())
		}
		if view.Escape(ruled.Reason) == "" {
			return reply(view.NeedsReason())
		}
		switch kind {
		case storage.TimeAdded:
			if ruled.Amount, err = c.length("amount", 0); err != nil {
				return nil, err
			}
			fallthrough
		case storage.ResultSet, storage.GameVoided:
			if ruled.About, err = b.gameToRule(ctx, c); err != nil {
				return nil, err
			}
			ruled.Game = ruled.About.ID
		}
		if kind != storage.GamesExported {
			return b.makeRuling(ctx, c, ruled)
		}
		if ruled.Ruling, err = b.host.Rule(ctx, c.request, ruled.Ruling, 0); err != nil {
			return nil, err
		}
		return b.export("server", view.RulingMade(ruled), func(ctx context.Context, add func(storage.Game) error) error {
			if err := b.host.EachGame(ctx, storage.GameQuery{Guild: c.Guild}, add); err != nil {
				return err
			}
			return b.host.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Finished: true}, add)
		})
	}
}

// makeRuling asks first if the game is over, and again if it has changed since the question.
func (b *shardBot) makeRuling(ctx context.Context, c *call, ruled view.Ruled) (_ answer, err error) {
	ruled.Ruling, err = b.host.Rule(ctx, c.request, ruled.Ruling, c.control.Turn())
	if errors.Is(err, host.ErrUnconfirmed) {
		ruled.About, err = b.host.Game(ctx, c.Guild, ruled.Game)
		return followOn(view.AskToRule(ruled, c.control.Verb == view.ConfirmRuling), err)
	}
	return followOn(view.RulingMade(ruled), err)
}

func (b *shardBot) confirmRuling(ctx context.Context, c *call) (_ answer, err error) {
	result, decides := view.Winners[c.control.Detail]
	ruled := view.Ruled{Ruling: storage.Ruling{Kind: storage.ResultSet, Game: c.control.Game, Result: result, Reason: c.Footer}}
	if c.control.Detail == view.VoidResult {
		ruled.Kind = storage.GameVoided
	} else if !decides {
		return reply(view.Unknown())
	}
	if ruled.About, err = b.host.Game(ctx, c.Guild, ruled.Game); err != nil {
		return nil, err
	}
	// A second press may find the question, and with it the reason, replaced by its answer.
	if _, _, err := ruled.About.Rule(result, b.host.When(c.request)); err != nil {
		return nil, err
	}
	if !c.OnPrivate || !ruled.About.Over() || view.Escape(ruled.Reason) == "" || utf8.RuneCountInString(ruled.Reason) > view.MaxReason {
		return reply(view.RulingLapsed())
	}
	return b.makeRuling(ctx, c, ruled)
}

func (b *shardBot) gameToRule(ctx context.Context, c *call) (storage.Game, error) {
	if id, err := ids.Parse[game.ID](strings.TrimSpace(c.Text("game"))); err == nil {
		return b.host.Game(ctx, c.Guild, id)
	}
	g, found, err := b.host.ThreadGame(ctx, c.Guild, c.Channel)
	if !found || c.Text("game") != "" {
		err = cmp.Or[error](err, said(view.WhichGameToRule()))
	}
	return g, err
}

func (b *shardBot) rulings(ctx context.Context, c *call) (answer, error) {
	before, _ := ids.Parse[ids.Event](c.control.Detail)
	log, err := b.host.Rulings(ctx, c.Guild, before, view.RulingsPerPage+1)
	page := make([]view.Ruled, len(log))
	for i := 0; i < len(log) && err == nil; i++ {
		if page[i].Ruling = log[i]; log[i].Game != 0 {
			page[i].About, err = b.host.Game(ctx, c.Guild, log[i].Game)
		}
	}
	return followOn(view.Rulings(page), err)
}

func (c courier) tellRuling(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	log, err := c.host.Rulings(ctx, n.Guild, n.Ruling+1, 1)
	s, sceneErr := c.scene(ctx, g, 0)
	if err := errors.Join(err, sceneErr); err != nil || len(log) == 0 {
		return 0, err
	}
	return c.send(ctx, g.Home.Channel, view.Ruling(s, log[0]), nonceOf(n, 0))
}

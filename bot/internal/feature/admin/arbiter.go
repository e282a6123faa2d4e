package admin

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) arbiterCommands() []chat.Command {
	reason := chat.TextOption("reason", MaxReason).Required()
	which := chat.TextOption("game", 100).Suggesting(f.suggestServerGames)
	who := chat.MemberOption.Required()
	return []chat.Command{
		{Name: "result", Run: f.rule(storage.ResultSet), Options: []chat.Option{
			chat.ChoiceOption("winner", "white", "black", "draw").Required(), reason, which,
		}},
		{Name: "void", Run: f.rule(storage.GameVoided), Options: []chat.Option{reason, which}},
		{Name: "time", Run: f.rule(storage.TimeAdded), Options: []chat.Option{
			who, chat.TextOption("amount", 30).Required(), reason, which,
		}},
		{Name: "bar", Run: f.rule(storage.MemberBarred), Options: []chat.Option{who, reason}},
		{Name: "unbar", Run: f.rule(storage.MemberUnbarred), Options: []chat.Option{who, reason}},
		{Name: "export", Run: f.Slowly(f.rule(storage.GamesExported)), Options: []chat.Option{reason}},
	}
}

func (f *feature) suggestServerGames(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	if !c.ByAdmin() {
		return nil, nil
	}
	games, err := f.InProgress(ctx, c.Guild, 0)
	looks := chat.Looks{Voice: c.Voice}
	current := looks.GameChoices(games, 0)
	finished, finishedErr := f.FinishedChoices(ctx, c.Guild, 0, looks, 5*chat.FinishedChoices)
	return chat.Matching(append(current, finished...), c.Text("game")), errors.Join(err, finishedErr)
}

func (f *feature) rule(kind storage.RulingKind) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
		member, _ := c.Member("member")
		ruled := Ruled{Ruling: storage.Ruling{
			Kind: kind, Reason: strings.TrimSpace(c.Text("reason")), Member: member.ID,
			Result: Winners[c.Text("winner")],
		}}
		if member.Bot && kind == storage.MemberBarred {
			return chat.Reply(BotsAreNotBarred())
		}
		if chat.Escape(ruled.Reason) == "" {
			return chat.Reply(NeedsReason())
		}
		switch kind {
		case storage.TimeAdded:
			if ruled.Amount, err = c.LengthOption("amount", 0); err != nil {
				return nil, err
			}
			fallthrough
		case storage.ResultSet, storage.GameVoided:
			if ruled.About, err = f.gameToRule(ctx, c); err != nil {
				return nil, err
			}
			ruled.Game = ruled.About.ID
		}
		if kind != storage.GamesExported {
			return f.makeRuling(ctx, c, ruled)
		}
		if ruled.Ruling, err = f.Rule(ctx, c.Request, ruled.Ruling, 0); err != nil {
			return nil, err
		}
		return f.Export("server", RulingMade(ruled), func(ctx context.Context, add func(storage.Game) error) error {
			if err := f.EachGame(ctx, storage.GameQuery{Guild: c.Guild}, add); err != nil {
				return err
			}
			return f.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Finished: true}, add)
		})
	}
}

// makeRuling asks first if the game is over, and again if it has changed since the question.
func (f *feature) makeRuling(ctx context.Context, c *chat.Call, ruled Ruled) (_ chat.Answer, err error) {
	ruled.Ruling, err = f.Rule(ctx, c.Request, ruled.Ruling, c.Control.Turn())
	if errors.Is(err, ErrUnconfirmed) {
		ruled.About, err = f.Game(ctx, c.Guild, ruled.Game)
		return chat.FollowOn(AskToRule(ruled, c.Control.Verb == ConfirmRuling), err)
	}
	return chat.FollowOn(RulingMade(ruled), err)
}

func (f *feature) confirmRuling(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	result, decides := Winners[c.Control.Detail]
	ruled := Ruled{Ruling: storage.Ruling{Kind: storage.ResultSet, Game: c.Control.Game, Result: result, Reason: c.Footer}}
	if c.Control.Detail == VoidResult {
		ruled.Kind = storage.GameVoided
	} else if !decides {
		return nil, chat.ErrUnknown
	}
	if ruled.About, err = f.Game(ctx, c.Guild, ruled.Game); err != nil {
		return nil, err
	}
	// A second press may find the question, and with it the reason, replaced by its answer.
	if _, _, err := ruled.About.Rule(result, f.When(c.Request)); err != nil {
		return nil, err
	}
	if !c.OnPrivate || !ruled.About.Over() || chat.Escape(ruled.Reason) == "" || utf8.RuneCountInString(ruled.Reason) > MaxReason {
		return chat.Reply(RulingLapsed())
	}
	return f.makeRuling(ctx, c, ruled)
}

func (f *feature) gameToRule(ctx context.Context, c *chat.Call) (storage.Game, error) {
	if id, err := ids.Parse[game.ID](strings.TrimSpace(c.Text("game"))); err == nil {
		return f.Game(ctx, c.Guild, id)
	}
	g, found, err := f.ThreadGame(ctx, c.Guild, c.Channel)
	if !found || c.Text("game") != "" {
		err = cmp.Or[error](err, chat.Said(WhichGameToRule()))
	}
	return g, err
}

func (f *feature) rulings(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	before, _ := ids.Parse[ids.Event](c.Control.Detail)
	log, err := f.Store.Rulings(ctx, c.Guild, before, RulingsPerPage+1)
	page := make([]Ruled, len(log))
	for i := 0; i < len(log) && err == nil; i++ {
		if page[i].Ruling = log[i]; log[i].Game != 0 {
			page[i].About, err = f.Game(ctx, c.Guild, log[i].Game)
		}
	}
	return chat.FollowOn(Rulings(page), err)
}

func (f *feature) tellRuling(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error) {
	log, err := f.Store.Rulings(ctx, n.Guild, n.Ruling+1, 1)
	s, sceneErr := f.SceneFor(ctx, g, 0)
	if err := errors.Join(err, sceneErr); err != nil || len(log) == 0 {
		return 0, err
	}
	return f.Send(ctx, n, g.Home.Channel, Ruling(s, log[0]))
}

package admin

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const maxBarred = 1000

const (
	errBarredAlready game.Refusal = "the member is barred already"
	errNotBarred     game.Refusal = "the member is not barred"
	errTooManyBarred game.Refusal = "too many members are barred"
	errNotTheirGame  game.Refusal = "the member does not play in the game"
)

// errUnconfirmed means that a ruling is on a finished game, and was not confirmed for it as it stands.
var errUnconfirmed = errors.New("the ruling is not confirmed")

// enact carries out a drafted ruling, and logs it in the same transaction. Who may rule is
// for the caller to check. A finished game's result changes only at the turn that the arbiter
// has confirmed.
func (f *feature) enact(ctx context.Context, r host.Request, ruling storage.Ruling, confirmed game.Turn) (storage.Ruling, error) {
	ruling.ID, ruling.Guild, ruling.Arbiter = r.Event, r.Guild, r.Member
	if ruling.Game != 0 {
		if _, err := f.Host.Current(ctx, r.Guild, ruling.Game); err != nil {
			return ruling, err
		}
	}
	return ruling, f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		tx.Rulings = []storage.Ruling{ruling}
		switch ruling.Kind {
		case storage.MemberBarred, storage.MemberUnbarred:
			return f.bar(ctx, tx, ruling)
		case storage.GamesExported:
			return nil
		default:
			return f.ruleOnGame(ctx, tx, ruling, confirmed, f.When(r))
		}
	})
}

func (f *feature) ruleOnGame(ctx context.Context, tx *host.Tx, ruling storage.Ruling, confirmed game.Turn, now game.Now) error {
	g, err := f.Game(ctx, ruling.Guild, ruling.Game)
	if err != nil {
		return err
	}
	var next game.Game
	var notices []game.Notice
	switch side, plays := g.Side(ruling.Member); {
	case ruling.Kind != storage.TimeAdded:
		next, notices, err = g.Rule(ruling.Result, now)
	case plays:
		next, err = g.AddTime(side, ruling.Amount, now)
	default:
		err = errNotTheirGame
	}
	if err != nil {
		return err
	}
	if g.Over() && g.Turn != confirmed {
		return errUnconfirmed
	}
	told := host.NoticeOf(storage.PostRuling, host.GameQueue(g.ID))
	told.Ruling = ruling.ID
	tx.Notify(g, told)
	tx.Advance(g, next, notices)
	return nil
}

// bar also cancels the member's challenges and votes, and takes them out of tournaments.
func (f *feature) bar(ctx context.Context, tx *host.Tx, ruling storage.Ruling) error {
	s, err := f.Store.Server(ctx, ruling.Guild)
	switch at, lifted := slices.Index(s.Club.Barred, ruling.Member), ruling.Kind == storage.MemberUnbarred; {
	case err != nil:
		return err
	case lifted && at < 0:
		return errNotBarred
	case lifted:
		s.Club.Barred = slices.Delete(s.Club.Barred, at, at+1)
		tx.Servers = append(tx.Servers, s)
		return nil
	case at >= 0:
		return errBarredAlready
	case len(s.Club.Barred) >= maxBarred:
		return errTooManyBarred
	}
	s.Club.Barred = append(s.Club.Barred, ruling.Member)
	tx.Servers = append(tx.Servers, s)
	return tx.Bar(ctx, ruling.Guild, ruling.Member)
}

func (f *feature) suggestServerGames(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	if !c.ByAdmin() {
		return nil, nil
	}
	games, err := f.InProgress(ctx, c.Guild, 0)
	looks := chat.Looks{Voice: c.Voice}
	finished, finishedErr := f.FinishedChoices(ctx, c.Guild, 0, looks, 5*chat.FinishedChoices)
	return chat.Matching(append(looks.GameChoices(games, 0), finished...), c.Text("game")), errors.Join(err, finishedErr)
}

func (f *feature) rule(kind storage.RulingKind) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
		member, _ := c.Member("member")
		r := ruled{Ruling: storage.Ruling{
			Kind: kind, Reason: strings.TrimSpace(c.Text("reason")), Member: member.ID, Result: winners[c.Text("winner")],
		}}
		if member.Bot && kind == storage.MemberBarred {
			return c.Tell("admin.bots-are-not-barred")
		}
		if chat.Escape(r.Reason) == "" {
			return c.Tell("admin.needs-reason")
		}
		switch kind {
		case storage.TimeAdded:
			if r.Amount, err = c.LengthOption("amount", 0); err != nil {
				return nil, err
			}
			fallthrough
		case storage.ResultSet, storage.GameVoided:
			if r.About, err = f.gameToRule(ctx, c); err != nil {
				return nil, err
			}
			r.Game = r.About.ID
		}
		if kind != storage.GamesExported {
			return f.makeRuling(ctx, c, r)
		}
		if r.Ruling, err = f.enact(ctx, c.Request, r.Ruling, 0); err != nil {
			return nil, err
		}
		return f.Export("server", r.receipt(c.Voice), func(ctx context.Context, add func(storage.Game) error) error {
			if err := f.EachGame(ctx, storage.GameQuery{Guild: c.Guild}, add); err != nil {
				return err
			}
			return f.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Finished: true}, add)
		})
	}
}

// makeRuling asks first if the game is over, and again if it has changed since the question.
func (f *feature) makeRuling(ctx context.Context, c *chat.Call, r ruled) (_ chat.Answer, err error) {
	r.Ruling, err = f.enact(ctx, c.Request, r.Ruling, c.Control.Turn())
	if errors.Is(err, errUnconfirmed) {
		r.About, err = f.Game(ctx, c.Guild, r.Game)
		return chat.FollowOn(r.question(c.Voice, c.Control.Verb == confirmRuling), err)
	}
	return chat.FollowOn(r.receipt(c.Voice), err)
}

func (f *feature) confirmRuling(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	result, decides := winners[c.Control.Detail]
	r := ruled{Ruling: storage.Ruling{Kind: storage.ResultSet, Game: c.Control.Game, Result: result, Reason: c.Footer}}
	if c.Control.Detail == void {
		r.Kind = storage.GameVoided
	} else if !decides {
		return nil, chat.ErrUnknown
	}
	if r.About, err = f.Game(ctx, c.Guild, r.Game); err != nil {
		return nil, err
	}
	// A second press may find the question, and with it the reason, replaced by its answer.
	if _, _, err := r.About.Rule(result, f.When(c.Request)); err != nil {
		return nil, err
	}
	if !c.OnPrivate || !r.About.Over() || chat.Escape(r.Reason) == "" || utf8.RuneCountInString(r.Reason) > maxReason {
		return c.Tell("admin.question-closed")
	}
	return f.makeRuling(ctx, c, r)
}

func (f *feature) gameToRule(ctx context.Context, c *chat.Call) (storage.Game, error) {
	if id, err := ids.Parse[game.ID](strings.TrimSpace(c.Text("game"))); err == nil {
		return f.Game(ctx, c.Guild, id)
	}
	g, found, err := f.ThreadGame(ctx, c.Guild, c.Channel)
	if !found || c.Text("game") != "" {
		err = cmp.Or(err, c.Refuse("admin.which-game"))
	}
	return g, err
}

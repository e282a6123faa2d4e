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

const errNotTheirGame game.Refusal = "the member does not play in the game"

// watchedChoices bounds the finished games of a board that /report offers.
const watchedChoices = 10

// errUnconfirmed means that a ruling is on a finished game, and was not confirmed for it as it stands.
var errUnconfirmed = errors.New("the ruling is not confirmed")

// enact carries out a ruling on a game, and logs it in the same transaction. Who may rule is
// for the caller to check. A finished game's result changes only at the turn that the arbiter
// has confirmed.
func (f *feature) enact(ctx context.Context, r host.Request, ruling storage.Ruling, confirmed game.Turn) (storage.Ruling, error) {
	ruling.ID, ruling.Guild, ruling.Arbiter = r.Event, r.Guild, r.Member
	if _, err := f.Host.Current(ctx, r.Guild, ruling.Game); err != nil {
		return ruling, err
	}
	return ruling, f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		tx.Rulings = []storage.Ruling{ruling}
		return f.ruleOnGame(ctx, tx, ruling, confirmed, f.When(r))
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
	announce(tx, g, ruling)
	tx.Advance(g, next, notices)
	return nil
}

// announce posts a ruling in a game's channel.
func announce(tx *host.Tx, g storage.Game, ruling storage.Ruling) {
	told := host.NoticeOf(storage.PostRuling, host.GameQueue(g.ID))
	told.Ruling = ruling.ID
	tx.Notify(g, told)
}

func (f *feature) suggestServerGames(ctx context.Context, c *chat.Call) (_ []discord.Choice, err error) {
	if c.Server, err = f.Store.Server(ctx, c.Guild); err != nil || !c.ByArbiter() {
		return nil, err
	}
	return f.suggestGamesOf(ctx, c, 0)
}

// suggestReportable offers the games of the thread that others play, and then the member's own.
func (f *feature) suggestReportable(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	var here []storage.Game
	for _, finished := range [...]bool{false, true} {
		games, err := f.Store.Games(ctx, storage.GameQuery{Guild: c.Guild, Channel: c.Channel, Finished: finished, Limit: watchedChoices})
		if err != nil {
			return nil, err
		}
		here = append(here, games...)
	}
	here = slices.DeleteFunc(here, func(g storage.Game) bool { return !g.Home.InThread() || g.Has(c.User.ID) })
	own, err := f.suggestGamesOf(ctx, c, c.User.ID)
	return append(chat.Matching(chat.Looks{Voice: c.Voice}.GameChoices(here, 0), c.Text("game")), own...), err
}

func (f *feature) suggestGamesOf(ctx context.Context, c *chat.Call, member ids.Member) ([]discord.Choice, error) {
	games, err := f.InProgress(ctx, c.Guild, member)
	looks := chat.Looks{Voice: c.Voice}
	finished, finishedErr := f.FinishedChoices(ctx, c.Guild, member, looks, 5*chat.FinishedChoices)
	return chat.Matching(append(looks.GameChoices(games, member), finished...), c.Text("game")), errors.Join(err, finishedErr)
}

// rule serves the rulings on one game.
func (f *feature) rule(kind storage.RulingKind) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
		var r ruled
		if r.Ruling, err = Draft(c, kind); err != nil {
			return nil, err
		}
		if r.Amount, err = c.LengthOption("amount", 0); err != nil {
			return nil, err
		}
		if r.About, err = f.namedGame(ctx, c, kind == storage.TimeAdded); err != nil {
			return nil, err
		}
		r.Game, r.Result = r.About.ID, winners[c.Text("winner")]
		return f.makeRuling(ctx, c, r)
	}
}

func (f *feature) export(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	r, err := Draft(c, storage.GamesExported)
	if err != nil {
		return nil, err
	}
	err = f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		tx.Rulings = []storage.Ruling{r}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return f.Export("server", Receipt(c.Voice, r), func(ctx context.Context, add func(storage.Game) error) error {
		if err := f.EachGame(ctx, storage.GameQuery{Guild: c.Guild}, add); err != nil {
			return err
		}
		return f.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Finished: true}, add)
	})
}

// makeRuling asks first if the game is over, and again if it has changed since the question.
func (f *feature) makeRuling(ctx context.Context, c *chat.Call, r ruled) (_ chat.Answer, err error) {
	if err := impartialIn(c, r.About); err != nil {
		return nil, err
	}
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
	if !r.About.Over() || !onQuestion(c) {
		return c.Tell("admin.question-closed")
	}
	return f.makeRuling(ctx, c, r)
}

// onQuestion reports whether a button was pressed on a private message that has a reason in its footer.
func onQuestion(c *chat.Call) bool {
	return c.OnPrivate && chat.Escape(c.Footer) != "" && utf8.RuneCountInString(c.Footer) <= maxReason
}

// namedGame returns the game of the option, or else of the thread. onlyInProgress says that no finished one can be meant.
func (f *feature) namedGame(ctx context.Context, c *chat.Call, onlyInProgress bool) (storage.Game, error) {
	if id, err := ids.Parse[game.ID](strings.TrimSpace(c.Text("game"))); err == nil {
		return f.Game(ctx, c.Guild, id)
	}
	g, found, err := f.ThreadGame(ctx, c.Guild, c.Channel)
	if !found || c.Text("game") != "" {
		err = cmp.Or(err, c.Refuse("admin.which-game"))
	} else if g.Home.Board != 0 && (g.Round.Number != 1 || g.Round.Replay) && !g.Over() && !onlyInProgress {
		err = c.Refuse("admin.which-game-on-board") // A ruling meant for the game before would end it unasked.
	}
	return g, err
}

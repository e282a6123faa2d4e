package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// FinishedChoices is how many finished games the game option can be searched for.
const FinishedChoices = 100

// Scope says which games a command can be about.
type Scope bool

// The scopes.
const (
	InProgress Scope = false
	OrFinished Scope = true
)

// GameOption names one of the member's games.
func (b *Shard) GameOption(within Scope) Option {
	return TextOption("game", 100).Suggesting(
		func(ctx context.Context, c *Call) ([]discord.Choice, error) {
			games, err := b.InProgress(ctx, c.Guild, c.User.ID)
			looks, looksErr := b.LooksOf(ctx, c)
			choices := looks.GameChoices(games, c.User.ID)
			if err == nil && within == OrFinished {
				var finished []discord.Choice
				finished, err = b.FinishedChoices(ctx, c.Guild, c.User.ID, looks, FinishedChoices)
				choices = append(choices, finished...)
			}
			return Matching(choices, c.Text("game")), cmp.Or(err, looksErr)
		})
}

// FinishedChoices offers a member's latest finished games, or with no member the server's.
func (b *Shard) FinishedChoices(ctx context.Context, guild ids.Guild, member ids.Member, l Looks, limit int) ([]discord.Choice, error) {
	return host.Latest(ctx, b.Reader, guild, member, limit, func(g storage.Game) discord.Choice {
		return l.GameChoices([]storage.Game{g}, member)[0]
	})
}

// Matching keeps the choices whose labels hold what has been typed.
func Matching(choices []discord.Choice, typed string) []discord.Choice {
	return slices.DeleteFunc(choices, func(choice discord.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.Label), strings.ToLower(typed))
	})
}

// Candidates returns the games that a command may be about. Its game option names one
// of the member's own, or an opponent: all games with them in progress, or else the last.
func (b *Shard) Candidates(ctx context.Context, c *Call) ([]storage.Game, error) {
	named := strings.TrimSpace(c.Text("game"))
	if named == "" {
		return b.Meant(ctx, c.Request)
	}
	if id, err := ids.Parse[game.ID](named); err == nil {
		g, err := b.Game(ctx, c.Guild, id)
		if err == nil && !g.Has(c.User.ID) {
			err = host.ErrNoGame
		}
		return []storage.Game{g}, err
	}
	againstOthers := func(g storage.Game) bool {
		side, _ := g.Side(c.User.ID)
		opponent, bare := g.Players[side.Other()], strings.Trim(named, "<@!>")
		return !strings.EqualFold(opponent.Name, bare) && ids.Format(opponent.ID) != bare &&
			!strings.HasPrefix(named, c.T("chat.versus-opponent", "Opponent", c.PlainName(opponent))+" · ")
	}
	games, err := b.InProgress(ctx, c.Guild, c.User.ID)
	if games = slices.DeleteFunc(games, againstOthers); err != nil || len(games) > 0 {
		return games, err
	}
	shared, err := host.Latest(ctx, b.Reader, c.Guild, c.User.ID, FinishedChoices, func(g storage.Game) game.ID {
		if againstOthers(g) {
			return 0
		}
		return g.ID
	})
	if err != nil {
		return nil, err
	}
	last, err := b.Game(ctx, c.Guild, cmp.Or(shared...))
	return []storage.Game{last}, err
}

// PickGame returns the one game that a control names or a command is about.
func (b *Shard) PickGame(ctx context.Context, c *Call, within Scope) (storage.Game, error) {
	if c.Control.Verb != "" {
		return b.current(ctx, c, c.Control.Game)
	}
	games, err := b.Candidates(ctx, c)
	if err == nil && len(games) == 0 && within == OrFinished {
		games, err = b.Finished(ctx, c.Guild, c.User.ID, 1)
	} else if err == nil && within == InProgress {
		err = b.CheckBoard(ctx, c.Request, games...)
	}
	if here := slices.DeleteFunc(slices.Clone(games), func(g storage.Game) bool { return g.Home.Channel != c.Channel }); len(here) == 1 {
		games = here
	}
	switch {
	case err != nil:
		return storage.Game{}, err
	case len(games) == 0:
		return storage.Game{}, c.Refuse("chat.no-games")
	case len(games) > 1:
		return storage.Game{}, Said{Text: c.N("chat.several-games", len(games))}
	default:
		return b.current(ctx, c, games[0].ID)
	}
}

// current returns a game with its backlog played. That can wait for Discord, so a job leaves its bench for it.
func (b *Shard) current(ctx context.Context, c *Call, id game.ID) (g storage.Game, err error) {
	if c.Job == nil || !b.Host.IsCatchingUp(c.Guild) {
		return b.Host.Current(ctx, c.Guild, id)
	}
	err = c.Job.Aside(ctx, func() (err error) {
		g, err = b.Host.Current(ctx, c.Guild, id)
		return err
	})
	return g, err
}

// MoverScene returns the game of a control, if it is still that turn and the member's.
func (b *Shard) MoverScene(ctx context.Context, c *Call) (Scene, error) {
	g, err := b.PickGame(ctx, c, InProgress)
	if err == nil {
		err = host.CheckTurn(g, c.Request, c.Control.Turn())
	}
	if err == nil {
		_, err = g.Mover(c.User.ID, b.When(c.Request))
	}
	if err != nil {
		return Scene{}, err
	}
	return b.Scene(ctx, c, g)
}

// summary tells one game from another between the same players.
func (s Scene) summary() string {
	var control string
	if !s.Terms.Control.IsNone() {
		control = s.Terms.Control.String()
	}
	return Joined(" · ", s.VariantTerm(s.Variant()), s.LastMoves(2), control, s.T("menu.since", "Date", words.Date(s.Printer, s.Started, "2 Jan 15:04 UTC")))
}

// GameChoices offers games for the autocomplete of a command's game option.
func (l Looks) GameChoices(games []storage.Game, member ids.Member) (choices []discord.Choice) {
	for _, g := range games {
		side, plays := g.Side(member)
		state := i18n.ID("menu.waiting")
		if g.Over() {
			state = "menu.finished"
		} else if g.Awaits(member) {
			state = "menu.your-move"
		}
		players := l.T("chat.versus-opponent", "Opponent", l.PlainName(g.Players[side.Other()]))
		if !plays {
			players = l.Versus(g.Game)
		}
		label := Joined(" · ", players, l.T(state), Scene{Game: g, Looks: l}.summary())
		choices = append(choices, discord.Choice{Label: label, Value: ids.Format(g.ID)})
	}
	return choices
}

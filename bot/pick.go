package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// finishedChoices is how many finished games the game option can be searched for.
const finishedChoices = 100

// scope says which games a command can be about.
type scope bool

const (
	inProgress scope = false
	orFinished scope = true
)

func (b *shardBot) gameOption(within scope) option {
	return textOption("game", "Which of your games, if you are not in its thread", 100).suggesting(
		func(ctx context.Context, c *call) ([]discord.Choice, error) {
			games, err := b.host.InProgress(ctx, c.Guild, c.User.ID)
			member, memberErr := b.host.Member(ctx, c.Guild, c.User.ID)
			choices := view.GameChoices(games, c.User.ID, member.Settings)
			if err == nil && within == orFinished {
				var finished []discord.Choice
				finished, err = b.finishedChoices(ctx, c.Guild, c.User.ID, member.Settings, finishedChoices)
				choices = append(choices, finished...)
			}
			return matching(choices, c.Text("game")), cmp.Or(err, memberErr)
		})
}

// finishedChoices offers a member's latest finished games, or with no member the server's.
func (b *shardBot) finishedChoices(ctx context.Context, guild ids.Guild, member ids.Member, settings storage.Settings, limit int) ([]discord.Choice, error) {
	return host.Latest(ctx, b.host, guild, member, limit, func(g storage.Game) discord.Choice {
		return view.GameChoices([]storage.Game{g}, member, settings)[0]
	})
}

// matching keeps the choices whose labels hold what has been typed.
func matching(choices []discord.Choice, typed string) []discord.Choice {
	return slices.DeleteFunc(choices, func(choice discord.Choice) bool {
		return !strings.Contains(strings.ToLower(choice.Label), strings.ToLower(typed))
	})
}

// candidates returns the games that a command may be about. Its game option names one
// of the member's own, or an opponent: all games with them in progress, or else the last.
func (b *shardBot) candidates(ctx context.Context, c *call) ([]storage.Game, error) {
	named := strings.TrimSpace(c.Text("game"))
	if named == "" {
		return b.host.Meant(ctx, c.request)
	}
	if id, err := ids.Parse[game.ID](named); err == nil {
		g, err := b.host.Game(ctx, c.Guild, id)
		if err == nil && !g.Has(c.User.ID) {
			err = host.ErrNoGame
		}
		return []storage.Game{g}, err
	}
	againstOthers := func(g storage.Game) bool {
		side, _ := g.Side(c.User.ID)
		opponent, bare := g.Players[side.Other()], strings.Trim(named, "<@!>")
		return !strings.EqualFold(opponent.Name, bare) && ids.Format(opponent.ID) != bare &&
			!strings.HasPrefix(named, "vs "+opponent.Name+" · ")
	}
	games, err := b.host.InProgress(ctx, c.Guild, c.User.ID)
	if games = slices.DeleteFunc(games, againstOthers); err != nil || len(games) > 0 {
		return games, err
	}
	shared, err := host.Latest(ctx, b.host, c.Guild, c.User.ID, finishedChoices, func(g storage.Game) game.ID {
		if againstOthers(g) {
			return 0
		}
		return g.ID
	})
	if err != nil {
		return nil, err
	}
	last, err := b.host.Game(ctx, c.Guild, cmp.Or(shared...))
	return []storage.Game{last}, err
}

// pickGame returns the one game that a control names or a command is about.
func (b *shardBot) pickGame(ctx context.Context, c *call, within scope) (storage.Game, error) {
	if c.control.Verb != "" {
		return b.current(ctx, c, c.control.Game)
	}
	games, err := b.candidates(ctx, c)
	if err == nil && len(games) == 0 && within == orFinished {
		games, err = b.host.Finished(ctx, c.Guild, c.User.ID, 1)
	}
	if here := slices.DeleteFunc(slices.Clone(games), func(g storage.Game) bool { return g.Home.Channel != c.Channel }); len(here) == 1 {
		games = here
	}
	switch {
	case err != nil:
		return storage.Game{}, err
	case len(games) == 0:
		return storage.Game{}, said(view.NoGames())
	case len(games) > 1:
		return storage.Game{}, said(view.SeveralGames(len(games)))
	default:
		return b.current(ctx, c, games[0].ID)
	}
}

// current returns a game with its backlog played. That can wait for Discord, so a job leaves its bench for it.
func (b *shardBot) current(ctx context.Context, c *call, id game.ID) (g storage.Game, err error) {
	if c.job == nil || !b.host.IsCatchingUp(c.Guild) {
		return b.host.Current(ctx, c.Guild, id)
	}
	err = c.job.Aside(ctx, func() (err error) {
		g, err = b.host.Current(ctx, c.Guild, id)
		return err
	})
	return g, err
}

// scene sets a game before one member, with their preferences.
func (b *shardBot) scene(ctx context.Context, g storage.Game, member ids.Member) (view.Scene, error) {
	record, err := b.host.Member(ctx, g.Guild, member)
	return view.Scene{
		Game: g, Now: b.host.Now(g.Guild), Settings: record.Settings, Pieces: b.pieces, ReadsMessages: b.session.Load().ReadsMessages,
	}, err
}

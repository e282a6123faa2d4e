package bot

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage"
)

func (b *shardBot) ratingRoutes(r *routes) {
	whose := []option{memberOption("member", "Whose, if not yours")}
	r.add(
		command{name: "profile", description: "See ratings, a record, favourite openings and a chart", options: whose, run: b.slowly(b.profile)},
		command{name: "leaderboard", description: "See the server's ratings, the highest first", run: b.slowly(b.leaderboard), options: []option{
			choiceOption("pool", "Which ratings. The default is correspondence", string(host.CorrespondencePool), string(host.LivePool), string(host.PuzzlePool)),
		}},
		command{name: "history", description: "See the latest results, and download all finished games as PGN", options: whose, run: b.slowly(b.history)},
	)
	r.byVerb[view.TurnLeaderboard] = b.slowly(b.leaderboard)
}

// subject returns the member that a command names, or else whoever ran it.
func (c *call) subject() game.Player {
	named, _ := c.Member("member")
	return playerOf(cmp.Or(named, c.User))
}

func (b *shardBot) profile(ctx context.Context, c *call) (answer, error) {
	who := c.subject()
	m, err := b.host.Member(ctx, c.Guild, who.ID)
	finished, gamesErr := host.Latest(ctx, b.host, c.Guild, who.ID, view.ProfileGames, view.Summarise)
	if err := errors.Join(err, gamesErr); err != nil {
		return nil, err
	}
	return reply(view.Profile(who, m, finished, c.User.ID, c.ID.Time()))
}

func (b *shardBot) leaderboard(ctx context.Context, c *call) (answer, error) {
	onButton, _, _ := strings.Cut(c.control.Detail, ":")
	pool := oneOf(cmp.Or(c.Text("pool"), onButton), host.CorrespondencePool, host.LivePool, host.PuzzlePool)
	members, err := b.host.Members(ctx, c.Guild)
	return followOn(view.Leaderboard(members, pool, c.User.ID, int(c.control.Serial), c.ID.Time()), err)
}

func (b *shardBot) history(ctx context.Context, c *call) (answer, error) {
	who := c.subject()
	latest, err := b.host.Finished(ctx, c.Guild, who.ID, view.HistoryGames)
	if err != nil {
		return nil, err
	}
	return b.export(who.Name, view.History(who, latest), func(ctx context.Context, add func(storage.Game) error) error {
		return b.host.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Member: who.ID, Finished: true}, add)
	})
}

package ratings

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
)

func (f *feature) profile(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	m, err := f.Store.Member(ctx, c.Guild, who.ID)
	finished, gamesErr := host.Latest(ctx, f.Reader, c.Guild, who.ID, ProfileGames, Summarise)
	if err := errors.Join(err, gamesErr); err != nil {
		return nil, err
	}
	return chat.Reply(Profile(who, m, finished, c.User.ID, c.ID.Time()))
}

func (f *feature) leaderboard(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	onButton, _, _ := strings.Cut(c.Control.Detail, ":")
	pool := chat.OneOf(cmp.Or(c.Text("pool"), onButton), CorrespondencePool, LivePool, PuzzlePool)
	members, err := f.Store.Members(ctx, c.Guild)
	return chat.FollowOn(Leaderboard(members, pool, c.User.ID, int(c.Control.Serial), c.ID.Time()), err)
}

func (f *feature) history(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who := c.Subject()
	latest, err := f.Finished(ctx, c.Guild, who.ID, HistoryGames)
	if err != nil {
		return nil, err
	}
	return f.Export(who.Name, History(who, latest), func(ctx context.Context, add func(storage.Game) error) error {
		return f.EachGame(ctx, storage.GameQuery{Guild: c.Guild, Member: who.ID, Finished: true}, add)
	})
}

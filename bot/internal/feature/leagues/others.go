package leagues

import (
	"context"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func currentOf(ctx context.Context, store storage.Store, guild ids.Guild) (stored, error) {
	r, err := host.Decode[stored](store.Record(ctx, guild, leagueRecord, current))
	return r.Value, err
}

// Season is one that is still to begin.
type Season struct {
	League  string
	Number  int
	Channel ids.Channel
	Starts  time.Time
}

// NextSeason returns the season of a server's league that has a date, if one has.
func NextSeason(ctx context.Context, store storage.Store, guild ids.Guild) (next Season, planned bool, _ error) {
	l, err := currentOf(ctx, store, guild)
	return Season{l.Name, l.Season + 1, l.Channel, l.Next}, l.Stage == league.Resting && !l.Next.IsZero() && l.Paused.IsZero(), err
}

// CostOfBar says what a bar would take from a member beyond its end, or returns "" if they have no place to lose.
func CostOfBar(ctx context.Context, store storage.Store, c *chat.Call, member ids.Member) (string, error) {
	l, err := currentOf(ctx, store, c.Guild)
	if err != nil || l.Stage == league.Ended || !l.Stays(member) {
		return "", err
	}
	return c.T("leagues.cost-of-bar", "League", title(l)), nil
}

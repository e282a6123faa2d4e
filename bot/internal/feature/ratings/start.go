package ratings

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/admin"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/rating"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// An arbiter's word is surer than nothing, but still provisional. The volatility is a newcomer's.
const (
	startDeviation  = 200
	startVolatility = 0.09
)

// beforeAnyGame returns the standing that a member begins from, given their starting rating or zero.
func beforeAnyGame(start int) storage.Standing {
	if start == 0 {
		return storage.Standing{}
	}
	return storage.Standing{Start: start, Rating: rating.Rating{Value: float64(start), Deviation: startDeviation, Volatility: startVolatility}}
}

func (f *feature) ratingCommands() []chat.Command {
	return admin.ArbiterCommands(f.Shard, chat.Command{Name: "rating", Run: f.setStart, Options: []chat.Option{
		chat.MemberOption.Required(), chat.IntegerOption("rating", 400, 3000).Required(),
		chat.ChoiceOption("pool", gamePools...), admin.ReasonOption,
	}})
}

// setStart has the games that a member has played already rated again, from the new start.
func (f *feature) setStart(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if member, _ := c.Member("member"); member.Bot {
		return c.Tell("ratings.bots-are-not-rated")
	}
	r, err := admin.Draft(c, storage.RatingSet)
	if err != nil {
		return nil, err
	}
	r.Rating, _ = c.Int("rating")
	chosen := standardPools
	if r.Pool = c.Text("pool"); r.Pool != "" {
		chosen = []Pool{chat.OneOf(r.Pool, gamePools...)}
	}
	var replays bool
	_, err = f.Host.EditMember(ctx, host.Request{Guild: c.Guild, Member: r.Member, Event: c.ID}, func(tx *host.Tx, m *storage.Member) error {
		tx.Rulings, replays = []storage.Ruling{r}, false
		for _, pool := range chosen {
			if standing := pool.ofGames(m); standing.Games() == 0 {
				*standing = beforeAnyGame(r.Rating)
			} else {
				standing.Start, replays = r.Rating, true
				askForReplay(tx, c.Guild)
			}
		}
		return f.reseed(ctx, tx, c.Guild, *m)
	})
	receipt := admin.Receipt(c.Voice, r)
	if replays {
		receipt.Text = chat.Lines(receipt.Text, chat.Small(c.T("ratings.rated-from-start")))
	}
	return chat.Reply(receipt, err)
}

// reseed brings members' entries up to date in the tournaments that have not begun.
func (f *feature) reseed(ctx context.Context, tx *host.Tx, guild ids.Guild, members ...storage.Member) error {
	events, err := f.Store.Tournaments(ctx, guild, false, 0)
	for _, t := range slices.DeleteFunc(events, func(t storage.Tournament) bool { return t.State != tournament.Open }) {
		entrants := slices.Clone(t.Entrants)
		for _, m := range members {
			if at := slices.IndexFunc(entrants, func(e tournament.Entrant) bool { return e.Player.ID == m.ID }); at >= 0 {
				entrants[at].Rating = PoolFor(t.Settings.Variant, t.Settings.Control).Standing(m).Rating.Points()
			}
		}
		if !slices.Equal(entrants, t.Entrants) {
			t.Entrants = entrants
			tx.Tournaments = append(tx.Tournaments, t)
		}
	}
	return err
}

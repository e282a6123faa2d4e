package digest

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/feature/leagues"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// toldEvents is how many finished events a digest has room for, and how many that are coming.
const toldEvents = 5

// These make the outbox try again.
var (
	errNoLayout = errors.New("the server's channels are not known yet")
	errErasing  = errors.New("a member is being forgotten")
)

// audience says what a digest's readers may be told.
type audience struct {
	sees   func(ids.Channel) bool
	barred []ids.Member
}

func (a audience) isBarred(member ids.Member) bool { return slices.Contains(a.barred, member) }

// deliverGathering saves a week's digest with the notice that posts it, unless the week was quiet.
func (f *feature) deliverGathering(ctx context.Context, n host.Delivery) error {
	c, calendarErr := readCalendar(ctx, f.Store, n.Guild)
	s, err := f.Store.Server(ctx, n.Guild)
	layout := f.Layouts.Of(n.Guild)
	switch err = errors.Join(err, calendarErr); {
	case err != nil:
		return err
	case s.Club.Digest == 0 || c.Value.key() != n.Record || !f.HasJoined(n.Guild):
		return n.Drop(ctx)
	case !layout.Known():
		return errNoLayout
	}
	t := newTally(c.Value, audience{barred: s.Club.Barred, sees: func(channel ids.Channel) bool {
		return layout.OpenToReadersOf(channel, s.Club.Digest, f.Session().Bot)
	}})
	if err := f.Scan(ctx, storage.GameQuery{Guild: n.Guild, Finished: true, Limit: gamesRead}, t.add); err != nil {
		return err
	}
	return n.Finish(ctx, func(tx *host.Tx) (err error) {
		r := record{Record: storage.Record{Kind: issueRecord, Guild: n.Guild, Key: n.Record}}
		if r.Value, err = f.gather(ctx, n.Guild, t); err != nil || r.Value.Games+len(r.Value.Won) == 0 {
			return err
		}
		r.Value.Channel = s.Club.Digest
		return saveAndShow(tx, r)
	})
}

func (f *feature) gather(ctx context.Context, guild ids.Guild, t *tally) (i issue, err error) {
	if member, err := f.BeingForgotten(ctx, guild); err != nil || member != 0 {
		return i, cmp.Or(err, errErasing)
	}
	i = issue{
		Closed: t.To, Games: t.games, Players: len(t.names), Cut: t.isCut(), MostlyLive: 2*t.live > t.games,
		Upsets: t.greatestUpsets(), Streaks: t.longestStreaks(),
	}
	// Someone may have been forgotten since their game was read.
	gone := func(id game.ID, players ...game.Player) bool {
		g, readErr := f.Game(ctx, guild, id)
		err = cmp.Or(err, readErr)
		return slices.ContainsFunc(players, func(p game.Player) bool { return !g.Has(p.ID) })
	}
	i.Upsets = slices.DeleteFunc(i.Upsets, func(u upset) bool { return gone(u.Game, u.Winner, u.Loser) })
	i.Streaks = slices.DeleteFunc(i.Streaks, func(s streak) bool { return gone(s.Game, s.Player) })
	won, wonErr := f.winners(ctx, guild, t)
	coming, comingErr := f.coming(ctx, guild, t.audience)
	i.Won, i.MoreWon, i.Coming = won[:min(len(won), toldEvents)], max(len(won)-toldEvents, 0), coming[:min(len(coming), toldEvents)]
	return i, errors.Join(err, wonErr, comingErr)
}

// winners puts the largest events first, and the lower divisions of a league last.
func (f *feature) winners(ctx context.Context, guild ids.Guild, t *tally) (won []win, _ error) {
	results, err := trophies.Between(ctx, f.Store, guild, t.From, t.To)
	for _, result := range results {
		w := win{Event: result.Event}
		for _, p := range result.Places {
			if p.Rank == 1 && !t.isBarred(p.Member) {
				w.Winners = append(w.Winners, game.Player{ID: p.Member, Name: t.names[p.Member]})
			}
		}
		if len(w.Winners) > 0 && t.sees(result.Channel) {
			won = append(won, w)
		}
	}
	slices.SortStableFunc(won, func(a, b win) int { return cmp.Or(max(a.Division, 1)-max(b.Division, 1), b.Players-a.Players) })
	return won, err
}

// coming lists what has a date, the soonest first, then what else is open, and then what is under way.
func (f *feature) coming(ctx context.Context, guild ids.Guild, a audience) (coming []fixture, _ error) {
	events, err := f.Store.Tournaments(ctx, guild, false, 0)
	for _, t := range events {
		next := fixture{Name: t.Settings.Name, Channel: t.Channel, Running: t.State == tournament.Running}
		if !next.Running {
			next.Starts = t.Plan.Starts
		}
		coming = append(coming, next)
	}
	season, planned, leagueErr := leagues.NextSeason(ctx, f.Store, guild)
	if planned {
		coming = append(coming, fixture{Name: season.League, Channel: season.Channel, Starts: season.Starts, Season: season.Number})
	}
	coming = slices.DeleteFunc(coming, func(next fixture) bool { return !a.sees(next.Channel) })
	slices.SortStableFunc(coming, func(a, b fixture) int { return cmp.Or(a.group()-b.group(), a.Starts.Compare(b.Starts)) })
	return coming, errors.Join(err, leagueErr)
}

func (next fixture) group() int {
	switch {
	case next.Running:
		return 2
	case next.Starts.IsZero():
		return 1
	}
	return 0
}

package leagues

import (
	"context"
	"time"

	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// tick takes the league's next step by the calendar. In a server that the bot has left, it pauses until wake.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	if f.IsDown(due.Guild) {
		return host.ErrServerDown
	}
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		r, err := f.read(ctx, due.Guild, due.RecordKey)
		if err != nil || r.Due.IsZero() || tx.Now.Before(r.Due) {
			return err
		}
		if r.Value.Lost {
			r.Value.Retry = time.Time{}
			announce(tx, r, retryChannel)
			return save(tx, r)
		}
		if !f.HasJoined(r.Guild) {
			since := tx.Now
			if r.Value.IsWaiting() {
				since = r.Value.Counted
			}
			r.Value.League = r.Value.Pause(since)
			return save(tx, r)
		}
		switch credited := r.Value.Credit(f.At(r.Guild, tx.Now)); {
		case !credited.IsDue(tx.Now):
			return f.progress(ctx, tx, r, credited)
		case r.Value.Stage == league.Resting:
			return f.beginSeason(ctx, tx, r)
		default:
			return f.openGames(ctx, tx, r, r.Value.League)
		}
	})
}

func (f *feature) beginSeason(ctx context.Context, tx *host.Tx, r record) error {
	rated := league.Ratings{}
	for _, entered := range r.Value.Members {
		m, err := tx.Member(ctx, r.Guild, entered.Player.ID)
		if err != nil {
			return err
		}
		rated[m.ID] = ratings.PoolOf(r.Value.Control).Standing(m).Rating.Points()
	}
	next, err := r.Value.Start(rated, tx.Now)
	if err != nil {
		return err
	}
	if r.Value.Season > 0 {
		past, err := f.read(ctx, r.Guild, seasonKey(r.Value.ID, r.Value.Season))
		if err == nil {
			err = f.progress(ctx, tx, past, r.Value.Archived(next))
		}
		if err != nil {
			return err
		}
	}
	return f.openGames(ctx, tx, r, next)
}

// openGames drafts a batch of games together with the fixtures that name them, so that a crash neither
// loses nor doubles one. They go through the channel's queue, behind the league's own posts.
func (f *feature) openGames(ctx context.Context, tx *host.Tx, r record, next league.League) error {
	l := r.Value
	next, opened := next.Tick(func(fixture league.Fixture) game.ID {
		const mostPairings = 100
		return host.ArrangedID(l.ID+ids.Event(next.Season), fixture.Division*mostPairings+int(fixture.ID), tx.Now)
	}, tx.Now)
	if err := f.progress(ctx, tx, r, next); err != nil {
		return err
	}
	for _, fixture := range opened {
		white, black := next.Divisions[fixture.Division].Players(fixture.Pairing)
		terms := game.Terms{Control: l.Control, Rated: true, NoFavours: true}
		started, _ := game.New(fixture.Game, white, black, chess.Start(), terms, f.At(r.Guild, tx.Now))
		g := storage.Game{Game: started, Guild: r.Guild, Round: storage.Round{
			League: l.ID, Season: next.Season, Division: fixture.Division + 1, Pairing: fixture.ID, Name: l.Name, Number: fixture.Round,
		}}
		if err := tx.Start(ctx, tx.Settle(g, host.Place{Channel: l.Channel, Threads: l.Threads}, host.ChannelQueue(l.Channel)), nil); err != nil {
			return err
		}
	}
	return nil
}

// recordResult enters a game's result in its season: in the league while that is its latest, and in the copy once it is over.
func (f *feature) recordResult(ctx context.Context, tx *host.Tx, _ game.Game, g *storage.Game) error {
	if g.Round.League == 0 {
		return nil
	}
	for _, key := range [...]storage.RecordKey{seasonKey(g.Round.League, g.Round.Season), current} {
		r, err := f.drafted(ctx, tx, g.Guild, key)
		if err != nil {
			return err
		} else if r.Value.ID != g.Round.League || r.Value.Season != g.Round.Season {
			continue
		}
		enter := r.Value.Record
		if g.Outcome.Ending == game.Ruled || g.Outcome.Ending == game.Voided {
			enter = r.Value.Overrule
		}
		if err := f.progress(ctx, tx, r, enter(g.ID, tournament.ResultOf(g.Game), tx.Now)); err != nil {
			return err
		}
	}
	return nil
}

package tournaments

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// openLife is how long a tournament without a start time waits to be started.
	openLife = 30 * game.Day
	// A start is missed once the bot has been away for more than patience around it.
	patience = 2 * time.Minute
	// A start that was missed by more than shortDelay waits for its time of day, when its players are awake.
	shortDelay = time.Hour
	// Any other is put back to a multiple of roundTime.
	roundTime = 5 * time.Minute
)

func isScheduled(t storage.Tournament) bool { return !t.Plan.Starts.IsZero() }

// dueOf returns when tick next has something to do, or zero.
func dueOf(t storage.Tournament) time.Time {
	switch open, next := t.State == tournament.Open, successorDue(t); {
	case open && !isScheduled(t):
		return t.Created.Add(openLife)
	case open && hasCheckIn(t) && !t.Plan.CheckingIn:
		return t.Plan.Starts.Add(-checkInTime)
	case open:
		return t.Plan.Starts
	case next.IsZero() || !t.NextRound.IsZero() && t.NextRound.Before(next):
		return t.NextRound
	default:
		return next
	}
}

// tick takes a tournament's next step by the clock. In a server that the bot has left, nothing begins until wake.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	guild := due.Guild
	if f.IsDown(guild) {
		return host.ErrServerDown
	}
	return Edit(ctx, f.Shard, host.Request{Guild: guild}, due.Tournament, func(tx *host.Tx, t storage.Tournament) error {
		server, err := f.Store.Server(ctx, guild)
		switch next := successorDue(t); {
		case err != nil:
			return err
		case dueOf(t).IsZero() || tx.Now.Before(dueOf(t)):
			Save(tx, t)
			return nil
		case t.State == tournament.Open && !isScheduled(t):
			return callOff(tx, t)
		case !t.Over() && !f.HasJoined(guild):
			t.Due = time.Time{}
			tx.Tournaments = append(tx.Tournaments, t)
			return nil
		case t.State == tournament.Open:
			return f.keepSchedule(ctx, tx, t, server)
		case !next.IsZero() && !tx.Now.Before(next):
			return f.openSuccessor(ctx, tx, t, server.Zone())
		default:
			return f.formatOf(t).Tick(ctx, tx, t)
		}
	})
}

// keepSchedule opens a tournament's check-in or starts it, whichever is due.
func (f *feature) keepSchedule(ctx context.Context, tx *host.Tx, t storage.Tournament, server storage.Server) error {
	_, noThread := f.Layouts.Of(t.Guild).Channel(t.Channel)
	allowed := server.Club.GameChannels
	switch early := t.Plan.Starts.Sub(tx.Now); {
	case noThread && len(allowed) > 0 && !slices.Contains(allowed, t.Channel):
		Announce(tx, t, channelClosed)
		return callOff(tx, withoutRepeat(t))
	case hasCheckIn(t) && !t.Plan.CheckingIn && early >= lastCall-patience:
		openCheckIn(tx, t)
		return nil
	case early < -patience || hasCheckIn(t) && closedFor(t, f.At(t.Guild, tx.Now)) > patience:
		postpone(tx, t, server.Zone())
		return nil
	}
	if err := f.begin(ctx, tx, t); !errors.Is(err, tournament.ErrTooFew) {
		return err
	}
	if planned := plannedAfter(t.Plan, tx.Now.Add(checkInTime), server.Zone()); !planned.IsZero() {
		t = withoutCheckIn(t)
		t.Plan.Starts = planned
		Announce(tx, t, asPlanned)
		Save(tx, Redraw(tx, t))
		return nil
	}
	Announce(tx, t, tooFewCame)
	return callOff(tx, t)
}

// begin starts a tournament with those who are present, seeded by the ratings that they have now.
func (f *feature) begin(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	if t.State == tournament.Open {
		t.Entrants, t.Plan.CheckingIn = starters(t), false
		for i, e := range t.Entrants {
			m, err := tx.Member(ctx, t.Guild, e.Player.ID)
			if err != nil {
				return err
			}
			t.Entrants[i].Rating, t.Entrants[i].Presence = ratingFor(t, m), ""
		}
	}
	return f.formatOf(t).Start(ctx, tx, t)
}

// postpone gives a tournament that has missed its start a new one, with a whole check-in before it.
func postpone(tx *host.Tx, t storage.Tournament, zone string) {
	soonest := tx.Now.Add(checkInTime)
	if t = withoutCheckIn(t); tx.Now.Sub(t.Plan.Starts) <= shortDelay {
		t.Plan.Starts = soonest.Add(roundTime - 1).Truncate(roundTime)
	} else {
		t.Plan.Starts = localtime.NextDaily(t.Plan.Anchor, soonest, zone)
	}
	t.Plan = withNextAfterStart(t.Plan, zone)
	Announce(tx, t, putBack)
	Save(tx, Redraw(tx, t))
}

func (f *feature) wake(server discord.GuildAvailable) {
	f.Host.Persist("wake a server's tournaments", func(ctx context.Context) error {
		return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
			events, err := f.Store.Tournaments(ctx, server.Guild, false, 0)
			for _, t := range events {
				if t.Due.IsZero() && !dueOf(t).IsZero() {
					Save(tx, t)
				}
			}
			return err
		})
	})
}

func (f *feature) loseChannel(ctx context.Context, tx *host.Tx, guild ids.Guild, channel ids.Channel) error {
	events, err := f.Store.Tournaments(ctx, guild, false, 0)
	for _, t := range events {
		if t.Channel == channel && isScheduled(t) {
			err = errors.Join(err, withoutChannel(tx, t))
		}
	}
	return err
}

// withoutChannel calls off what was to start by itself in a channel that is gone. One that has begun
// follows its games elsewhere, but its series does not.
func withoutChannel(tx *host.Tx, t storage.Tournament) error {
	if t = withoutRepeat(t); t.State == tournament.Open && isScheduled(t) {
		return callOff(tx, t)
	}
	Save(tx, t)
	return nil
}

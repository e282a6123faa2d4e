package tournaments

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

const (
	// maxTournaments bounds a server's tournaments that are not over.
	maxTournaments = 20
	// maxOrganised bounds those of one member who is no admin.
	maxOrganised = 2
	// openLife is how long a tournament waits to be started.
	openLife = 30 * game.Day
	// liveBreak lets players of a live tournament draw breath between rounds.
	liveBreak = time.Minute
)

const (
	errNoTournament       game.Refusal = "no such tournament"
	errNotOrganiser       game.Refusal = "neither the organiser nor an admin"
	errTooManyTournaments game.Refusal = "the server has too many tournaments"
	errTooManyOrganised   game.Refusal = "the member has too many tournaments"
)

func (f *feature) create(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	s := tournament.Settings{Name: c.Text("name"), Format: tournament.Format(c.Text("format"))}
	if s.Rounds, _ = c.Int("rounds"); s.Format == "" && s.Rounds > 0 {
		s.Format = tournament.Swiss
	}
	s.Format = cmp.Or(s.Format, tournament.RoundRobin)
	s.Double, _ = c.Bool("double")
	s.AllAtOnce, _ = c.Bool("all_at_once")
	if s.Control, err = c.TimeControl(chat.DefaultControl(c.Server.Club)); err != nil {
		return nil, err
	}
	if ratings.PoolOf(s.Control) == ratings.LivePool {
		if s.AllAtOnce {
			return nil, tournament.ErrLiveAllAtOnce
		}
		s.Break = liveBreak
	}
	if text := c.Text("break"); text == "none" || text == "0" {
		s.Break = 0
	} else if s.Break, err = c.LengthOption("break", s.Break); err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	// A whole field cannot get round its threads' slowmode by sharing the channel.
	v.Rooms = v.Rooms[:1]
	place, err := v.Place(c, s.Control, v.Anyone())
	if err != nil {
		return nil, err
	}
	return chat.Reply(c.Say("tournaments.opened", "Channel", chat.MentionChannel(place.Channel)), f.open(ctx, c, s, place))
}

// open makes a tournament that takes entries, with a post in the place.
func (f *feature) open(ctx context.Context, c *chat.Call, settings tournament.Settings, place host.Place) error {
	opened, err := tournament.New(tournament.ID(c.ID), settings, c.ID.Time())
	if err != nil {
		return err
	}
	return f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		others, err := f.Store.Tournaments(ctx, c.Guild, false, 0)
		switch {
		case err != nil:
			return err
		case len(others) >= maxTournaments:
			return errTooManyTournaments
		case !c.ByAdmin() && len(slices.DeleteFunc(others, func(t storage.Tournament) bool { return t.Organiser != c.User.ID })) >= maxOrganised:
			return errTooManyOrganised
		}
		t := storage.Tournament{Guild: c.Guild, Organiser: c.User.ID, Rated: c.Rated(), Channel: place.Channel, Threads: place.Threads}
		return f.progress(ctx, tx, t, opened, nil)
	})
}

func (f *feature) start(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	err := f.edit(ctx, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		if !isManaged(c, t) {
			return errNotOrganiser
		}
		next, pairings, err := t.Start(tx.Now)
		if err != nil {
			return err
		}
		return f.progress(ctx, tx, t, next, pairings)
	})
	return chat.Reply(c.Say("tournaments.started", "Tournament", title(c.Voice, t), "Channel", chat.MentionChannel(t.Channel)), err)
}

func askToCancel(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	switch {
	case t.Over():
		return nil, tournament.ErrOver
	case !isManaged(c, t):
		return nil, errNotOrganiser
	}
	m := c.Say("tournaments.ask-to-cancel", "Tournament", title(c.Voice, t))
	m.Rows = chat.Rows(c.Button("tournaments.call-off", discord.Danger, on(t, cancelVerb)), c.DismissButton("tournaments.keep", c.User.ID))
	return chat.Reply(m)
}

// cancel lets the games in progress go on as ordinary ones.
func (f *feature) cancel(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	err := f.edit(ctx, c.Request, t.ID, func(tx *host.Tx, t storage.Tournament) error {
		if !isManaged(c, t) {
			return errNotOrganiser
		}
		next, err := t.Cancel(tx.Now)
		if err == nil && len(t.Playing()) > 0 {
			err = f.updateRound(ctx, tx, t, t.Round)
		}
		if err != nil {
			return err
		}
		return f.release(ctx, tx, t, next, func(g storage.Game) {
			g.Terms.NoFavours, g.Round = false, storage.Round{}
			tx.UpdatePost(tx.SaveGame(g))
		})
	})
	return chat.FollowOn(c.Say("tournaments.cancelled", "Tournament", title(c.Voice, t)), err)
}

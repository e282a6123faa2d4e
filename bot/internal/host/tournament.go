package host

import (
	"context"
	"errors"
	"slices"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// MaxTournaments bounds a server's tournaments that are not over.
	MaxTournaments = 20
	// MaxOrganised bounds those of one member who is no admin.
	MaxOrganised = 2
	// OpenTournamentLife is how long a tournament waits to be started.
	OpenTournamentLife = 30 * game.Day
)

// The refusals that the host adds to those of a tournament.
const (
	ErrNoTournament       game.Refusal = "no such tournament"
	ErrNotOrganiser       game.Refusal = "neither the organiser nor an admin"
	ErrTooManyTournaments game.Refusal = "the server has too many tournaments"
	ErrTooManyOrganised   game.Refusal = "the member has too many tournaments"
)

// Tournament returns one of a server's tournaments.
func (h *Host) Tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	t, err := h.store.Tournament(ctx, guild, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = ErrNoTournament
	}
	return t, err
}

// Tournaments returns those of a server's that are over, or else the rest, newest first.
func (h *Host) Tournaments(ctx context.Context, guild ids.Guild, over bool, limit int) ([]storage.Tournament, error) {
	return h.store.Tournaments(ctx, guild, over, limit)
}

// CreateTournament opens a tournament for entries, with a post in the place.
func (h *Host) CreateTournament(ctx context.Context, r Request, admin bool, settings tournament.Settings, rated bool, place Place) error {
	opened, err := tournament.New(tournament.ID(r.Event), settings, r.Event.Time())
	if err != nil {
		return err
	}
	return h.transact(ctx, r.Event, func(d *draft) error {
		others, err := h.Tournaments(ctx, r.Guild, false, 0)
		switch {
		case err != nil:
			return err
		case len(others) >= MaxTournaments:
			return ErrTooManyTournaments
		case !admin && len(slices.DeleteFunc(others, func(t storage.Tournament) bool { return t.Organiser != r.Member })) >= MaxOrganised:
			return ErrTooManyOrganised
		}
		t := storage.Tournament{Guild: r.Guild, Organiser: r.Member, Rated: rated, Channel: place.Channel, Threads: place.Threads}
		return d.progress(ctx, t, opened, nil)
	})
}

func (h *Host) editTournament(ctx context.Context, r Request, id tournament.ID, edit func(*draft, storage.Tournament) error) error {
	return h.transact(ctx, r.Event, func(d *draft) error {
		t, err := h.Tournament(ctx, r.Guild, id)
		if err != nil {
			return err
		}
		return edit(d, t)
	})
}

// JoinTournament enters a member, who is seeded by their rating in its pool.
func (h *Host) JoinTournament(ctx context.Context, r Request, id tournament.ID, name, username string) error {
	return h.editTournament(ctx, r, id, func(d *draft, t storage.Tournament) error {
		m, err := h.Member(ctx, r.Guild, r.Member)
		if err != nil {
			return err
		}
		next, err := t.Join(game.Player{ID: r.Member, Name: name}, PoolOf(t.Settings.Control).Standing(m).Rating.Points())
		if err != nil {
			return err
		}
		return d.progress(ctx, t, next.WithUsername(r.Member, username), nil)
	})
}

// LeaveTournament takes a member out, and gives up their games in it.
func (h *Host) LeaveTournament(ctx context.Context, r Request, id tournament.ID) error {
	return h.editTournament(ctx, r, id, func(d *draft, t storage.Tournament) error { return d.withdraw(ctx, t, r.Member) })
}

func (d *draft) withdraw(ctx context.Context, t storage.Tournament, member ids.Member) error {
	next, err := t.Leave(member, d.now)
	if err != nil {
		return err
	}
	if err := d.progress(ctx, t, next, nil); err != nil {
		return err
	}
	return d.eachPlaying(ctx, t, func(g storage.Game) {
		if left, notices, notTheirs := g.Leave(member, d.host.nowAt(t.Guild, d.now)); notTheirs == nil {
			d.advance(g, left, notices)
		}
	})
}

func (d *draft) eachPlaying(ctx context.Context, t storage.Tournament, visit func(storage.Game)) error {
	for _, p := range t.Playing() {
		g, err := d.host.Game(ctx, t.Guild, p.Game)
		if err != nil {
			return err
		}
		visit(g)
	}
	return nil
}

// StartTournament begins the first round, for the organiser or an admin.
func (h *Host) StartTournament(ctx context.Context, r Request, admin bool, id tournament.ID) error {
	return h.editTournament(ctx, r, id, func(d *draft, t storage.Tournament) error {
		if !admin && t.Organiser != r.Member {
			return ErrNotOrganiser
		}
		next, pairings, err := t.Start(d.now)
		if err != nil {
			return err
		}
		return d.progress(ctx, t, next, pairings)
	})
}

// CancelTournament calls one off, for the organiser or an admin. Its games in progress go
// on as ordinary ones.
func (h *Host) CancelTournament(ctx context.Context, r Request, admin bool, id tournament.ID) error {
	return h.editTournament(ctx, r, id, func(d *draft, t storage.Tournament) error {
		if !admin && t.Organiser != r.Member {
			return ErrNotOrganiser
		}
		next, err := t.Cancel(d.now)
		if err != nil {
			return err
		}
		if err := d.progress(ctx, t, next, nil); err != nil {
			return err
		}
		return d.eachPlaying(ctx, t, func(g storage.Game) {
			g.Terms.NoFavours, g.Round = false, storage.Round{}
			d.updatePost(d.save(g))
		})
	})
}

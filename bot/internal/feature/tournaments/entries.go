package tournaments

import (
	"context"
	"errors"
	"slices"

	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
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

// tournament returns one of a server's tournaments.
func (f *feature) tournament(ctx context.Context, guild ids.Guild, id tournament.ID) (storage.Tournament, error) {
	t, err := f.Store.Tournament(ctx, guild, id)
	if errors.Is(err, storage.ErrNotFound) {
		err = ErrNoTournament
	}
	return t, err
}

// CreateTournament opens a tournament for entries, with a post in the place.
func (f *feature) CreateTournament(ctx context.Context, r host.Request, admin bool, settings tournament.Settings, rated bool, place host.Place) error {
	opened, err := tournament.New(tournament.ID(r.Event), settings, r.Event.Time())
	if err != nil {
		return err
	}
	return f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		others, err := f.Store.Tournaments(ctx, r.Guild, false, 0)
		switch {
		case err != nil:
			return err
		case len(others) >= MaxTournaments:
			return ErrTooManyTournaments
		case !admin && len(slices.DeleteFunc(others, func(t storage.Tournament) bool { return t.Organiser != r.Member })) >= MaxOrganised:
			return ErrTooManyOrganised
		}
		t := storage.Tournament{Guild: r.Guild, Organiser: r.Member, Rated: rated, Channel: place.Channel, Threads: place.Threads}
		return f.progress(ctx, tx, t, opened, nil)
	})
}

func (f *feature) editTournament(ctx context.Context, r host.Request, id tournament.ID, edit func(*host.Tx, storage.Tournament) error) error {
	return f.Host.Transact(ctx, r.Event, func(tx *host.Tx) error {
		t, err := f.tournament(ctx, r.Guild, id)
		if err != nil {
			return err
		}
		return edit(tx, t)
	})
}

// JoinTournament enters a member, who is seeded by their rating in its pool.
func (f *feature) JoinTournament(ctx context.Context, r host.Request, id tournament.ID, name, username string) error {
	return f.editTournament(ctx, r, id, func(tx *host.Tx, t storage.Tournament) error {
		m, err := f.Store.Member(ctx, r.Guild, r.Member)
		if err != nil {
			return err
		}
		next, err := t.Join(game.Player{ID: r.Member, Name: name}, ratings.PoolOf(t.Settings.Control).Standing(m).Rating.Points())
		if err != nil {
			return err
		}
		return f.progress(ctx, tx, t, next.WithUsername(r.Member, username), nil)
	})
}

// LeaveTournament takes a member out, and gives up their games in it.
func (f *feature) LeaveTournament(ctx context.Context, r host.Request, id tournament.ID) error {
	return f.editTournament(ctx, r, id, func(tx *host.Tx, t storage.Tournament) error { return f.withdraw(ctx, tx, t, r.Member) })
}

func (f *feature) withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error {
	next, err := t.Leave(member, tx.Now)
	if err != nil {
		return err
	}
	if err := f.progress(ctx, tx, t, next, nil); err != nil {
		return err
	}
	return f.eachPlaying(ctx, tx, t, func(g storage.Game) {
		if left, notices, notTheirs := g.Leave(member, f.At(t.Guild, tx.Now)); notTheirs == nil {
			tx.Advance(g, left, notices)
		}
	})
}

func (f *feature) eachPlaying(ctx context.Context, tx *host.Tx, t storage.Tournament, visit func(storage.Game)) error {
	for _, p := range t.Playing() {
		g, err := f.Game(ctx, t.Guild, p.Game)
		if err != nil {
			return err
		}
		visit(g)
	}
	return nil
}

// StartTournament begins the first round, for the organiser or an admin.
func (f *feature) StartTournament(ctx context.Context, r host.Request, admin bool, id tournament.ID) error {
	return f.editTournament(ctx, r, id, func(tx *host.Tx, t storage.Tournament) error {
		if !admin && t.Organiser != r.Member {
			return ErrNotOrganiser
		}
		next, pairings, err := t.Start(tx.Now)
		if err != nil {
			return err
		}
		return f.progress(ctx, tx, t, next, pairings)
	})
}

// CancelTournament calls one off, for the organiser or an admin. Its games in progress go
// on as ordinary ones.
func (f *feature) CancelTournament(ctx context.Context, r host.Request, admin bool, id tournament.ID) error {
	return f.editTournament(ctx, r, id, func(tx *host.Tx, t storage.Tournament) error {
		if !admin && t.Organiser != r.Member {
			return ErrNotOrganiser
		}
		next, err := t.Cancel(tx.Now)
		if err != nil {
			return err
		}
		if err := f.progress(ctx, tx, t, next, nil); err != nil {
			return err
		}
		return f.eachPlaying(ctx, tx, t, func(g storage.Game) {
			g.Terms.NoFavours, g.Round = false, storage.Round{}
			tx.UpdatePost(tx.SaveGame(g))
		})
	})
}

func (f *feature) forgetTournament(ctx context.Context, tx *host.Tx, r host.Request) error {
	for _, over := range [...]bool{false, true} {
		events, err := f.Store.Tournaments(ctx, r.Guild, over, 0)
		if err != nil {
			return err
		}
		for _, t := range events {
			if _, entered := t.Seat(r.Member); !entered && t.Organiser != r.Member {
				continue
			}
			if t.Organiser == r.Member {
				t.Organiser = 0
			}
			return f.progress(ctx, tx, f.updatePost(tx, t), t.Forget(r.Member, tx.Now), nil)
		}
	}
	return nil
}

// expel takes a barred member out of the tournaments that they play in or organise.
func (f *feature) expel(ctx context.Context, tx *host.Tx, r host.Request) error {
	events, err := f.Store.Tournaments(ctx, r.Guild, false, 0)
	for _, t := range events {
		if t.Organiser == r.Member {
			t.Organiser = 0
			t = f.updatePost(tx, t)
			f.save(tx, t)
		}
		if t.Has(r.Member) && err == nil {
			err = f.withdraw(ctx, tx, t, r.Member)
		}
	}
	return err
}

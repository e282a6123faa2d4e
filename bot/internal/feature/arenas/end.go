package arenas

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// finish tells the games in progress that they no longer count. It writes none of them, so no move can hold it up.
func (f *feature) finish(ctx context.Context, tx *host.Tx, t storage.Tournament, at time.Time) error {
	t = tournaments.Advance(tx, t, t.Finish(at))
	playing, err := f.end(ctx, tx, t)
	if err != nil {
		return err
	}
	for _, id := range playing {
		n := noticeOf(outlasted, t, host.GameQueue(id))
		n.Game = id
		tx.Send(n)
	}
	return award(ctx, f.ledger(tx, t))
}

// Cancel implements [tournaments.Format].
func (f *feature) Cancel(ctx context.Context, tx *host.Tx, t storage.Tournament) error {
	next, err := t.Cancel(tx.Now)
	if err != nil {
		return err
	}
	playing, err := f.end(ctx, tx, tournaments.Advance(tx, t, next))
	for _, id := range playing {
		g, err := f.Game(ctx, t.Guild, id)
		if err != nil {
			return err
		} else if !g.Over() {
			tournaments.SetFree(tx, g)
		}
	}
	return err
}

// end drafts an arena that is over, and returns the games that it still had. It writes their players'
// records, so that a result at the same moment is either in the final standings or too late.
func (f *feature) end(ctx context.Context, tx *host.Tx, t storage.Tournament) (playing []game.ID, _ error) {
	l := f.ledger(tx, t)
	h, err := l.hall(ctx)
	players, playersErr := l.players(ctx)
	for _, p := range players {
		if id := p.Value.Playing; id != 0 {
			p.Value.Playing = 0
			if err = errors.Join(err, p.Save(tx)); !slices.Contains(playing, id) {
				playing = append(playing, id)
			}
		}
	}
	tournaments.Save(tx, t)
	tournaments.Announce(tx, t, ended)
	requestEdit(tx, t, &h.Value, editBegun)
	h.Due, h.Value.Boards = time.Time{}, nil
	return playing, errors.Join(err, playersErr, h.Save(tx))
}

func award(ctx context.Context, l ledger) error {
	standings, err := l.standings(ctx)
	if err != nil {
		return err
	}
	event := trophies.EventOf(l.t)
	event.Players = 0 // Only those who played or scored count.
	var places []trophies.Place
	for _, s := range standings {
		if s.Points > 0 || s.Played() > 0 {
			event.Players++
		}
		switch {
		case s.Points == 0 || s.Rank == 0:
		case s.Played() == 0: // Forfeits alone earn nothing.
			places = append(places, trophies.Place{Rank: s.Rank})
		default:
			places = append(places, trophies.Place{Member: s.Entrant.Player.ID, Rank: s.Rank})
		}
	}
	return trophies.Award(ctx, l.tx, event, places)
}

// loseChannel ends the arenas of a channel that is gone, as they stand: nobody could join or pause.
func (f *feature) loseChannel(ctx context.Context, tx *host.Tx, guild ids.Guild, channel ids.Channel) error {
	events, err := f.Store.Tournaments(ctx, guild, false, 0)
	for _, t := range events {
		if t.Settings.Format != tournament.Arena || t.Channel != channel || t.State != tournament.Running || err != nil {
			continue
		}
		if t, err = tournaments.Drafted(ctx, tx, f.Store, guild, t.ID); err == nil {
			err = f.finish(ctx, tx, t, tx.Now)
		}
	}
	return err
}

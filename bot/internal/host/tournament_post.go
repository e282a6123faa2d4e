package host

import (
	"context"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// rehomeTournament has a tournament follow a game out of its channel, which is gone.
func (d *draft) rehomeTournament(ctx context.Context, g storage.Game, place Place) error {
	t, err := d.host.Tournament(ctx, g.Guild, g.Round.Tournament)
	if err == nil && t.Channel == g.Home.Channel {
		t.Channel, t.Threads, t.Post = place.Channel, place.Threads, 0
		d.saveTournament(d.updateTournamentPost(t))
	}
	return err
}

func (h *Host) deliverTournament(ctx context.Context, n delivery) error {
	drawn, err := h.Tournament(ctx, n.Guild, n.Tournament)
	switch {
	case err != nil:
		return err
	case n.Kind == storage.RoundBegun && (drawn.Over() || drawn.Round != n.Round),
		n.Kind == storage.RoundOver && (drawn.NextRound.IsZero() || drawn.Round != n.Round):
		return h.drop(ctx, n.Notice)
	}
	post, err := n.once(func() (ids.Message, error) { return h.courier.PostTournament(ctx, n.Notice, drawn) })
	trouble, undeliverable := troubleIn(err)
	if undeliverable && !h.presence.isDown(n.Guild) {
		h.log.Warn("cannot post about a tournament", "channel", drawn.Channel, "error", err)
	} else if err != nil {
		return err
	}
	if n.Kind != storage.UpdateTournament {
		return h.drop(ctx, n.Notice)
	}
	return h.editTournament(ctx, Request{Guild: n.Guild}, n.Tournament, func(d *draft, t storage.Tournament) error {
		d.DropNotices, t.Stale = []storage.Notice{n.Notice}, false
		deleted := trouble == storage.ChannelGone && drawn.Post != 0
		if deleted {
			t.Post = 0
		} else if t.Post == 0 && t.Channel == drawn.Channel {
			t.Post = post
		}
		if deleted || t.Version != drawn.Version {
			t = d.updateTournamentPost(t)
		}
		d.saveTournament(t)
		return nil
	})
}

package tournaments

import (
	"context"

	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// rehome has a tournament follow a game out of its channel, if that is gone.
func (f *feature) rehome(ctx context.Context, tx *host.Tx, g storage.Game, place host.Place) error {
	if g.Round.Tournament == 0 || g.Home.Trouble != storage.ChannelGone {
		return nil
	}
	t, err := Find(ctx, f.Store, g.Guild, g.Round.Tournament)
	if err == nil && t.Channel == g.Home.Channel {
		t.Channel, t.Threads, t.Post = place.Channel, place.Threads, 0
		Save(tx, Redraw(tx, withoutRepeat(t)))
	}
	return err
}

// deliverPost makes or updates a tournament's post.
func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	drawn, err := Find(ctx, f.Store, n.Guild, n.Tournament)
	if err != nil {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := f.post(ctx, f.VoiceIn(n.Guild), drawn)
		if err == nil && !drawn.Plan.Pinged && !drawn.Over() {
			m, err = f.withRolePing(ctx, m, drawn)
		}
		if err != nil {
			return 0, err
		}
		return f.PostOrEdit(ctx, n.Notice, drawn.Channel, drawn.Post, m)
	}, func(tx *host.Tx, sent host.Sent) error { return f.notePost(ctx, tx, drawn, sent) })
}

// notePost has the post drawn again if it was deleted, or if the tournament has changed since it was drawn.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, drawn storage.Tournament, sent host.Sent) error {
	t, err := Find(ctx, f.Store, drawn.Guild, drawn.ID)
	if err != nil {
		return err
	}
	gone := sent.Trouble == storage.ChannelGone
	deleted := gone && drawn.Post != 0
	if t.Stale, t.Plan.Pinged = false, true; deleted {
		t.Post = 0
	} else if t.Post == 0 && t.Channel == drawn.Channel {
		t.Post = sent.Message
	}
	if deleted || t.Version != drawn.Version {
		t = Redraw(tx, t)
	}
	if gone && !deleted && t.Channel == drawn.Channel {
		return withoutChannel(tx, t) // It may have been deleted while the bot was away.
	}
	Save(tx, t)
	return nil
}

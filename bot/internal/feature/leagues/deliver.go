package leagues

import (
	"context"

	"pawnpost/bot/internal/feature/leagues/league"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// deliverPost makes or updates the post of the league, or of a finished season.
func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	drawn, err := f.read(ctx, n.Guild, n.Record)
	if err != nil {
		return err
	} else if drawn.Value.Channel != host.ChannelOf(n.Notice) {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m := post(f.VoiceIn(n.Guild), drawn)
		if drawn.Value.Post == 0 {
			return f.SendMarked(ctx, n.Notice, m, standingsControl(drawn))
		}
		return f.PostOrEdit(ctx, n.Notice, drawn.Value.Channel, drawn.Value.Post, m)
	}, func(tx *host.Tx, sent host.Sent) error { return f.notePost(ctx, tx, drawn, sent) })
}

// notePost has the post drawn again if its record has changed meanwhile. The league's own is also
// made again if it was deleted, since members join by it.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, drawn record, sent host.Sent) error {
	r, err := f.read(ctx, drawn.Guild, drawn.Key)
	if err != nil || r.Value.ID != drawn.Value.ID || r.Value.Channel != drawn.Value.Channel {
		return err
	}
	deleted := r.Key == current && sent.Trouble == storage.ChannelGone && drawn.Value.Post != 0
	if r.Value.Stale = false; deleted {
		r.Value.Post = 0
	} else if r.Value.Post == 0 {
		r.Value.Post = sent.Message
	}
	if deleted || r.Version != drawn.Version {
		r = redrawn(tx, r)
	}
	if err := save(tx, r); err != nil || drawn.Value.Post != 0 {
		return err
	}
	return f.noteTrouble(ctx, tx, drawn, sent)
}

// noteTrouble pauses the league if its channel has refused a new message.
func (f *feature) noteTrouble(ctx context.Context, tx *host.Tx, drawn record, sent host.Sent) error {
	if sent.Trouble == "" || sent.Trouble == storage.PostRejected {
		return nil
	}
	return f.loseChannel(ctx, tx, drawn.Guild, drawn.Value.Channel)
}

// deliverOpening says that a season has begun, if it is still on.
func (f *feature) deliverOpening(ctx context.Context, n host.Delivery) error {
	r, err := f.read(ctx, n.Guild, current)
	if l := r.Value; err != nil {
		return err
	} else if l.Stage != league.Playing || seasonKey(l.ID, l.Season) != n.Record || l.Channel != host.ChannelOf(n.Notice) {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		return f.SendMarked(ctx, n.Notice, opening(f.VoiceIn(n.Guild), r.Value), openingControl(r.Value))
	}, func(tx *host.Tx, sent host.Sent) error { return f.noteTrouble(ctx, tx, r, sent) })
}

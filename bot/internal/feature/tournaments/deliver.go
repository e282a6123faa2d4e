package tournaments

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// rehome has a tournament follow a game out of its channel, if that is gone.
func (f *feature) rehome(ctx context.Context, tx *host.Tx, g storage.Game, place host.Place) error {
	if g.Round.Tournament == 0 || g.Home.Trouble != storage.ChannelGone {
		return nil
	}
	t, err := f.tournament(ctx, g.Guild, g.Round.Tournament)
	if err == nil && t.Channel == g.Home.Channel {
		t.Channel, t.Threads, t.Post = place.Channel, place.Threads, 0
		save(tx, updatePost(tx, t))
	}
	return err
}

// deliver posts an announcement, or makes or updates the tournament's post.
func (f *feature) deliver(ctx context.Context, n host.Delivery) error {
	drawn, err := f.tournament(ctx, n.Guild, n.Tournament)
	switch {
	case err != nil:
		return err
	case n.Kind == storage.RoundBegun && (drawn.Over() || drawn.Round != n.Round),
		n.Kind == storage.RoundOver && (drawn.NextRound.IsZero() || drawn.Round != n.Round):
		return n.Drop(ctx)
	case n.Kind == storage.RoundBegun:
		return f.postRound(ctx, n, drawn)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		m, err := announcement(f.VoiceIn(n.Guild), drawn, n.Kind)
		if err != nil {
			return 0, chat.Rejected(err)
		} else if n.Kind == storage.UpdateTournament {
			return f.PostOrEdit(ctx, n.Notice, drawn.Channel, drawn.Post, m)
		}
		return f.Send(ctx, n.Notice, drawn.Channel, m)
	}, func(tx *host.Tx, sent host.Sent) error {
		if n.Kind != storage.UpdateTournament {
			return nil
		}
		return f.notePost(ctx, tx, drawn, sent)
	})
}

// notePost has the post drawn again if it was deleted, or if the tournament has changed since it was drawn.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, drawn storage.Tournament, sent host.Sent) error {
	t, err := f.tournament(ctx, drawn.Guild, drawn.ID)
	deleted := sent.Trouble == storage.ChannelGone && drawn.Post != 0
	if t.Stale = false; deleted {
		t.Post = 0
	} else if t.Post == 0 && t.Channel == drawn.Channel {
		t.Post = sent.Message
	}
	if deleted || t.Version != drawn.Version {
		t = updatePost(tx, t)
	}
	save(tx, t)
	return err
}

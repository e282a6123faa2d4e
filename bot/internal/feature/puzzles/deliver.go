package puzzles

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	p, err := f.postingOf(ctx, f.Reader, n.Guild, n.Puzzle)
	if err != nil && !isGone(err) {
		return err
	} else if isGone(err) || p.tooLate(f.Clock.Now()) {
		return n.Drop(ctx)
	}
	channel := host.ChannelOf(n.Notice)
	return n.Post(ctx, func() (ids.Message, error) { return f.sendPost(ctx, n.Notice, p) }, func(tx *host.Tx, sent host.Sent) (err error) {
		if p.Day != 0 {
			err = f.noteDailyTrouble(ctx, tx, n.Guild, channel, sent.Trouble)
		}
		if err != nil || sent.Trouble != "" {
			return err
		}
		// An earlier try may have drawn it, before anyone had solved it.
		return f.placePost(ctx, tx, storage.PuzzlePost{Guild: n.Guild, Puzzle: n.Puzzle}, storage.Place{Channel: channel, Message: sent.Message})
	})
}

// tooLate reports whether a post that has waited in the outbox would now be a backlog.
func (p posting) tooLate(now time.Time) bool {
	day, timely := scheduleOf(p.Server.Daily.DailySettings).Latest(now)
	return p.Closed || p.Day != 0 && (day > p.Day || !timely)
}

func (f *feature) sendPost(ctx context.Context, n storage.Notice, p posting) (ids.Message, error) {
	var role ids.Role
	if p.Day != 0 {
		role = p.Server.Daily.Role
	}
	m, err := f.drawPost(p, role)
	if f.Layouts.Of(n.Guild).IsForum(host.ChannelOf(n)) {
		err = errors.New("a forum takes no messages; /admin daily says how to mend that")
	}
	if err != nil {
		return 0, chat.Rejected(err)
	}
	return f.SendMarked(ctx, n, m, postControl(n.Puzzle))
}

// deliverUpdate edits the messages that show a post, and has that done again if it has changed meanwhile.
func (f *feature) deliverUpdate(ctx context.Context, n host.Delivery) error {
	drawn, err := f.postingOf(ctx, f.Reader, n.Guild, n.Puzzle)
	gone := isGone(err)
	if err != nil && !gone {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
		if gone {
			return 0, nil
		}
		m, err := f.drawPost(drawn, 0)
		if err != nil {
			return 0, chat.Rejected(err)
		}
		for _, place := range drawn.Places {
			if _, err := f.PostOrEdit(ctx, n.Notice, place.Channel, place.Message, m); err != nil && !chat.IsUndeliverable(err) {
				return 0, err
			}
		}
		return 0, nil
	}, func(tx *host.Tx, _ host.Sent) error {
		post, err := f.Store.PuzzlePost(ctx, n.Guild, n.Puzzle)
		post.Stale = false
		savePost(tx, post, post.Version != drawn.Version)
		return err
	})
}

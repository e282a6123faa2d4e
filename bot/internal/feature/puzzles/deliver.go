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
	if err != nil {
		return err
	} else if p.tooLate(f.Clock.Now()) {
		return n.Drop(ctx)
	} else if p.gone() {
		return n.Finish(ctx, func(tx *host.Tx) error { return f.announceAnother(ctx, tx, n.Notice) })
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

// announceAnother replaces a daily puzzle that was lost before it could be posted.
func (f *feature) announceAnother(ctx context.Context, tx *host.Tx, n storage.Notice) error {
	s, err := f.Store.Server(ctx, n.Guild)
	if err != nil || s.Daily.Puzzle != n.Puzzle {
		return err
	}
	s.Daily.Announced--
	err = f.turnDay(ctx, tx, &s, false)
	tx.Servers = append(tx.Servers, s)
	return err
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
	if err != nil {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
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

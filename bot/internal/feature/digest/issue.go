package digest

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/feature/trophies"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// issue is one week's digest. It is stored as JSON, so its fields keep their names.
type issue struct {
	Channel ids.Channel
	// Closed is when its week ended.
	Closed time.Time
	// Post is zero until it has been posted.
	Post           ids.Message
	Games, Players int
	// Cut says that there were more games than a digest reads.
	Cut, MostlyLive bool
	Won             []win
	MoreWon         int
	Upsets          []upset
	Streaks         []streak
	Coming          []fixture
}

// win is an event with those who came first. One who finished no game in the week has no name.
type win struct {
	trophies.Event
	Winners []game.Player
}

// fixture is an event that is not over. Season is set for a league.
type fixture struct {
	Name    string
	Channel ids.Channel
	Starts  time.Time
	Running bool
	Season  int
}

type record = host.Record[issue]

func (i issue) named() (members []ids.Member) {
	for _, w := range i.Won {
		for _, p := range w.Winners {
			members = append(members, p.ID)
		}
	}
	for _, u := range i.Upsets {
		members = append(members, u.Winner.ID, u.Loser.ID)
	}
	for _, s := range i.Streaks {
		members = append(members, s.Player.ID)
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// saveAndShow drafts a digest, and the notice that posts or edits it.
func saveAndShow(tx *host.Tx, r record) error {
	n := host.NoticeOf(postIssue, host.ChannelQueue(r.Value.Channel))
	n.Guild, n.Record, r.Members = r.Guild, r.Key, r.Value.named()
	tx.Send(n)
	return r.Save(tx)
}

// forget takes out the lines about a member.
func forget(_ context.Context, tx *host.Tx, stored storage.Record, member ids.Member) error {
	r, err := host.Decode[issue](stored, nil)
	if err != nil {
		return err
	}
	i := &r.Value
	for at, w := range i.Won {
		i.Won[at].Winners = slices.DeleteFunc(w.Winners, func(p game.Player) bool { return p.ID == member })
	}
	i.Won = slices.DeleteFunc(i.Won, func(w win) bool { return len(w.Winners) == 0 })
	i.Upsets = slices.DeleteFunc(i.Upsets, func(u upset) bool { return u.Winner.ID == member || u.Loser.ID == member })
	i.Streaks = slices.DeleteFunc(i.Streaks, func(s streak) bool { return s.Player.ID == member })
	return saveAndShow(tx, r)
}

// deliverIssue posts a digest, or edits it once it is posted.
func (f *feature) deliverIssue(ctx context.Context, n host.Delivery) error {
	r, err := host.Decode[issue](f.Store.Record(ctx, n.Guild, issueRecord, n.Record))
	if err != nil {
		return err
	} else if r.Version == 0 {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		post, err := f.findPost(ctx, n.Notice, r)
		if err != nil {
			return 0, err
		}
		return f.PostOrEdit(ctx, n.Notice, r.Value.Channel, post, message(f.VoiceIn(n.Guild), r))
	}, func(tx *host.Tx, sent host.Sent) error {
		if r.Value.Post != 0 {
			return nil
		}
		return f.notePost(ctx, tx, n.Notice, sent)
	})
}

// findPost returns a week's post, or zero. It searches from the week's end, since a restored store
// knows nothing of an earlier attempt, and may have other games to choose the mark by.
func (f *feature) findPost(ctx context.Context, n storage.Notice, r record) (ids.Message, error) {
	if r.Value.Post != 0 {
		return r.Value.Post, nil
	}
	n.Created = r.Value.Closed
	for _, live := range [...]bool{false, true} {
		if post, err := f.FindMarked(ctx, n, mark(r.Key, live)); post != 0 || err != nil && !chat.IsUndeliverable(err) {
			return post, err
		}
	}
	return 0, nil
}

// notePost drops a digest that could not be posted, and keeps why for the admins.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, n storage.Notice, sent host.Sent) error {
	s, err := f.Store.Server(ctx, n.Guild)
	if err != nil {
		return err
	} else if s.Club.Digest == host.ChannelOf(n) && s.Club.DigestTrouble != sent.Trouble {
		s.Club.DigestTrouble = sent.Trouble
		tx.Servers = append(tx.Servers, s)
	}
	r, err := host.Decode[issue](f.Store.Record(ctx, n.Guild, issueRecord, n.Record))
	if err != nil || r.Version == 0 {
		return err
	} else if r.Value.Post = sent.Message; sent.Message == 0 {
		tx.DropRecords = append(tx.DropRecords, r.Record)
		return nil
	}
	return r.Save(tx)
}

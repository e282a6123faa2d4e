package sets

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The notices of an assignment, which wait in its channel's queue. Record is the set's key, a slash and the assignment.
const (
	// postNotice makes its post, or brings that up to date. updateNotice only does the latter, so it brings back no deleted post.
	postNotice     game.NoticeKind = "set_post"
	updateNotice   game.NoticeKind = "set_update"
	reminderNotice game.NoticeKind = "set_reminder"
)

func (s set) notify(tx *host.Tx, kind game.NoticeKind, a assignment) {
	n := host.NoticeOf(kind, host.ChannelQueue(a.Channel))
	n.Guild, n.Record = s.Guild, s.Key+"/"+keyOf(a.ID)
	tx.Send(n)
}

func (s set) updatePosts(tx *host.Tx) {
	for _, a := range s.Value.Assignments {
		s.notify(tx, updateNotice, a)
	}
}

// subjectOf returns a notice's set, which may be deleted, and its assignment, which is nil once that is closed.
func (f *feature) subjectOf(ctx context.Context, n storage.Notice) (set, *assignment, error) {
	s, err := f.stored(ctx, n.Guild, eventOf(part(string(n.Record), 0)))
	return s, s.assignment(eventOf(part(string(n.Record), 1))), err
}

// tick sends the reminders that are due, or goes on deleting.
func (f *feature) tick(ctx context.Context, due storage.Due) error {
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		s, err := f.stored(ctx, due.Guild, eventOf(string(due.RecordKey)))
		if err != nil || s.Due.IsZero() {
			return err
		} else if s.Value.Deleted {
			return f.purge(ctx, tx, s)
		}
		for i, a := range s.Value.Assignments {
			if !a.Remind.IsZero() && !a.Remind.After(tx.Now) {
				s.Value.Assignments[i].Remind = time.Time{}
				s.notify(tx, reminderNotice, a)
			}
		}
		return s.save(tx)
	})
}

func (f *feature) deliverPost(ctx context.Context, n host.Delivery) error {
	drawn, a, err := f.subjectOf(ctx, n.Notice)
	if err != nil {
		return err
	} else if a == nil {
		return n.Drop(ctx)
	}
	silenced, err := f.silenced(ctx, drawn)
	if err != nil {
		return err
	}
	return n.Post(ctx, func() (ids.Message, error) {
		message, err := f.refresh(ctx, n.Notice, drawn, *a)
		if n.Kind != postNotice || message != 0 && !chat.IsUndeliverable(err) {
			return message, err
		}
		mark := drawn.control(startVerb, 0, ids.Format(a.ID))
		if silenced {
			// An attempt whose answer was lost may have made the post, which names its author.
			found := *a
			if found.Message, err = f.FindMarked(ctx, n.Notice, mark); err != nil {
				return 0, err
			}
			return f.refresh(ctx, n.Notice, drawn, found)
		}
		m := post(f.VoiceIn(n.Guild), drawn, *a)
		if a.Ping {
			m.PingRoles = []ids.Role{a.Role}
		}
		return f.SendMarked(ctx, n.Notice, m, mark)
	}, func(tx *host.Tx, sent host.Sent) error {
		return f.notePost(ctx, tx, n.Notice, drawn.Value.Deleted, sent)
	})
}

// silenced reports whether a set is deleted or its author barred, either of which may come while a notice waits.
func (f *feature) silenced(ctx context.Context, s set) (bool, error) {
	server, err := f.Store.Server(ctx, s.Guild)
	return s.Value.Deleted || slices.Contains(server.Club.Barred, s.author().ID), err
}

// refresh edits an assignment's post, if it has one, and returns that.
func (f *feature) refresh(ctx context.Context, n storage.Notice, s set, a assignment) (ids.Message, error) {
	if a.Message == 0 {
		return 0, nil
	}
	return f.PostOrEdit(ctx, n, a.Channel, a.Message, post(f.VoiceIn(s.Guild), s, a))
}

// notePost drafts what became of a post. A deleted set forgets it once it has been closed.
func (f *feature) notePost(ctx context.Context, tx *host.Tx, n storage.Notice, closed bool, sent host.Sent) error {
	s, a, err := f.subjectOf(ctx, n)
	switch {
	case err != nil || a == nil:
		return err
	case closed:
		id := a.ID
		s.Value.Assignments, s.Due = slices.DeleteFunc(s.Value.Assignments, func(other assignment) bool { return other.ID == id }), tx.Now
	case sent.Trouble == storage.ChannelGone, sent.Trouble != "" && a.Message == 0:
		a.Message, a.Lost = 0, true
	case sent.Trouble == "" && n.Kind == postNotice:
		a.Message, a.Lost = sent.Message, sent.Message == 0
	default:
		return nil
	}
	return s.Save(tx)
}

// post is an assignment's public message. It tells solvers who will see their tries before they start.
func post(v chat.Voice, s set, a assignment) discord.Message {
	if s.Value.Deleted {
		return v.Say("sets.post.deleted")
	}
	var role, due string
	if a.Role != 0 {
		role = v.T("sets.post.for", "Role", chat.MentionRole(a.Role))
	}
	if !a.Due.IsZero() {
		due = v.T("sets.post.due", "Date", chat.Date(a.Due), "Countdown", chat.Countdown(a.Due))
	}
	author := v.Name(s.author())
	return discord.Message{
		Text: chat.Lines(chat.Joined(" · ", v.N("sets.post.title", len(s.Value.Items), "Set", s.title(), "Author", author), role), due,
			v.T("sets.post.privacy", "Author", author)),
		Rows: chat.Rows(v.Button("sets.button.start", discord.Primary, s.control(startVerb, 0, ids.Format(a.ID)))),
	}
}

// deliverReminder reminds a channel, unless the due date has passed or moved, the post is gone, or the author is barred.
func (f *feature) deliverReminder(ctx context.Context, n host.Delivery) error {
	s, a, err := f.subjectOf(ctx, n.Notice)
	if err != nil {
		return err
	} else if a == nil || a.Message == 0 || !a.Remind.IsZero() || !a.Due.After(f.Now(n.Guild).At) {
		return n.Drop(ctx)
	}
	if silenced, err := f.silenced(ctx, s); err != nil {
		return err
	} else if silenced {
		return n.Drop(ctx)
	}
	return n.Post(ctx, func() (ids.Message, error) {
		// The edit tells whether a moderator has deleted the post.
		_, err := f.refresh(ctx, n.Notice, s, *a)
		if trouble, final := host.TroubleIn(err); trouble == storage.ChannelGone || err != nil && !final {
			return 0, err
		}
		v, mark := f.VoiceIn(n.Guild), s.control(startVerb, 1, ids.Format(a.ID))
		text := v.T("sets.reminder", "Set", s.title(), "Countdown", chat.Countdown(a.Due))
		if a.Role != 0 {
			text = chat.MentionRole(a.Role) + " " + text
		}
		m := discord.Message{
			Text: chat.Lines(text, chat.Small(v.T("sets.reminder-privacy"))), ReplyTo: a.Message,
			Rows: chat.Rows(v.Button("sets.button.start", discord.Primary, mark)),
		}
		if ping, err := f.stillPings(ctx, s, *a); err != nil {
			return 0, err
		} else if ping {
			m.PingRoles = []ids.Role{a.Role}
		}
		return f.SendMarked(ctx, n.Notice, m, mark)
	}, func(tx *host.Tx, sent host.Sent) error { return f.notePost(ctx, tx, n.Notice, false, sent) })
}

// stillPings reports whether the author could ping an assignment's role there now, as well as when they assigned it.
func (f *feature) stillPings(ctx context.Context, s set, a assignment) (bool, error) {
	if !a.Ping {
		return false, nil
	}
	return f.StillPings(ctx, s.Guild, a.Channel, s.author().ID, a.Role)
}

package host

import (
	"context"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// editMember commits a member's record as edit leaves it, with whatever else edit drafts.
func (h *Host) editMember(ctx context.Context, r Request, edit func(*draft, *storage.Member) error) (after storage.Member, err error) {
	err = h.transact(ctx, r.Event, func(d *draft) (err error) {
		if after, err = h.Member(ctx, r.Guild, r.Member); err != nil {
			return err
		}
		if err := edit(d, &after); err != nil {
			return err
		}
		d.saveMember(after)
		return nil
	})
	return after, err
}

// ChangeSettings saves a member's preferences. A digest comes every day at the time
// when it was turned on.
func (h *Host) ChangeSettings(ctx context.Context, r Request, change func(*storage.Settings)) (storage.Member, error) {
	return h.editMember(ctx, r, func(d *draft, m *storage.Member) error {
		change(&m.Settings)
		if !m.Settings.Digest {
			m.Due = time.Time{}
		} else if m.Due.IsZero() {
			m.Due = d.now.Add(game.Day)
		}
		return nil
	})
}

// tickMember sends a digest. Those missed during an outage are not made up for. The digest
// of a member with no game, or in a server that the bot has left, sleeps until wakeDigests.
func (h *Host) tickMember(ctx context.Context, guild ids.Guild, id ids.Member) error {
	return h.transact(ctx, 0, func(d *draft) error {
		m, err := h.Member(ctx, guild, id)
		// A member who was erased since they fell due must not come back.
		if err != nil || m.Due.IsZero() || m.Due.After(d.now) {
			return err
		}
		games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Member: id, Limit: 1})
		if err != nil || len(games) == 0 || !h.presence.hasJoined(guild) {
			m.Due = time.Time{}
			d.saveMember(m)
			return err
		}
		m.Due = m.Due.Add(d.now.Sub(m.Due).Truncate(game.Day) + game.Day)
		d.saveMember(m)
		if !m.Vacation.Active(d.now) {
			n := noticeOf(storage.Digest, storage.Queue(id))
			n.Guild, n.Member = guild, id
			d.send(n)
		}
		return nil
	})
}

func (d *draft) wakeDigests(ctx context.Context, guild ids.Guild, players [2]game.Player) error {
	for _, player := range players {
		m, err := d.member(ctx, guild, player.ID)
		if err != nil {
			return err
		}
		if m.Settings.Digest && m.Due.IsZero() {
			m.Due = d.now.Add(game.Day)
			d.saveMember(m)
		}
	}
	return nil
}

func (d *draft) stopDigest(ctx context.Context, guild ids.Guild, id ids.Member) error {
	m, err := d.host.Member(ctx, guild, id)
	if err == nil && m.Settings.Digest {
		m.Settings.Digest, m.Due = false, time.Time{}
		d.saveMember(m)
	}
	return err
}

// remind sends a reminder where its player wants it.
func (d *draft) remind(ctx context.Context, g storage.Game, reminder game.Notice) error {
	m, err := d.host.Member(ctx, g.Guild, g.Players[reminder.Side].ID)
	n := storage.Notice{Notice: reminder}
	switch m.Settings.Reminders {
	case storage.RemindNever:
		return err
	case storage.RemindByDM:
		n.Kind, n.Queue, n.Member = storage.DirectReminder, storage.Queue(m.ID), m.ID
	}
	d.notify(g, n)
	return err
}

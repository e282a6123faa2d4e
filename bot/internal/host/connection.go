package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The methods here take the gateway's news. None of them blocks.

// Connected says that events flow again. After a new session, as opposed to a
// resumed one, each of its servers has a backlog to be read.
func (h *Host) Connected(bot ids.Member, resumed bool, guilds []ids.Guild) {
	if !resumed {
		now := h.clock.Now()
		if h.downtime.Until.IsZero() {
			h.downtime.Until = now
		}
		since := earlier(h.uptime.heard(), h.backlogs.takeCutOff(now))
		for _, left := range h.backlogs.others(guilds) {
			h.GuildRemoved(left)
		}
		h.uptime.setJoined(guilds)
		for _, guild := range guilds {
			h.uptime.guildDown(guild, now)
			h.backlogs.open(guild, since)
		}
	} else {
		h.backlogs.takeCutOff(time.Time{})
	}
	h.uptime.setConnected(true, h.clock.Now())
	h.uptime.pulse.prompt()
	h.Persist("read the outbox", h.outbox.resume)
	h.retention.connected(bot, resumed)
}

// Disconnected says that no event has come through for so long.
func (h *Host) Disconnected(silence time.Duration) {
	since := h.clock.Now().Add(-silence)
	h.uptime.setConnected(false, since)
	h.uptime.leave(since)
	h.backlogs.cutOffAt(since)
}

// GuildUnavailable stops a server's clocks until it is available again. Like a crash,
// the outage counts from a little before it was noticed.
func (h *Host) GuildUnavailable(guild ids.Guild) {
	now := h.clock.Now()
	h.uptime.guildDown(guild, now.Add(-pulseEvery))
	h.backlogs.open(guild, now)
}

// GuildAvailable starts on a server's backlog. newest has the last message of each
// channel and active thread, and parents the channel of each active thread.
func (h *Host) GuildAvailable(guild ids.Guild, newest map[ids.Channel]ids.Message, parents map[ids.Channel]ids.Channel) {
	wasDown := h.uptime.isDown(guild)
	h.uptime.endGuildOutage(guild, h.clock.Now(), true)
	h.retention.note(guild)
	defer h.sweeper.unpark(guild)
	if open := h.backlogs.of(guild); open != nil && wasDown {
		h.planBacklog(open, newest, parents)
		return
	}
	h.inGuildOrder(guild, "return to a server", func(ctx context.Context) error {
		return h.revive(ctx, storage.GameQuery{Guild: guild}, storage.BotRemoved)
	})
}

// GuildRemoved puts a server's games on hold and drops its challenges, so that they
// cause no more work. The games go on if the bot is added again within the retention.
func (h *Host) GuildRemoved(guild ids.Guild) {
	h.uptime.endGuildOutage(guild, h.clock.Now(), false)
	h.retention.note(guild)
	h.backlogs.close(guild)
	h.sweeper.unpark(guild)
	h.inGuildOrder(guild, "leave a server", func(ctx context.Context) error {
		homes, err := h.store.Homes(ctx, guild)
		for _, home := range homes {
			err = errors.Join(err, h.markTrouble(ctx, guild, home, storage.BotRemoved))
		}
		return errors.Join(err, h.Transact(ctx, 0, func(tx *Tx) (err error) {
			tx.DropChallenges, err = h.store.Challenges(ctx, guild, 0)
			return err
		}))
	})
}

// ChannelDeleted puts the channel's games on hold until they have a new home.
func (h *Host) ChannelDeleted(guild ids.Guild, channel ids.Channel) {
	h.inGuildOrder(guild, "note a deleted channel", func(ctx context.Context) error {
		err := h.Transact(ctx, 0, func(tx *Tx) (err error) {
			for _, f := range h.features.list {
				if f.ChannelDeleted != nil && err == nil {
					err = f.ChannelDeleted(ctx, tx, guild, channel)
				}
			}
			return err
		})
		// Its threads go with it, and Discord may send no word of them.
		return errors.Join(err, h.read.EachGame(ctx, storage.GameQuery{Guild: guild}, func(g storage.Game) error {
			if g.Home.Channel != channel && g.Home.Parent != channel {
				return nil
			}
			return h.markTrouble(ctx, guild, homeOf(g), storage.ChannelGone)
		}))
	})
}

// ThreadsChanged stops the clocks of threads' games while they are locked, since nobody
// can type there.
func (h *Host) ThreadsChanged(guild ids.Guild, locked bool, threads ...ids.Channel) {
	h.inGuildOrder(guild, "note a thread's lock", func(ctx context.Context) (err error) {
		for _, thread := range threads {
			if locked {
				err = errors.Join(err, h.markChannelTrouble(ctx, guild, thread, storage.ChannelLocked))
			} else {
				err = errors.Join(err, h.revive(ctx, storage.GameQuery{Guild: guild, Channel: thread}, storage.ChannelLocked))
			}
		}
		return err
	})
}

// inGuildOrder keeps a piece of news from overtaking the one that it undoes. If one is
// lost, the next post in the channel or the reading before a flag finds out.
func (h *Host) inGuildOrder(guild ids.Guild, what string, job func(context.Context) error) {
	queued := h.Submit(ids.Channel(guild), func(ctx context.Context) {
		if err := job(ctx); err != nil && ctx.Err() == nil {
			h.log.Error("cannot "+what, "error", err)
		}
	})
	if !queued {
		h.log.Warn("too busy to "+what, "server", guild)
	}
}

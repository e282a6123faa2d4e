package host

import (
	"context"
	"fmt"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// backlogMargin covers a connection that was dead before anyone knew, and a
	// difference between Discord's clock and ours.
	backlogMargin = 2 * time.Minute
	// shortestArchive is the least time in which a quiet thread archives itself.
	shortestArchive = time.Hour
	backlogReaders  = 4
	// maxBacklogPages bounds one reading of a channel to 20,000 messages.
	maxBacklogPages = 200
)

func (b *backlog) after() ids.Message { return ids.Message(ids.EventAt(b.since.Add(-backlogMargin))) }

// planBacklog queues the channels of a server's games, except those in which Discord
// has told us that nothing is new.
func (h *Host) planBacklog(guild ids.Guild, newest map[ids.Channel]ids.Message) {
	open := h.backlogs.of(guild)
	if open == nil {
		return
	}
	h.Persist("list the games to catch up on", func(ctx context.Context) error {
		homes, err := h.store.Homes(ctx, guild)
		if err != nil {
			return err
		}
		// Writing in a thread makes it active, so a missing one has nothing new
		// unless it has had time to archive itself again.
		mayHaveArchived := h.clock.Now().Sub(open.since) > shortestArchive
		due := map[ids.Channel]time.Time{}
		var channels []unread
		for _, home := range homes {
			last, active := newest[home.Channel]
			if home.Channel != 0 && (last > open.after() || !active && mayHaveArchived) {
				due[home.Channel] = earlier(due[home.Channel], home.Due)
				channels = append(channels, unread{channel: home.Channel})
			}
		}
		h.backlogs.plan(open, channels)
		channels = channels[:0]
		for _, channel := range h.backlogs.channelsOf(open) {
			channels = append(channels, unread{backlog: open, channel: channel, due: due[channel]})
		}
		if len(channels) == 0 {
			h.backlogs.close(guild, open)
		}
		h.readBacklogs(channels...)
		return nil
	})
}

func (h *Host) readBacklogs(channels ...unread) {
	for range h.backlogs.enqueue(channels...) {
		h.crew.run(func(ctx context.Context) {
			for next, ok := h.backlogs.take(); ok && ctx.Err() == nil; next, ok = h.backlogs.take() {
				h.crew.guard(func(ctx context.Context) { h.readBacklog(ctx, next) })
			}
		})
	}
}

func (h *Host) readBacklog(ctx context.Context, next unread) {
	if h.backlogs.of(next.backlog.guild) != next.backlog {
		return
	}
	if err := h.catchUp(ctx, next.backlog.guild, next.channel); err != nil {
		h.log.Warn("cannot read a channel's backlog yet", "channel", next.channel, "error", err)
		next.failures++
		h.crew.after(backoff(next.failures), func() { h.readBacklogs(next) })
		return
	}
	h.backlogs.done(next.backlog, next.channel)
}

// catchUp returns once all that was typed in a channel while the host was away has
// been handled. Everything that acts on a game calls it first.
func (h *Host) catchUp(ctx context.Context, guild ids.Guild, channel ids.Channel) error {
	if channel == 0 {
		return nil
	}
	open, state := h.backlogs.unreadIn(guild, channel)
	if state == nil {
		return nil
	}
	state.reading.Lock()
	defer state.reading.Unlock()
	if state.read {
		return nil
	}
	games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Channel: channel, Limit: 1})
	if err == nil && len(games) > 0 {
		err = h.replay(ctx, guild, channel, open.after(), func(Message) bool { return true })
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCatchingUp, err)
	}
	state.read = true
	return nil
}

// replay handles a channel's wanted messages after one, in order, as if they had
// just come. A channel that can never be read puts its games on hold instead.
func (h *Host) replay(ctx context.Context, guild ids.Guild, channel ids.Channel, after ids.Message, wanted func(Message) bool) error {
	var messages []Message
	// A message that the bot has replied to stays as it was answered, even if the
	// answer was that the store had failed.
	answered := map[ids.Message]bool{}
	for range maxBacklogPages {
		page, more, err := h.courier.History(ctx, guild, channel, after)
		if trouble, is := troubleIn(err); is && !h.presence.isDown(guild) {
			return h.markChannelTrouble(ctx, guild, channel, trouble)
		} else if err != nil {
			return err
		}
		for _, m := range page {
			after, answered[m.Answers] = m.Message, true
			if m.worthHearing() && wanted(m) {
				messages = append(messages, m)
			}
		}
		if !more {
			break
		}
	}
	for _, m := range messages {
		if answered[m.Message] && !m.Own {
			continue
		}
		if err := h.hear(ctx, m, fromHistory); err != nil {
			return err
		}
	}
	return nil
}

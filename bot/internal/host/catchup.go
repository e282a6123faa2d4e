package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// backlogMargin covers a connection that was dead before anyone knew.
	backlogMargin = 2 * time.Minute
	// shortestArchive is the least time in which a quiet thread archives itself.
	shortestArchive = time.Hour
	backlogReaders  = 4
	// maxBacklogPages bounds one reading of a channel to 20,000 messages.
	maxBacklogPages = 200
)

func (b *backlog) after() ids.Message { return ids.Message(ids.EventAt(b.since.Add(-backlogMargin))) }

// planBacklog queues the channels of a server's games and their parents, except those in
// which Discord has told us that nothing is new. It adds the threads that were opened meanwhile,
// which after a restore hold games that have begun or moved since.
func (h *Host) planBacklog(open *backlog, newest map[ids.Channel]ids.Message, parents map[ids.Channel]ids.Channel) {
	h.backlogs.addOpened(open, newest, parents)
	h.Persist("list the games to catch up on", func(ctx context.Context) (err error) {
		// Writing in a thread makes it active, so a missing one has nothing new
		// unless it has had time to archive itself again.
		mayHaveArchived := h.clock.Now().Sub(open.since) > shortestArchive
		var homes []storage.GameHome
		if mayHaveArchived || latest(newest) > open.after() {
			if homes, err = h.store.Homes(ctx, open.guild); err != nil {
				return err
			}
		}
		due := map[ids.Channel]time.Time{}
		for _, home := range homes {
			last, active := newest[home.Channel]
			if home.Channel != 0 && (last > open.after() || !active && mayHaveArchived) {
				// A game that cannot be read only loses its place in the order.
				g, _ := h.store.Game(ctx, home.Game)
				due[home.Channel] = earlier(due[home.Channel], g.Due)
			}
			if parent := parents[home.Channel]; newest[parent] > open.after() && due[parent].IsZero() {
				due[parent] = time.Time{}
			}
		}
		if err := h.addBoards(ctx, open, newest, parents, due); err != nil {
			return err
		}
		h.readBacklogs(h.backlogs.plan(open, due)...)
		return nil
	})
}

// addBoards adds the boards' threads that were written in between two games. After a restore, those may hold a game that is lost.
func (h *Host) addBoards(ctx context.Context, open *backlog, newest map[ids.Channel]ids.Message, parents map[ids.Channel]ids.Channel, due map[ids.Channel]time.Time) error {
	for thread := range parents {
		// A thread that was opened meanwhile is read in any case.
		if _, planned := due[thread]; planned || newest[thread] <= open.after() || ids.Message(thread) > open.after() {
			continue
		}
		if last, err := h.read.lastFinished(ctx, open.guild, thread); err != nil {
			return err
		} else if last.Home.Board != 0 {
			due[thread] = time.Time{}
		}
	}
	return nil
}

func latest(newest map[ids.Channel]ids.Message) (last ids.Message) {
	for _, m := range newest {
		last = max(last, m)
	}
	return last
}

func (h *Host) readBacklogs(channels ...unread) {
	for range h.backlogs.enqueue(channels...) {
		h.workers.run(func(ctx context.Context) {
			for next, ok := h.backlogs.take(); ok && ctx.Err() == nil; next, ok = h.backlogs.take() {
				h.readBacklog(ctx, next)
			}
		})
	}
}

func (h *Host) readBacklog(ctx context.Context, next unread) {
	if h.backlogs.of(next.backlog.guild) != next.backlog {
		return
	}
	// After a panic the channel counts as read: it would only panic again.
	var err error
	h.workers.guard(func(ctx context.Context) { err = h.catchUp(ctx, next.backlog.guild, next.channel) })
	if err != nil && ctx.Err() == nil {
		h.log.Warn("cannot read a channel's backlog yet", "channel", next.channel, "error", err)
		next.failures++
		h.workers.after(backoff(next.failures), func() { h.readBacklogs(next) })
		return
	}
	if !h.backlogs.done(next.backlog, next.channel) {
		h.readBacklogs(next)
	}
}

// passOver leaves a message to be read from its channel's history.
func (h *Host) passOver(m Message) {
	if open := h.backlogs.miss(m, h.clock.Now()); open != nil {
		h.log.Warn("a channel is too busy; its messages will be read from its history", "channel", m.Channel)
		h.readBacklogs(unread{backlog: open, channel: m.Channel})
	}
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
	if err := state.reading.Acquire(ctx, 1); err != nil {
		return err
	}
	defer state.reading.Release(1)
	unread, commands := h.backlogs.setUnread(state, false)
	if !unread {
		return nil
	}
	began := h.clock.Now()
	games, err := h.store.Games(ctx, storage.GameQuery{Guild: guild, Channel: channel})
	if err == nil && (len(games) > 0 || commands) {
		var history []Message
		if history, err = h.replay(ctx, guild, channel, open.after(), func(Message) bool { return true }); err == nil {
			err = h.tellOfRestore(ctx, games, history)
		}
	}
	if err = errors.Join(err, h.holdWhileUnread(ctx, games, began, err != nil)); err != nil {
		h.backlogs.setUnread(state, true)
		return fmt.Errorf("%w: %w", ErrCatchingUp, err)
	}
	return nil
}

// holdWhileUnread stops the clocks of games whose backlog cannot be read, since nobody
// can play in them, and starts them again once it has been.
func (h *Host) holdWhileUnread(ctx context.Context, games []storage.Game, since time.Time, unread bool) (err error) {
	for _, g := range games {
		if g.OnHold() == unread || ctx.Err() != nil {
			continue
		}
		err = errors.Join(err, h.EditGame(ctx, g.Guild, g.ID, 0, func(tx *Tx, g storage.Game) error {
			if unread {
				tx.hold(g, since)
			} else {
				tx.releaseIfShown(g)
			}
			return nil
		}))
	}
	return err
}

// replay handles a channel's wanted messages after one, in order, as if they had
// just come. A channel that can never be read puts its games on hold instead. It
// returns all that Discord did, wanted or not.
func (h *Host) replay(ctx context.Context, guild ids.Guild, channel ids.Channel, after ids.Message, wanted func(Message) bool) (history []Message, err error) {
	var messages []Message
	// A message that the bot has replied to stays as it was answered, even if the
	// answer was that the store had failed.
	answered := map[ids.Message]bool{}
	boards := map[game.ID][]Message{}
	for range maxBacklogPages {
		page, more, err := h.courier.History(ctx, guild, channel, after)
		if trouble, is := TroubleIn(err); is && !h.uptime.isDown(guild) {
			return nil, h.markChannelTrouble(ctx, guild, channel, trouble)
		} else if err != nil {
			return nil, err
		}
		history = append(history, page...)
		for _, m := range page {
			after, answered[m.Answers] = m.Message, true
			if m.Shows.Game != 0 {
				boards[m.Shows.Game] = append(boards[m.Shows.Game], m)
			}
			if m.worthHearing() && wanted(m) {
				messages = append(messages, m)
			}
		}
		if !more {
			break
		}
	}
	if err := h.rebuildGames(ctx, guild, boards, after); err != nil {
		return nil, err
	}
	for _, m := range messages {
		handled, err := h.store.Handled(ctx, m.Message.Event())
		if err == nil && (m.Own || !handled && !answered[m.Message]) {
			err = h.hear(ctx, m, fromHistory)
		}
		if err != nil {
			return nil, err
		}
	}
	return history, nil
}

// readBeforeFlag plays what the player to move has typed, in case the gateway dropped it.
// If the channel cannot be read, or was locked unnoticed, the game goes on hold.
func (h *Host) readBeforeFlag(ctx context.Context, g storage.Game) error {
	late, after := g.Players[g.ToMove()].ID, max(g.Answered, ids.Message(g.Seen), 1)
	history, err := h.replay(ctx, g.Guild, g.Home.Channel, after-1, func(m Message) bool { return m.Author == late && m.Message > after })
	if err != nil {
		return err
	}
	if len(history) == 0 {
		// Without Read Message History, Discord answers with an empty list and no error.
		// Messages may also have been deleted, but hardly all of them.
		var page []Message
		if page, _, err = h.courier.History(ctx, g.Guild, g.Home.Channel, 0); err == nil && len(page) == 0 {
			return h.markTrouble(ctx, g.Guild, homeOf(g), storage.NoPermission)
		}
	}
	if err == nil && g.Home.InThread() {
		err = h.courier.CheckUnlocked(ctx, g.Home.Channel)
	}
	if trouble, is := TroubleIn(err); is {
		return h.markTrouble(ctx, g.Guild, homeOf(g), trouble)
	}
	return err
}

// IsCatchingUp reports whether a server may have a backlog.
func (h *Host) IsCatchingUp(guild ids.Guild) bool { return h.backlogs.of(guild) != nil }

// Current is Game after the backlog of the game's channel has been played.
func (h *Host) Current(ctx context.Context, guild ids.Guild, id game.ID) (storage.Game, error) {
	behind := h.IsCatchingUp(guild)
	g, err := h.read.Game(ctx, guild, id)
	if err != nil || g.Over() || !behind {
		return g, err
	}
	if err := h.catchUp(ctx, guild, g.Home.Channel); err != nil {
		return g, err
	}
	return h.read.Game(ctx, guild, id)
}

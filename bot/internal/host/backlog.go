package host

import (
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"pawnpost/storage/ids"
)

// backlogs keeps track of the channels whose missed messages are still to be read.
type backlogs struct {
	mu     sync.Mutex
	guilds map[ids.Guild]*backlog
	// cutOff is when the lost connection was last known to work.
	cutOff time.Time
	// waiting holds the channels that no reader has taken, the most urgent last.
	waiting []unread
	readers int
}

// backlog is one server's. It exists from when messages may have been missed until
// all of them are read.
type backlog struct {
	guild ids.Guild
	since time.Time
	// planned means that channels has every channel worth reading.
	planned  bool
	channels map[ids.Channel]*channelBacklog
	// opened has the parent of each thread that was opened meanwhile.
	opened map[ids.Channel]ids.Channel
}

type channelBacklog struct {
	// reading is held by whoever reads the channel, and holds up its other events.
	reading *semaphore.Weighted
	// unread and commands are guarded by backlogs.mu. commands means that the channel
	// is worth reading even if it is no game's home.
	unread, commands bool
}

type unread struct {
	backlog  *backlog
	channel  ids.Channel
	due      time.Time
	failures int
}

func (b *backlogs) cutOffAt(since time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.cutOff = earlier(b.cutOff, since)
}

func (b *backlogs) takeCutOff(otherwise time.Time) time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	since := earlier(b.cutOff, otherwise)
	b.cutOff = time.Time{}
	return since
}

// open starts a server's backlog afresh, taking in any that is unfinished.
func (b *backlogs) open(guild ids.Guild, since time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if unfinished := b.guilds[guild]; unfinished != nil {
		since = earlier(since, unfinished.since)
	}
	b.fresh(guild, since)
}

func (b *backlogs) fresh(guild ids.Guild, since time.Time) *backlog {
	b.guilds[guild] = &backlog{guild: guild, since: since, channels: map[ids.Channel]*channelBacklog{}}
	return b.guilds[guild]
}

// close forgets a server's backlog.
func (b *backlogs) close(guild ids.Guild) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.guilds, guild)
}

// others lists the servers that have a backlog and are not among the given ones.
func (b *backlogs) others(guilds []ids.Guild) []ids.Guild {
	b.mu.Lock()
	defer b.mu.Unlock()
	rest := maps.Clone(b.guilds)
	for _, guild := range guilds {
		delete(rest, guild)
	}
	return slices.Collect(maps.Keys(rest))
}

// miss notes a message that was passed over. It returns the backlog if the channel
// needs a reader.
func (b *backlogs) miss(m Message, now time.Time) *backlog {
	b.mu.Lock()
	defer b.mu.Unlock()
	open := b.guilds[m.Guild]
	if open == nil {
		open = b.fresh(m.Guild, now)
		open.planned = true
	}
	hasReader := open.channels[m.Channel] != nil || !open.planned
	open.mark(m.Channel, m.Explicit)
	if hasReader {
		return nil
	}
	return open
}

// mark makes a channel unread, even if it has been read or is being read.
func (b *backlog) mark(channel ids.Channel, commands bool) {
	if b.channels[channel] == nil {
		b.channels[channel] = &channelBacklog{reading: semaphore.NewWeighted(1)}
	}
	state := b.channels[channel]
	state.unread, state.commands = true, state.commands || commands
}

// setUnread returns what the channel's state was.
func (b *backlogs) setUnread(state *channelBacklog, unread bool) (wasUnread, commands bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	wasUnread, state.unread = state.unread, unread
	return wasUnread, state.commands
}

func (b *backlogs) of(guild ids.Guild) *backlog {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.guilds[guild]
}

// addOpened marks the threads that were opened, and written in, while the host was away.
func (b *backlogs) addOpened(open *backlog, newest map[ids.Channel]ids.Message, parents map[ids.Channel]ids.Channel) {
	b.mu.Lock()
	defer b.mu.Unlock()
	open.opened = map[ids.Channel]ids.Channel{}
	for thread, parent := range parents {
		if min(ids.Message(thread), newest[thread]) > open.after() {
			open.opened[thread] = parent
			open.mark(thread, true)
		}
	}
}

// openedIn returns those threads with their parents. The map never changes.
func (b *backlogs) openedIn(guild ids.Guild) map[ids.Channel]ids.Channel {
	b.mu.Lock()
	defer b.mu.Unlock()
	if open := b.guilds[guild]; open != nil {
		return open.opened
	}
	return nil
}

// readUntil returns a time, no later than limit, before which nothing is unread.
func (b *backlogs) readUntil(limit time.Time) time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, open := range b.guilds {
		limit = earlier(limit, open.since)
	}
	return earlier(limit, b.cutOff)
}

// unreadIn returns what a channel has to read, or nil. Until its server's backlog
// is planned, any channel may have something.
func (b *backlogs) unreadIn(guild ids.Guild, channel ids.Channel) (*backlog, *channelBacklog) {
	b.mu.Lock()
	defer b.mu.Unlock()
	open := b.guilds[guild]
	if open == nil {
		return nil, nil
	}
	if !open.planned && open.channels[channel] == nil {
		open.mark(channel, false)
	}
	return open, open.channels[channel]
}

// plan settles which channels a backlog has to read, and returns them all. One that was
// read before its server was up is read again.
func (b *backlogs) plan(open *backlog, due map[ids.Channel]time.Time) (channels []unread) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for channel := range due {
		open.mark(channel, true)
	}
	open.planned = true
	for channel := range open.channels {
		channels = append(channels, unread{backlog: open, channel: channel, due: due[channel]})
	}
	b.closeIfEmpty(open)
	return channels
}

// done forgets a channel, unless it is unread again or being read.
func (b *backlogs) done(open *backlog, channel ids.Channel) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if state := open.channels[channel]; state != nil {
		if state.unread || !state.reading.TryAcquire(1) {
			return false
		}
		state.reading.Release(1)
	}
	delete(open.channels, channel)
	b.closeIfEmpty(open)
	return true
}

func (b *backlogs) closeIfEmpty(open *backlog) {
	if len(open.channels) == 0 && b.guilds[open.guild] == open {
		delete(b.guilds, open.guild)
	}
}

// enqueue adds channels for the readers, and returns how many more readers to start.
func (b *backlogs) enqueue(channels ...unread) (readers int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = append(b.waiting, channels...)
	slices.SortStableFunc(b.waiting, func(x, y unread) int {
		if x.due.IsZero() != y.due.IsZero() {
			return x.due.Compare(y.due)
		}
		return y.due.Compare(x.due)
	})
	readers = min(backlogReaders-b.readers, len(channels))
	b.readers += readers
	return readers
}

// take returns the channel closest to a deadline. If there is none, the reader ends.
func (b *backlogs) take() (unread, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.waiting) == 0 {
		b.waiting = nil
		b.readers--
		return unread{}, false
	}
	next := b.waiting[len(b.waiting)-1]
	b.waiting = b.waiting[:len(b.waiting)-1]
	return next, true
}

package host

import (
	"slices"
	"sync"
	"time"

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
}

type channelBacklog struct {
	// reading is held by whoever reads the channel, and holds up its other events.
	reading sync.Mutex
	read    bool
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
	if b.guilds == nil {
		b.guilds = map[ids.Guild]*backlog{}
	}
	b.guilds[guild] = &backlog{guild: guild, since: since, channels: map[ids.Channel]*channelBacklog{}}
}

// close forgets a server's backlog: the given one, or whichever it has.
func (b *backlogs) close(guild ids.Guild, only *backlog) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if only == nil || b.guilds[guild] == only {
		delete(b.guilds, guild)
	}
}

func (b *backlogs) of(guild ids.Guild) *backlog {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.guilds[guild]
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
		open.channels[channel] = &channelBacklog{}
	}
	return open, open.channels[channel]
}

// plan settles which channels a backlog has to read.
func (b *backlogs) plan(open *backlog, channels []unread) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, next := range channels {
		if open.channels[next.channel] == nil {
			open.channels[next.channel] = &channelBacklog{}
		}
	}
	open.planned = true
}

// done forgets a channel that has been read, and the backlog with its last channel.
func (b *backlogs) done(open *backlog, channel ids.Channel) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(open.channels, channel)
	if len(open.channels) == 0 && b.guilds[open.guild] == open {
		delete(b.guilds, open.guild)
	}
}

// channelsOf lists the channels that a backlog still holds.
func (b *backlogs) channelsOf(open *backlog) (channels []ids.Channel) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for channel := range open.channels {
		channels = append(channels, channel)
	}
	return channels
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

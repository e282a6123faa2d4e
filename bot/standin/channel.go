package standin

import (
	"time"

	"pawnpost/storage/ids"
)

// ChannelKind is Discord's channel type.
type ChannelKind int

// The kinds of channel. Text and Announcement can have threads, and Forum and Media hold nothing else.
const (
	Text         ChannelKind = 0
	DM           ChannelKind = 1
	Voice        ChannelKind = 2
	Category     ChannelKind = 4
	Announcement ChannelKind = 5
	Thread       ChannelKind = 11
	Stage        ChannelKind = 13
	Forum        ChannelKind = 15
	Media        ChannelKind = 16
)

func (k ChannelKind) hasVoice() bool { return k == Voice || k == Stage }

// Channel is a channel, a thread or a DM with the bot.
type Channel struct {
	ID        ids.Channel
	Guild     ids.Guild // zero in a DM
	Kind      ChannelKind
	Name      string
	Recipient ids.Member // DMs only
	Slowmode  time.Duration

	// The rest is for threads only.
	Parent       ids.Channel
	ArchiveAfter time.Duration
	Archived     bool
	Locked       bool
}

type channel struct {
	Channel
	botPermissions Permissions
	overwrites     []Overwrite
	threadSlowmode time.Duration
	history        []*message // oldest first, ephemeral ones included
	last           ids.Message
	deleted        bool
	activeAt       time.Time // the last message or change of archive state
	renames        window
}

// AddChannel creates a channel of any kind but DM and Thread.
func (s *Server) AddChannel(guild ids.Guild, name string, kind ChannelKind) ids.Channel {
	defer s.lock()()
	if kind == DM || kind == Thread {
		panic("standin: AddChannel makes neither DMs nor threads")
	}
	c := s.addChannel(Channel{Guild: must(s.guilds, guild).id, Kind: kind, Name: name})
	s.publishChannel("CHANNEL_CREATE", c)
	return c.ID
}

func (s *Server) addChannel(public Channel) *channel {
	if public.ID == 0 {
		public.ID = ids.Channel(fixtureID(channelKind, len(s.channels)))
	}
	c := &channel{Channel: public, botPermissions: InvitePermissions}
	if g := s.guilds[c.Guild]; g != nil {
		c.resetBotPermissions(g.botRole)
		g.channels = append(g.channels, c)
	}
	s.channels[c.ID] = c
	return c
}

// DM returns the channel between a user and the bot, opening it if need be.
func (s *Server) DM(user ids.Member) ids.Channel {
	defer s.lock()()
	return s.dm(must(s.users, user).ID).ID
}

func (s *Server) dm(user ids.Member) *channel {
	if s.dms[user] == nil {
		s.dms[user] = s.addChannel(Channel{Kind: DM, Recipient: user})
	}
	return s.dms[user]
}

// Channel returns a channel, thread or DM, unless it was deleted.
func (s *Server) Channel(id ids.Channel) (Channel, bool) {
	defer s.lock()()
	if c := s.liveChannel(id); c != nil {
		return c.Channel, true
	}
	return Channel{}, false
}

func (s *Server) liveChannel(id ids.Channel) *channel {
	if c := s.channels[id]; c != nil && !c.deleted {
		return c
	}
	return nil
}

// Channels returns a guild's channels and threads, oldest first.
func (s *Server) Channels(guild ids.Guild) []Channel {
	defer s.lock()()
	var list []Channel
	if g := s.guilds[guild]; g != nil {
		for _, c := range g.channels {
			if !c.deleted {
				list = append(list, c.Channel)
			}
		}
	}
	return list
}

// Threads returns a channel's threads, archived ones too, oldest first.
func (s *Server) Threads(parent ids.Channel) []Channel {
	p, _ := s.Channel(parent)
	var list []Channel
	for _, c := range s.Channels(p.Guild) {
		if c.Parent == parent {
			list = append(list, c)
		}
	}
	return list
}

// DeleteChannel deletes a thread, or a channel with its threads.
func (s *Server) DeleteChannel(id ids.Channel) {
	defer s.lock()()
	c := must(s.channels, id)
	if c.Kind == DM {
		panic("standin: a DM cannot be deleted")
	}
	if c.Kind == Thread {
		s.publishChannel("THREAD_DELETE", c)
	} else {
		s.publishChannel("CHANNEL_DELETE", c)
	}
	for _, other := range s.guilds[c.Guild].channels {
		if !other.deleted && (other == c || other.Parent == id) {
			other.deleted = true
			for _, m := range other.history {
				m.deleted = true
			}
			s.record(Change{Kind: ChannelDeleted, Channel: other.Channel})
		}
	}
}

// SetArchived archives or reopens a thread, as a moderator would.
func (s *Server) SetArchived(thread ids.Channel, archived bool) {
	defer s.lock()()
	s.setArchived(s.mustThread(thread), archived)
}

// SetLocked locks or unlocks a thread, as a moderator would.
func (s *Server) SetLocked(thread ids.Channel, locked bool) {
	defer s.lock()()
	c := s.mustThread(thread)
	c.Locked = locked
	s.threadChanged(c)
}

func (s *Server) mustThread(id ids.Channel) *channel {
	c := must(s.channels, id)
	if c.Kind != Thread {
		panic("standin: " + c.Name + " is not a thread")
	}
	return c
}

func (s *Server) setArchived(c *channel, archived bool) {
	if c.Archived != archived {
		c.Archived = archived
		s.touch(c)
		s.threadChanged(c)
	}
}

func (s *Server) threadChanged(c *channel) {
	s.record(Change{Kind: ThreadChanged, Channel: c.Channel})
	s.publishChannel("THREAD_UPDATE", c)
}

// touch restarts a thread's idle time.
func (s *Server) touch(c *channel) {
	c.activeAt = s.now()
	s.watchIdle(c)
}

func (s *Server) watchIdle(c *channel) {
	due := c.activeAt.Add(c.ArchiveAfter)
	if c.activeThread() && (s.nextArchive.IsZero() || due.Before(s.nextArchive)) {
		s.nextArchive = due
	}
}

func (c *channel) activeThread() bool { return c.Kind == Thread && !c.Archived && !c.deleted }

func (s *Server) archiveIdleThreads() {
	if s.nextArchive.IsZero() {
		return
	}
	now := s.now()
	if now.Before(s.nextArchive) {
		return
	}
	s.nextArchive = time.Time{}
	for _, g := range s.guildOrder {
		for _, c := range g.channels {
			if c.activeThread() && !now.Before(c.activeAt.Add(c.ArchiveAfter)) {
				s.setArchived(c, true)
			}
			s.watchIdle(c)
		}
	}
}

func (s *Server) publishChannel(name string, c *channel) {
	if c.Kind == Thread && !s.botPermissions(c).Has(ViewChannel) {
		return
	}
	w := s.wireChannel(c)
	w.NewlyCreated = name == "THREAD_CREATE"
	s.publish(event{name: name, guild: c.Guild, intent: intentGuilds, data: encode(w)})
}

// AddPost creates an empty post, which is a thread, in a Forum or Media channel.
func (s *Server) AddPost(forum ids.Channel, name string) ids.Channel {
	defer s.lock()()
	p := must(s.channels, forum)
	if !p.Kind.onlyPosts() {
		panic("standin: " + p.Name + " takes no posts")
	}
	c := s.addChannel(Channel{Guild: p.Guild, Kind: Thread, Name: name, Parent: forum, ArchiveAfter: 3 * day, Slowmode: p.threadSlowmode})
	p.last = ids.Message(s.nextID())
	s.touch(c)
	s.publishChannel("THREAD_CREATE", c)
	return c.ID
}

func (k ChannelKind) onlyPosts() bool { return k == Forum || k == Media }

// AddOldThread creates an active thread of the bot's that was there before the story
// began, so no event tells of it. It names a last message, but keeps none from then.
// It panics if the guild has no room for another active thread.
func (s *Server) AddOldThread(parent ids.Channel, name string) ids.Channel {
	defer s.lock()()
	p := must(s.channels, parent)
	if p.Kind != Text || s.needThreadRoom(p.Guild) != nil {
		panic("standin: " + p.Name + " cannot have another thread")
	}
	c := s.addChannel(Channel{Guild: p.Guild, Kind: Thread, Name: name, Parent: parent, ArchiveAfter: 7 * day})
	c.last = ids.Message(c.ID)
	s.touch(c)
	return c.ID
}

package standin

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"pawnpost/storage/ids"
)

// reach returns the request's channel if the bot can see it.
func (s *Server) reach(r *request) (*channel, *refusal) {
	c := s.liveChannel(r.channel)
	switch {
	case c == nil:
		return nil, unknownChannel()
	case !s.present(c, s.bot) || !s.botPermissions(c).Has(ViewChannel):
		return nil, noAccess()
	case c.Guild != 0 && s.guilds[c.Guild].unavailable:
		return nil, refuse(http.StatusServiceUnavailable, 0, "503: Service Unavailable")
	}
	return c, nil
}

func (s *Server) need(c *channel, p Permissions) *refusal {
	if !s.botPermissions(c).Has(p) {
		return noPermission()
	}
	return nil
}

func (s *Server) needUnlocked(c *channel) *refusal {
	if c.Locked && s.need(c, ManageThreads) != nil {
		return threadLocked()
	}
	return nil
}

func (s *Server) getChannel(r *request) (reply, *refusal) {
	c, refused := s.reach(r)
	if refused != nil {
		return reply{}, refused
	}
	return ok(s.wireChannel(c))
}

type threadSettings struct {
	Name     *string `json:"name"`
	Minutes  *int    `json:"auto_archive_duration"`
	Archived *bool   `json:"archived"`
	Locked   *bool   `json:"locked"`
	Slowmode *int    `json:"rate_limit_per_user"`
}

// applyThreadSettings returns thread with the request's settings. Discord documents no
// permission for naming a new thread's slowmode, but is reported to refuse even 0 without one.
func (s *Server) applyThreadSettings(r *request, thread Channel) (Channel, *refusal) {
	var body threadSettings
	if refused := decode(r.payload, &body); refused != nil {
		return thread, refused
	}
	minutes := valueOr(body.Minutes, int(thread.ArchiveAfter/time.Minute))
	thread.Name, thread.ArchiveAfter = valueOr(body.Name, thread.Name), time.Duration(minutes)*time.Minute
	if r.route == EditThread {
		thread.Archived, thread.Locked = valueOr(body.Archived, thread.Archived), valueOr(body.Locked, thread.Locked)
	}
	f := &form{}
	f.text("name", thread.Name, 1, 100)
	f.require(slices.Contains([]int{60, 1440, 4320, 10080}, minutes), "auto_archive_duration", "is not 60, 1440, 4320 or 10080")
	if body.Slowmode != nil {
		f.count("rate_limit_per_user", *body.Slowmode, 0, 21600)
		thread.Slowmode = time.Duration(*body.Slowmode) * time.Second
		return thread, cmp.Or(f.refusal(), s.need(s.channels[thread.Parent], ManageThreads))
	}
	return thread, f.refusal()
}

func (s *Server) startThread(r *request) (reply, *refusal) {
	m, parent, refused := s.reachMessage(r)
	if refused != nil {
		return reply{}, refused
	}
	return s.openThread(r, parent, ids.Channel(m.ID))
}

// startBareThread serves only public threads in text channels. Discord's default is a private one.
func (s *Server) startBareThread(r *request) (reply, *refusal) {
	const publicThread = 11
	parent, refused := s.reach(r)
	if refused != nil {
		return reply{}, refused
	}
	var body struct {
		Type int `json:"type"`
	}
	if refused = decode(r.payload, &body); refused != nil {
		return reply{}, refused
	}
	f := &form{}
	f.require(body.Type == publicThread, "type", "is not a public thread")
	if refused = f.refusal(); refused != nil {
		return reply{}, refused
	} else if parent.Kind != Text {
		return reply{}, wrongChannelType()
	}
	return s.openThread(r, parent, ids.Channel(s.nextID()))
}

func (s *Server) openThread(r *request, parent *channel, id ids.Channel) (reply, *refusal) {
	thread, refused := s.applyThreadSettings(r, Channel{
		ID: id, Guild: parent.Guild, Kind: Thread, Parent: parent.ID, ArchiveAfter: 3 * day, Slowmode: parent.threadSlowmode,
	})
	if refused != nil {
		return reply{}, refused
	}
	if parent.Kind != Text && parent.Kind != Announcement {
		return reply{}, wrongChannelType()
	}
	if s.liveChannel(thread.ID) != nil {
		refused = refuse(http.StatusBadRequest, 160004, "A thread has already been created for this message")
	}
	if refused = cmp.Or(s.need(parent, CreatePublicThreads), refused, s.needThreadRoom(parent.Guild)); refused != nil {
		return reply{}, refused
	}
	c := s.addChannel(thread)
	s.touch(c)
	s.record(Change{Kind: ThreadOpened, Channel: c.Channel})
	s.publishChannel("THREAD_CREATE", c)
	return reply{status: http.StatusCreated, body: encode(s.wireChannel(c))}, nil
}

func (s *Server) needThreadRoom(guild ids.Guild) *refusal {
	active := 0
	for _, c := range s.guilds[guild].channels {
		if c.activeThread() {
			active++
		}
	}
	if active >= s.opts.MaxActiveThreads {
		return refuse(http.StatusBadRequest, 160006, "Maximum number of active threads reached")
	}
	return nil
}

func (s *Server) reachThread(r *request) (*channel, *refusal) {
	c, refused := s.reach(r)
	if refused == nil && c.Kind != Thread {
		return nil, wrongChannelType()
	}
	return c, refused
}

// editThread takes every thread but a forum's post for the bot's own, which it may rename
// and archive without Manage Threads. Anyone who may write in a thread may reopen it.
func (s *Server) editThread(r *request) (reply, *refusal) {
	c, refused := s.reachThread(r)
	if refused != nil {
		return reply{}, refused
	}
	next, refused := s.applyThreadSettings(r, c.Channel)
	if refused = cmp.Or(refused, s.needUnlocked(c)); refused != nil {
		return reply{}, refused
	}
	reopened := c.Channel
	reopened.Archived = false
	switch now := s.now(); {
	case next == c.Channel:
		return ok(s.wireChannel(c))
	case next == reopened && s.need(c, SendInThreads) != nil,
		next != reopened && s.channels[c.Parent].Kind.onlyPosts() && s.need(c, ManageThreads) != nil:
		return reply{}, noPermission()
	case next.Locked != c.Locked && s.need(c, ManageThreads) != nil:
		return reply{}, noPermission()
	case c.Archived && next.Archived:
		return reply{}, threadArchived()
	case next.Name != c.Name && !c.renames.take(now, 2, 10*time.Minute):
		return tooManyRequests(c.renames.ends.Sub(now), false), nil
	}
	restarts := next.Archived != c.Archived || next.ArchiveAfter != c.ArchiveAfter
	if c.Channel = next; restarts {
		s.touch(c)
	}
	s.threadChanged(c)
	return ok(s.wireChannel(c))
}

// addThreadMember only checks the request: threads are public, so membership
// changes nothing that the stand-in shows.
func (s *Server) addThreadMember(r *request) (reply, *refusal) {
	c, refused := s.reachThread(r)
	switch {
	case refused != nil:
		return reply{}, refused
	case c.Archived:
		return reply{}, threadArchived()
	case !s.present(c, pathID[ids.Member](r, "user_id")):
		return reply{}, unknownMember()
	}
	return reply{status: http.StatusNoContent}, s.need(c, SendInThreads)
}

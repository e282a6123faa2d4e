package standin

import (
	"time"

	"pawnpost/storage/ids"
)

// SetSlowmode sets how long a member waits between two messages in a channel or thread,
// and what a channel's new threads copy as theirs.
func (s *Server) SetSlowmode(channel ids.Channel, here, newThreads time.Duration) {
	defer s.lock()()
	c := must(s.channels, channel)
	if c.Slowmode = here; c.Kind == Thread {
		s.threadChanged(c)
		return
	}
	c.threadSlowmode = newThreads
	s.publishChannel("CHANNEL_UPDATE", c)
}

func (s *Server) checkSlowmode(c *channel, member ids.Member) error {
	if c.Slowmode == 0 || s.users[member].Bot || s.memberPermissions(c, member).Has(BypassSlowmode) {
		return nil
	}
	for _, m := range c.history {
		if m.Author == member && s.now().Sub(m.ID.Event().Time()) < c.Slowmode {
			return notAllowed("slowmode allows one message in %v", c.Slowmode)
		}
	}
	return nil
}

package standin

import "pawnpost/storage/ids"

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

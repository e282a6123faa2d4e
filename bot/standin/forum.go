package standin

import "pawnpost/storage/ids"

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

package standin

import (
	"slices"

	"pawnpost/storage/ids"
)

// message is the live record. Its slices are replaced and never written to,
// so a copy of Message is a snapshot.
type message struct {
	Message
	nonce   string
	cause   *Interaction
	deleted bool
}

// Messages returns a channel's messages as viewer sees them, oldest first.
// Viewer zero sees the public ones.
func (s *Server) Messages(viewer ids.Member, channel ids.Channel) []Message {
	defer s.lock()()
	var list []Message
	if c := s.liveChannel(channel); c != nil {
		for _, m := range c.history {
			if m.VisibleTo(viewer) {
				list = append(list, m.Message)
			}
		}
	}
	return list
}

// Message returns a message, ephemeral or not, unless it was deleted.
func (s *Server) Message(id ids.Message) (Message, bool) {
	defer s.lock()()
	if m := s.liveMessage(id); m != nil {
		return m.Message, true
	}
	return Message{}, false
}

func (s *Server) liveMessage(id ids.Message) *message {
	if m := s.messages[id]; m != nil && !m.deleted {
		return m
	}
	return nil
}

func (s *Server) post(c *channel, m *message) {
	m.ID, m.Channel, m.Pinged = ids.Message(s.nextID()), c.ID, m.Mentions
	s.messages[m.ID] = m
	c.history = append(c.history, m)
	if m.OnlyFor == 0 {
		s.setArchived(c, false)
		s.touch(c)
		c.last = m.ID
	}
	s.announce(MessageCreated, m)
}

func (s *Server) rewrite(m *message, next Message) {
	if !m.Loading {
		next.Edited, next.EditedAt = true, s.now()
	}
	next.Loading = false
	m.Message = next
	s.announce(MessageEdited, m)
}

func (s *Server) remove(m *message) {
	c := s.channels[m.Channel]
	m.deleted = true
	c.history = slices.DeleteFunc(c.history, func(other *message) bool { return other == m })
	s.announce(MessageDeleted, m)
}

// announce tells the journal, and the bot if it can see the message.
func (s *Server) announce(kind ChangeKind, m *message) {
	c := s.channels[m.Channel]
	s.record(Change{Kind: kind, Channel: c.Channel, Message: m.Message, OnlyFor: m.OnlyFor})
	if m.OnlyFor != 0 || !s.botPermissions(c).Has(ViewChannel) {
		return
	}
	e := event{name: "MESSAGE_CREATE", guild: c.Guild, intent: intentGuildMessages}
	if c.Kind == DM {
		e.intent = intentDirectMessages
	}
	if kind == MessageDeleted {
		e.name, e.data = "MESSAGE_DELETE", encode(wireDeletion{m.ID, c.ID, c.Guild})
		s.publish(e)
		return
	}
	if kind == MessageEdited {
		e.name = "MESSAGE_UPDATE"
	}
	e.data = encode(s.wireMessageEvent(m, true))
	if !s.alwaysReadable(m) || m.ReplyTo != 0 {
		e.withoutContent = encode(s.wireMessageEvent(m, false))
	}
	s.publish(e)
}

// alwaysReadable reports whether the bot gets a message's content without the
// Message Content intent.
func (s *Server) alwaysReadable(m *message) bool {
	if m.Author == s.bot || s.channels[m.Channel].Kind == DM || slices.Contains(mentionedIn(m.Content).Members, s.bot) {
		return true
	}
	to := s.messages[m.ReplyTo]
	return to != nil && to.Author == s.bot && to.Interaction == 0 && slices.Contains(m.Mentions.Members, s.bot)
}

// keepFile gives an upload its ID and serves it from then on.
func (s *Server) keepFile(f File) File {
	f.ID = FileID(s.nextID())
	s.files[f.ID] = f
	return f
}

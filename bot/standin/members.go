package standin

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"pawnpost/storage/ids"
)

var (
	// ErrNotAllowed wraps every action that Discord's client would not let the member take.
	ErrNotAllowed = errors.New("not possible in Discord")
	// ErrBotOffline means that no connected session could be given the interaction.
	ErrBotOffline = errors.New("the bot is offline")
	// ErrNoAnswer means that the bot let the answer window pass.
	ErrNoAnswer = errors.New("the application did not respond")
)

func notAllowed(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrNotAllowed, fmt.Sprintf(format, args...))
}

// Post is a message for a member to send.
type Post struct {
	Text    string
	ReplyTo ids.Message
	// Quiet turns off a reply's ping.
	Quiet bool
	Files []File
	// Undecodable adds a component of a type above 8, as other apps' messages
	// have. discordgo v0.28.1 cannot decode such a message, nor a reply to it.
	Undecodable bool
}

// Say sends a plain message as a member. It works while the bot is down.
func (s *Server) Say(member ids.Member, channel ids.Channel, text string) (Message, error) {
	return s.Send(member, channel, Post{Text: text})
}

// Send is [Server.Say] with replies and files.
func (s *Server) Send(member ids.Member, channel ids.Channel, p Post) (Message, error) {
	defer s.lock()()
	c, err := s.writableBy(member, channel)
	if err != nil {
		return Message{}, err
	}
	if err := s.checkSlowmode(c, member); err != nil {
		return Message{}, err
	}
	m := &message{Message: Message{Author: member, Content: strings.TrimSpace(p.Text), ReplyTo: p.ReplyTo}}
	if err := checkTyped(m.Content, len(p.Files) > 0 || p.Undecodable); err != nil {
		return Message{}, err
	}
	if to := s.liveMessage(p.ReplyTo); p.ReplyTo != 0 && (to == nil || to.Channel != channel || to.OnlyFor != 0) {
		return Message{}, notAllowed("there is no public message %d here to reply to", p.ReplyTo)
	}
	for _, f := range p.Files {
		m.Files = append(m.Files, s.keepMemberFile(f))
	}
	if p.Undecodable {
		const separator ComponentType = 14
		m.Components = []Component{{Type: separator}}
	}
	allowed := defaultMentions(false)
	allowed.RepliedUser = !p.Quiet
	m.Mentions = s.mentions(c, m.Message, allowed)
	s.post(c, m)
	return m.Message, nil
}

func (s *Server) keepMemberFile(f File) File {
	f.Size = len(f.Data)
	return s.keepFile(f)
}

// checkTyped allows the 4,000 characters that paying members may type.
func checkTyped(text string, mayBeEmpty bool) error {
	if text == "" && !mayBeEmpty {
		return notAllowed("the message is empty")
	}
	if utf8.RuneCountInString(text) > 4000 {
		return notAllowed("the message is over 4,000 characters")
	}
	return nil
}

// Edit changes the text of a member's own message.
func (s *Server) Edit(member ids.Member, message ids.Message, text string) error {
	defer s.lock()()
	m, c, err := s.seenBy(member, message)
	if err != nil {
		return err
	}
	if m.Author != member || c.Archived {
		return notAllowed("members edit only their own messages, and not in archived threads")
	}
	next := m.Message
	next.Content = strings.TrimSpace(text)
	if err := checkTyped(next.Content, len(m.Files) > 0); err != nil {
		return err
	}
	next.Mentions = s.mentions(c, next, defaultMentions(false))
	s.rewrite(m, next)
	return nil
}

// Delete deletes a member's own message, or anyone's if they have
// [ManageMessages], or dismisses an ephemeral one.
func (s *Server) Delete(member ids.Member, message ids.Message) error {
	defer s.lock()()
	m, c, err := s.seenBy(member, message)
	if err != nil {
		return err
	}
	if m.Author != member && m.OnlyFor != member && !s.memberPermissions(c, member).Has(ManageMessages) {
		return notAllowed("deleting another's message needs Manage Messages")
	}
	s.remove(m)
	return nil
}

func (s *Server) openTo(member ids.Member, id ids.Channel) (*channel, error) {
	c := s.liveChannel(id)
	switch {
	case c == nil:
		return nil, notAllowed("there is no channel %d", id)
	case member == s.bot || !s.present(c, member):
		return nil, notAllowed("user %d is not a member here", member)
	case c.Guild != 0 && s.guilds[c.Guild].unavailable:
		return nil, notAllowed("the guild is unavailable")
	case !s.memberPermissions(c, member).Has(c.toRead()):
		return nil, notAllowed("the member cannot see this channel")
	}
	return c, nil
}

func (s *Server) writableBy(member ids.Member, id ids.Channel) (*channel, error) {
	c, err := s.openTo(member, id)
	if err != nil {
		return nil, err
	}
	switch has := s.memberPermissions(c, member); {
	case c.Kind.onlyPosts():
		return nil, notAllowed("a forum takes only posts")
	case c.Kind == Thread && !has.Has(SendInThreads), c.Kind != Thread && !has.Has(SendMessages):
		return nil, notAllowed("the member may not write here")
	case c.Locked && !has.Has(ManageThreads):
		return nil, notAllowed("the thread is locked")
	}
	return c, nil
}

// toRead is what it takes to read a channel's messages.
func (c *channel) toRead() Permissions {
	if c.Kind.hasVoice() {
		return ViewChannel | Connect
	}
	return ViewChannel
}

func (s *Server) seenBy(member ids.Member, id ids.Message) (*message, *channel, error) {
	m := s.liveMessage(id)
	if m == nil || !m.VisibleTo(member) {
		return nil, nil, notAllowed("user %d sees no message %d", member, id)
	}
	c, err := s.openTo(member, m.Channel)
	return m, c, err
}

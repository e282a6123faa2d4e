package standin

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"time"

	"pawnpost/storage/ids"
)

const nonceWindow = 3 * time.Minute

func (s *Server) reachMessage(r *request) (*message, *channel, *refusal) {
	c, refused := s.reach(r)
	if refused != nil {
		return nil, nil, refused
	}
	m := s.liveMessage(pathID[ids.Message](r, "message_id"))
	if m == nil || m.Channel != c.ID || m.OnlyFor != 0 {
		return nil, nil, unknownMessage()
	}
	return m, c, nil
}

func (s *Server) okMessage(m *message) (reply, *refusal) {
	return ok(s.wireMessage(m, s.opts.MessageContent))
}

func (s *Server) createMessage(r *request) (reply, *refusal) {
	c, unreachable := s.reach(r)
	d, refused := r.draft(r.payload)
	if refused = cmp.Or(unreachable, refused); refused != nil {
		return reply{}, refused
	}
	nonce := d.nonce()
	if earlier := s.nonces[nonce]; d.EnforceNonce && earlier != nil && s.now().Sub(earlier.ID.Event().Time()) < nonceWindow {
		return s.okMessage(earlier)
	}
	replyTo, cannotReply := s.replyTarget(c, d)
	composed, refused := s.compose(c, Message{Author: s.bot, ReplyTo: replyTo}, d)
	if refused = cmp.Or(refused, s.needToSend(c), s.needForExtras(c, d), cannotReply); refused != nil {
		return reply{}, refused
	}
	composed.Mentions = s.mentions(c, composed, valueOr(d.AllowedMentions, defaultMentions(false)))
	m := &message{Message: s.keepUploads(composed), nonce: nonce}
	if nonce != "" {
		s.nonces[nonce] = m
	}
	s.post(c, m)
	return s.okMessage(m)
}

func (s *Server) replyTarget(c *channel, d *draft) (ids.Message, *refusal) {
	if d.Reference == nil {
		return 0, nil
	}
	if s.need(c, ReadHistory) != nil {
		return 0, refuse(http.StatusForbidden, 160002, "Cannot reply without permission to read message history")
	}
	if to := s.liveMessage(d.Reference.Message); to != nil && to.Channel == c.ID && to.OnlyFor == 0 {
		return to.ID, nil
	}
	if !valueOr(d.Reference.FailIfNotExists, true) {
		return 0, nil
	}
	refused := malformed("message_reference names an unknown message")
	to := s.messages[d.Reference.Message]
	refused.bug = to == nil || !to.deleted
	return 0, refused
}

func (s *Server) needToSend(c *channel) *refusal {
	switch {
	case c.Kind.onlyPosts():
		return bug(http.StatusBadRequest, 50008, "Cannot send messages in a non-text channel")
	case c.Kind == Thread:
		return cmp.Or(s.need(c, SendInThreads), s.needUnlocked(c))
	case c.Kind != DM:
		return s.need(c, SendMessages)
	case !s.sharesGuild(c.Recipient):
		return refuse(http.StatusForbidden, 50278, "Cannot send messages to this user due to having no mutual guilds")
	case s.users[c.Recipient].DMsClosed || s.users[c.Recipient].Bot:
		return refuse(http.StatusForbidden, 50007, "Cannot send messages to this user")
	}
	return nil
}

func (s *Server) needForExtras(c *channel, d *draft) *refusal {
	var p Permissions
	if len(d.Embeds.value) > 0 {
		p |= EmbedLinks
	}
	if len(d.uploads) > 0 {
		p |= AttachFiles
	}
	return s.need(c, p)
}

func (s *Server) editMessage(r *request) (reply, *refusal) {
	m, c, unreachable := s.reachMessage(r)
	d, refused := r.draft(r.payload)
	if refused = cmp.Or(unreachable, refused); refused != nil {
		return reply{}, refused
	}
	if m.Author != s.bot {
		return reply{}, bug(http.StatusForbidden, 50005, "Cannot edit a message authored by another user")
	}
	if refused := cmp.Or(s.needUnlocked(c), s.needForExtras(c, d)); refused != nil {
		return reply{}, refused
	}
	if refused := s.applyEdit(m, d); refused != nil {
		return reply{}, refused
	}
	return s.okMessage(m)
}

func (s *Server) getMessage(r *request) (reply, *refusal) {
	m, c, refused := s.reachMessage(r)
	if refused != nil {
		return reply{}, refused
	}
	if s.need(c, c.toRead()|ReadHistory) != nil {
		return reply{}, noAccess()
	}
	return s.okMessage(m)
}

func (s *Server) deleteMessage(r *request) (reply, *refusal) {
	m, c, refused := s.reachMessage(r)
	if refused == nil && m.Author != s.bot {
		refused = s.need(c, ManageMessages)
	}
	if refused != nil {
		return reply{}, refused
	}
	s.remove(m)
	return noContent()
}

func (s *Server) addReaction(r *request) (reply, *refusal) {
	m, c, refused := s.reachMessage(r)
	emoji := r.PathValue("emoji_name")
	switch {
	case refused != nil:
		return reply{}, refused
	case !couldBeEmoji(emoji):
		return reply{}, bug(http.StatusBadRequest, 10014, "Unknown Emoji")
	case c.Archived:
		return reply{}, threadArchived()
	}
	if refused := cmp.Or(s.need(c, AddReactions|ReadHistory), s.needUnlocked(c)); refused != nil {
		return reply{}, refused
	}
	m.Reactions = appendNew(m.Reactions, emoji)
	s.record(Change{Kind: ReactionAdded, Channel: c.Channel, Message: m.Message})
	return noContent()
}

// page is the query of a request for a list.
type page struct {
	after, before uint64
	limit         int
}

func (p page) holds(id uint64) bool { return id > p.after && id < p.before }

func readPage(r *request, usual, most int) (page, *refusal) {
	f, query := &form{}, r.URL.Query()
	number := func(key string, fallback uint64) uint64 {
		if !query.Has(key) {
			return fallback
		}
		n, err := ids.Parse[uint64](query.Get(key))
		f.require(err == nil, key, "is not a whole number")
		return n
	}
	p := page{number("after", 0), number("before", math.MaxUint64), int(number("limit", uint64(usual)))}
	f.count("limit", p.limit, 1, most)
	f.require(!query.Has("after") || !query.Has("before"), "after", "excludes before")
	f.require(!query.Has("around"), "around", "is not served by the stand-in")
	return p, f.refusal()
}

// listMessages answers newest first. With after, the page is the oldest
// messages that follow it.
func (s *Server) listMessages(r *request) (reply, *refusal) {
	c, unreachable := s.reach(r)
	p, refused := readPage(r, 50, 100)
	if refused = cmp.Or(unreachable, refused); refused != nil {
		return reply{}, refused
	}
	if c.Kind.onlyPosts() {
		return reply{}, wrongChannelType()
	}
	if s.need(c, c.toRead()) != nil {
		return reply{}, noAccess()
	}
	list := []wireMessage{}
	if s.need(c, ReadHistory) != nil {
		return ok(list)
	}
	found := slices.DeleteFunc(slices.Clone(c.history), func(m *message) bool { return m.OnlyFor != 0 || !p.holds(uint64(m.ID)) })
	if r.URL.Query().Has("after") {
		found = found[:min(len(found), p.limit)]
	}
	for _, m := range slices.Backward(found[max(len(found)-p.limit, 0):]) {
		list = append(list, s.wireMessage(m, s.opts.MessageContent))
	}
	return ok(list)
}

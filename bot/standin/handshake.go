package standin

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

const (
	closeUnknownOp        = 4001
	closeUndecodable      = 4002
	closeNotIdentified    = 4003
	closeBadToken         = 4004
	closeIdentifiedTwice  = 4005
	closeBadSequence      = 4007
	closeRateLimited      = 4008
	closeTimedOut         = 4009
	closeBadShard         = 4010
	closeShardingRequired = 4011
	closeBadVersion       = 4012
	closeBadIntents       = 4013
	closeDisallowedIntent = 4014

	identifyRation = 1000
)

// greet registers a connection and says Hello, unless the server has closed.
func (s *Server) greet(c *conn, version string) bool {
	defer s.lock()()
	if s.closed {
		return false
	}
	s.conns[c] = true
	s.wake()
	if version != "9" && version != "10" {
		s.reject(c, closeBadVersion, fmt.Sprintf("gateway version %q", version))
		return true
	}
	if version == "9" {
		s.noteDeprecated("gateway v9")
	}
	if len(s.handshakes) > 0 {
		c.fault, s.handshakes = s.handshakes[0], s.handshakes[1:]
	}
	switch c.fault.kind {
	case NoHello:
		return true
	case ReconnectBeforeHello:
		c.send(frame{Op: opReconnect})
	case InvalidBeforeHello:
		c.send(invalidSession(false))
	}
	c.send(frame{Op: opHello, Data: encode(map[string]int64{"heartbeat_interval": s.opts.HeartbeatInterval.Milliseconds()})})
	return true
}

func (s *Server) receive(c *conn, data []byte) {
	defer s.lock()()
	defer s.wake()
	var f frame
	switch {
	case c.closing:
	case len(data) > maxPayloadBytes || json.Unmarshal(data, &f) != nil:
		s.reject(c, closeUndecodable, "a payload is not JSON of at most 4,096 bytes")
	case f.Op == opHeartbeat && c.asked > 0:
		c.asked--
		s.heartbeat(c, f.Data)
	case s.opts.RateLimits && !c.payloads.take(time.Now(), 120, time.Minute):
		s.reject(c, closeRateLimited, "more than 120 payloads in a minute")
	case f.Op == opHeartbeat:
		s.heartbeat(c, f.Data)
	case f.Op == opIdentify || f.Op == opResume:
		s.login(c, f)
	case f.Op != opPresence && f.Op != opVoiceState && f.Op != opRequestMembers:
		s.reject(c, closeUnknownOp, fmt.Sprintf("op %d cannot be sent", f.Op))
	case !c.greeted:
		s.reject(c, closeNotIdentified, fmt.Sprintf("op %d came before Identify", f.Op))
	}
}

func (s *Server) heartbeat(c *conn, data []byte) {
	var seq int64
	if json.Unmarshal(data, &seq) != nil {
		s.reject(c, closeUndecodable, "a heartbeat's sequence is neither a number nor null")
		return
	}
	if c.ready() {
		c.session.forget(seq)
	}
	if !s.acksOff {
		c.send(frame{Op: opAck})
	}
}

// login is the data of an Identify or a Resume.
type login struct {
	Token   string   `json:"token"`
	Intents *intents `json:"intents"`
	Shard   *[2]int  `json:"shard"`
	Session string   `json:"session_id"`
	Seq     int64    `json:"seq"`
}

func (s *Server) login(c *conn, f frame) {
	c.greeted = true
	if f.Op == opResume {
		s.stats.Resumes++
	} else {
		s.countIdentify()
	}
	var l login
	switch {
	case json.Unmarshal(f.Data, &l) != nil:
		s.reject(c, closeUndecodable, "Identify or Resume has a field of the wrong type")
	case s.tokenReset || strings.TrimPrefix(l.Token, "Bot ") != s.opts.Token:
		s.hangUp(c, closeBadToken)
	case c.ready():
		s.reject(c, closeIdentifiedTwice, "the connection already has a session")
	case s.spoil(c, l):
	case f.Op == opResume:
		s.resume(c, l)
	default:
		s.identify(c, l)
	}
}

func (s *Server) countIdentify() {
	s.stats.Identifies++
	if !s.ration.take(s.now(), identifyRation, day) && !s.tokenReset {
		s.tokenReset = true
		s.violate(Gateway, closeBadToken, "more than 1,000 Identifies in a day: the token was reset")
		for c := range s.conns {
			s.hangUp(c, closeBadToken)
		}
	}
}

// spoil springs the connection's fault, once, and reports whether that
// takes the place of the answer.
func (s *Server) spoil(c *conn, l login) bool {
	fault := c.fault
	c.fault = handshakeFault{}
	switch {
	case fault.closeCode != 0:
		s.hangUp(c, fault.closeCode)
	case fault.kind == ReconnectAfterHello:
		c.send(frame{Op: opReconnect})
	case fault.kind == InvalidAfterHello:
		delete(s.sessions, l.Session)
		c.send(invalidSession(false))
	case fault.kind == AckAfterHello:
		c.send(frame{Op: opAck})
		return false
	default:
		return fault.kind == NoReady || fault.kind == NoHello
	}
	return true
}

func (s *Server) identify(c *conn, l login) {
	shard := valueOr(l.Shard, [2]int{0, 1})
	if shard[0] < 0 || shard[0] >= shard[1] {
		s.reject(c, closeBadShard, fmt.Sprintf("shard %v", shard))
		return
	}
	sess := &session{intents: valueOr(l.Intents, 0), shard: shard}
	guilds := s.guildsOf(sess)
	switch {
	case l.Intents == nil || sess.intents&^knownIntents != 0:
		s.reject(c, closeBadIntents, "intents are missing or have unknown bits")
	case sess.intents&(intentMembers|intentPresences) != 0 || sess.intents&intentContent != 0 && !s.opts.MessageContent:
		s.hangUp(c, closeDisallowedIntent)
	case len(guilds) > s.opts.GuildsPerShard:
		s.hangUp(c, closeShardingRequired)
	case s.opts.RateLimits && !s.mayStart(shard[0]):
		c.send(invalidSession(false))
	default:
		s.begin(c, sess, guilds)
	}
}

func (s *Server) mayStart(shard int) bool {
	key := shard % s.opts.MaxConcurrency
	bucket := s.starts[key]
	defer func() { s.starts[key] = bucket }()
	return bucket.take(time.Now(), 1, s.opts.IdentifyInterval)
}

func (s *Server) begin(c *conn, sess *session, guilds []*guild) {
	s.logins = append(s.logins, Login{Shard: sess.shard[0], Of: sess.shard[1], At: s.now()})
	sess.id = fmt.Sprintf("%032x", uint64(s.nextID()))
	s.sessions[sess.id] = sess
	c.session, sess.conn = sess, c
	stubs := []wireGuildStub{}
	for _, g := range guilds {
		stubs = append(stubs, wireGuildStub{ID: g.id, Unavailable: true})
	}
	sess.dispatch(event{name: "READY", data: encode(struct {
		User        wireUser        `json:"user"`
		Guilds      []wireGuildStub `json:"guilds"`
		Session     string          `json:"session_id"`
		ResumeURL   string          `json:"resume_gateway_url"`
		Shard       [2]int          `json:"shard"`
		Application wireApplication `json:"application"`
	}{s.wireUser(s.bot), stubs, sess.id, s.gatewayURL(), sess.shard, s.wireApplication()})})
	for _, g := range guilds {
		if !g.unavailable && sess.intents&intentGuilds != 0 {
			sess.dispatch(s.guildAvailable(g))
		}
	}
}

func (s *Server) resume(c *conn, l login) {
	s.expireSessions()
	sess := s.sessions[l.Session]
	switch {
	case sess == nil || l.Seq < sess.seq-int64(len(sess.unconfirmed)):
		c.send(invalidSession(false))
	case l.Seq > sess.seq:
		delete(s.sessions, sess.id)
		s.reject(c, closeBadSequence, fmt.Sprintf("Resume from sequence %d, which was never sent", l.Seq))
	default:
		if old := sess.conn; old != nil {
			const unknownError = 4000
			s.hangUp(old, unknownError)
		}
		c.session, sess.conn = sess, c
		sess.forget(l.Seq)
		for _, f := range sess.unconfirmed {
			c.send(f)
		}
		sess.dispatch(event{name: "RESUMED", data: []byte("{}")})
	}
}

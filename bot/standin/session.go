package standin

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/gorilla/websocket"

	"pawnpost/storage/ids"
)

type intents int64

const (
	intentGuilds         intents = 1 << 0
	intentMembers        intents = 1 << 1
	intentPresences      intents = 1 << 8
	intentGuildMessages  intents = 1 << 9
	intentDirectMessages intents = 1 << 12
	intentContent        intents = 1 << 15
	knownIntents         intents = 1<<17 - 1 | 1<<20 | 1<<21 | 1<<24 | 1<<25

	resumeWindow = 3 * time.Minute
	// maxBacklog ends a lost session even if the clock stands still.
	maxBacklog = 10000
)

// GatewayStats counts what the bot has tried on the gateway, with or without success.
type GatewayStats struct {
	Dials, Identifies, Resumes int
	// Open is the connections now open, and Ready those of them with a session.
	Open, Ready int
}

// Login is an Identify that began a session.
type Login struct {
	Shard, Of int
	At        time.Time
}

type gateway struct {
	conns      map[*conn]bool
	sessions   map[string]*session
	stats      GatewayStats
	ration     window         // Identifies in a day
	starts     map[int]window // sessions begun in an IdentifyInterval, by shard modulo MaxConcurrency
	logins     []Login
	tokenReset bool
}

// session outlives its connection for as long as it can be resumed.
type session struct {
	id          string
	intents     intents
	shard       [2]int
	conn        *conn
	lostAt      time.Time
	seq         int64
	unconfirmed []frame // the latest events, which the bot has not said it has
}

type event struct {
	name           string
	guild          ids.Guild
	intent         intents
	data           json.RawMessage
	withoutContent json.RawMessage // set if it differs without the Message Content intent
	interaction    *Interaction
}

func (c *conn) ready() bool { return c.session != nil && c.session.conn == c }

func (sess *session) serves(guild ids.Guild) bool {
	return uint64(guild>>22)%uint64(sess.shard[1]) == uint64(sess.shard[0])
}

func (sess *session) dispatch(e event) {
	sess.seq++
	f := frame{Op: opDispatch, Name: e.name, Seq: sess.seq, Data: e.data}
	if e.withoutContent != nil && sess.intents&intentContent == 0 {
		f.Data = e.withoutContent
	}
	sess.unconfirmed = append(sess.unconfirmed, f)
	if sess.conn != nil {
		sess.conn.send(f)
	}
}

func (sess *session) forget(upTo int64) {
	for len(sess.unconfirmed) > 0 && sess.unconfirmed[0].Seq <= upTo {
		sess.unconfirmed = sess.unconfirmed[1:]
	}
}

// publish sends an event to the bot, unless a fault befalls it.
func (s *Server) publish(e event) {
	if e.guild != 0 && e.interaction == nil && !s.guilds[e.guild].has(s.bot) {
		return
	}
	befall := s.drawFate(e)
	if befall == nil {
		s.deliver(e)
		return
	}
	if e.interaction != nil {
		e.interaction.disturbed = true
	}
	befall(e)
}

func (s *Server) deliver(e event) {
	s.expireSessions()
	for _, sess := range s.sessions {
		if sess.serves(e.guild) && sess.intents&e.intent == e.intent {
			sess.dispatch(e)
		}
	}
}

func (s *Server) expireSessions() {
	maps.DeleteFunc(s.sessions, func(_ string, sess *session) bool {
		return sess.conn == nil && (s.now().Sub(sess.lostAt) > resumeWindow || len(sess.unconfirmed) > maxBacklog)
	})
}

// detach parts a connection from its session, which then waits for a Resume.
func (s *Server) detach(c *conn) {
	if c.ready() {
		c.session.conn, c.session.lostAt = nil, s.now()
		for _, in := range s.tokens {
			if in.response.Kind == 0 && c.session.serves(in.channel.Guild) {
				in.disturbed = true // it may now arrive too late to answer
			}
		}
	}
	s.wake()
}

// forfeit ends a connection's session, unless another has resumed it.
func (s *Server) forfeit(c *conn) {
	if c.session != nil && (c.ready() || c.session.conn == nil) {
		delete(s.sessions, c.session.id)
	}
}

func (s *Server) guildsOf(sess *session) []*guild {
	var list []*guild
	for _, g := range s.guildOrder {
		if g.has(s.bot) && sess.serves(g.id) {
			list = append(list, g)
		}
	}
	return list
}

func (s *Server) online(guild ids.Guild) bool {
	for c := range s.conns {
		if c.ready() && c.session.serves(guild) {
			return true
		}
	}
	return false
}

// Logins returns the sessions begun so far, oldest first.
func (s *Server) Logins() []Login {
	defer s.lock()()
	return slices.Clone(s.logins)
}

// GatewayStats returns the counts so far.
func (s *Server) GatewayStats() GatewayStats {
	defer s.lock()()
	stats := s.stats
	for c := range s.conns {
		stats.Open++
		if c.ready() {
			stats.Ready++
		}
	}
	return stats
}

// WaitReady returns once a bot session is connected and has read its READY or
// RESUMED and all since. The bot may yet have to register its commands.
func (s *Server) WaitReady(ctx context.Context) error {
	for {
		if err := s.Wait(ctx, func() bool { return s.GatewayStats().Ready > 0 }); err != nil {
			return err
		}
		if synced, err := s.sync(ctx); synced > 0 || err != nil {
			return err
		}
	}
}

// WaitOffline returns once no session is connected, as after the bot is killed.
func (s *Server) WaitOffline(ctx context.Context) error {
	return s.Wait(ctx, func() bool { return s.GatewayStats().Ready == 0 })
}

// Sync returns once every connected session has read all events so far, or
// has lost its connection. It waits out delayed events, but not dropped or
// held ones. A bot that handles events as it reads them has then handled them.
func (s *Server) Sync(ctx context.Context) error {
	_, err := s.sync(ctx)
	return err
}

// sync returns how many sessions caught up. It asks for a heartbeat with the
// current sequence. A routine heartbeat can show that sequence while the last
// handler still runs, so a WebSocket ping follows, which only the reader answers.
func (s *Server) sync(ctx context.Context) (int, error) {
	if err := s.waitLocked(ctx, func() bool { return s.delayed == 0 }); err != nil {
		return 0, err
	}
	type mark struct {
		session *session
		seq     int64
		pings   int
	}
	marks := map[*conn]mark{}
	s.eachConn(func(c *conn) {
		if c.ready() {
			c.asked++
			c.pings++
			c.send(frame{Op: opHeartbeat})
			c.enqueue(outgoing{control: websocket.PingMessage})
			marks[c] = mark{c.session, c.session.seq, c.pings}
		}
	})
	synced := 0
	err := s.waitLocked(ctx, func() bool {
		for c, m := range marks {
			if m.session.conn != c {
				delete(marks, c)
			} else if m.session.seq-int64(len(m.session.unconfirmed)) >= m.seq && c.pongs >= m.pings {
				delete(marks, c)
				synced++
			}
		}
		return len(marks) == 0
	})
	return synced, err
}

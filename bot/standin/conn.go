package standin

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opVoiceState     = 4
	opResume         = 6
	opReconnect      = 7
	opRequestMembers = 8
	opInvalidSession = 9
	opHello          = 10
	opAck            = 11

	maxPayloadBytes = 4096
)

type frame struct {
	Op   int             `json:"op"`
	Data json.RawMessage `json:"d"`
	Seq  int64           `json:"s,omitempty"`
	Name string          `json:"t,omitempty"`
}

func invalidSession(resumable bool) frame {
	return frame{Op: opInvalidSession, Data: encode(resumable)}
}

// outgoing is a frame, or else a WebSocket control message.
type outgoing struct {
	frame   frame
	control int
	data    []byte
}

// conn is one WebSocket. The server's mutex guards all but ws and pending.
type conn struct {
	ws      *websocket.Conn
	pending chan struct{}
	queue   []outgoing
	session *session
	fault   handshakeFault
	greeted bool // an Identify or Resume has come
	closing bool // we hung up, so nothing that the bot says counts any more

	payloads     window
	asked        int // heartbeats that Sync asked for, which no limit counts
	pings, pongs int
}

func (c *conn) send(f frame) { c.enqueue(outgoing{frame: f}) }

// enqueue never blocks, so a bot that stops reading stalls only itself.
func (c *conn) enqueue(o outgoing) {
	if c.closing {
		return
	}
	c.queue = append(c.queue, o)
	select {
	case c.pending <- struct{}{}:
	default:
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	unlock := s.lock()
	s.stats.Dials++
	s.wake()
	refusing := time.Now().Before(s.refuseUntil)
	unlock()
	if refusing {
		http.Error(w, "no healthy upstream", http.StatusServiceUnavailable)
		return
	}
	ws, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = ws.Close() }()
	c := &conn{ws: ws, pending: make(chan struct{}, 1)}
	if !s.greet(c, r.URL.Query().Get("v")) {
		return
	}
	gone := make(chan struct{})
	defer close(gone)
	s.running.Go(func() { s.write(c, gone) })
	err = s.read(c)

	defer s.lock()()
	if bye, is := errors.AsType[*websocket.CloseError](err); is && !c.closing && bye.Code <= websocket.CloseGoingAway {
		s.forfeit(c)
	}
	s.detach(c)
	delete(s.conns, c)
}

func (s *Server) read(c *conn) error {
	c.ws.SetPongHandler(func(string) error {
		defer s.lock()()
		c.pongs++
		s.wake()
		return nil
	})
	// The close is echoed only after its effect on the session, by closing the socket.
	c.ws.SetCloseHandler(func(int, string) error { return nil })
	for {
		// A connection without heartbeats is dropped; the slack is for busy machines.
		_ = c.ws.SetReadDeadline(time.Now().Add(2*s.opts.HeartbeatInterval + 2*time.Second))
		_, reader, err := c.ws.NextReader()
		if err != nil {
			return err
		}
		data, err := io.ReadAll(io.LimitReader(reader, maxPayloadBytes+1))
		if err != nil {
			return err
		}
		s.receive(c, data)
	}
}

func (s *Server) write(c *conn, gone <-chan struct{}) {
	for {
		select {
		case <-c.pending:
		case <-gone:
			return
		}
		s.mu.Lock()
		queue := c.queue
		c.queue = nil
		s.mu.Unlock()
		for _, o := range queue {
			kind, data := o.control, o.data
			if kind == 0 {
				kind, data = websocket.TextMessage, encode(o.frame)
			}
			if c.ws.WriteMessage(kind, data) != nil {
				return // the reader sees the same break, after any close frame
			}
		}
	}
}

// hangUp closes a connection from our side.
func (s *Server) hangUp(c *conn, code int) {
	c.enqueue(outgoing{control: websocket.CloseMessage, data: websocket.FormatCloseMessage(code, "")})
	c.closing = true
	if code <= websocket.CloseGoingAway || code == closeBadToken || code == closeBadSequence || code >= closeTimedOut {
		s.forfeit(c)
	}
	s.detach(c)
}

// reject hangs up on a breach of protocol.
func (s *Server) reject(c *conn, code int, reason string) {
	s.violate(Gateway, code, reason)
	s.hangUp(c, code)
}

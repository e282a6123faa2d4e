package discord

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	eventReady   = "READY"
	eventResumed = "RESUMED"
	// rawPrefix hides an event's name from discordgo, whose decoding can panic
	// on a goroutine that nobody can guard.
	rawPrefix = "raw:"

	maxPayload    = 64 << 20
	closePatience = 100 * time.Millisecond
)

var (
	errReconnect      = errors.New("the gateway asked for a new connection")
	errSessionInvalid = errors.New("the gateway ended the session")
	errSilent         = errors.New("the gateway stopped answering")
)

func eventName(e *discordgo.Event) string { return strings.TrimPrefix(e.Type, rawPrefix) }

// link is one real connection to the gateway. It passes on only what
// discordgo handles safely, and ends on the rest. Left alone, discordgo would
// deadlock on op 7 or 11 during Open, identify unasked on op 9, wait for ever
// on a silent socket, hide close codes, and close with a code that forfeits
// the replay of missed events.
type link struct {
	socket      *websocket.Conn
	timing      Timing
	mayIdentify bool

	heartbeat time.Duration
	// opened means that discordgo's Open has had its two payloads.
	opened bool
	// live means that READY or RESUMED has come.
	live     bool
	deadline time.Time
	held     cloakroom

	checks   <-chan chan<- error
	acks     chan struct{}
	lastBeat atomic.Pointer[[]byte]
	writing  sync.Mutex

	// These may be read once relay has returned.
	identified bool
	lastHeard  time.Time
}

func dial(ctx context.Context, connect Dialer, address string, timing Timing, mayIdentify bool) (*link, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	target.RawQuery = "v=" + apiVersion + "&encoding=json"
	// The dialer heeds a context's deadline, but not its cancellation.
	unwatch := func() bool { return false }
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: timing.Handshake,
		NetDialContext: func(dialing context.Context, network, host string) (net.Conn, error) {
			conn, err := connect(dialing, network, host)
			if err == nil {
				unwatch = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	socket, _, err := dialer.DialContext(ctx, target.String(), nil) //nolint:bodyclose // The dialer owns the body.
	unwatch()
	if err != nil {
		return nil, fmt.Errorf("dial the gateway: %w", err)
	}
	socket.SetReadLimit(maxPayload)
	socket.SetCloseHandler(func(int, string) error { return nil }) // An echoed 1001 would end the session.
	return &link{socket: socket, timing: timing, mayIdentify: mayIdentify, deadline: time.Now().Add(timing.Handshake), acks: make(chan struct{}, 1)}, nil
}

// relay carries payloads between Discord and pipe until either fails or ctx
// ends. It closes both and returns the first cause.
func (l *link) relay(ctx context.Context, pipe net.Conn) error {
	relaying, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var running sync.WaitGroup
	running.Go(func() {
		<-relaying.Done()
		code := websocket.CloseServiceRestart // Unlike 1000, this keeps the session.
		if ctx.Err() != nil {
			code = websocket.CloseNormalClosure
		}
		_ = l.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(closePatience))
		_ = l.socket.Close()
		_ = pipe.Close()
	})
	if inner, err := accept(pipe); err != nil {
		fail(err)
	} else {
		running.Go(func() { fail(l.carryOut(inner)) })
		running.Go(func() { fail(l.serveChecks(relaying)) })
		fail(l.carryIn(inner))
	}
	running.Wait()
	return context.Cause(relaying)
}

func (l *link) carryOut(inner *websocket.Conn) error {
	for {
		_, payload, err := inner.ReadMessage()
		if err != nil {
			return errors.New("discordgo closed the connection")
		}
		switch decode[discordgo.Event](payload).Operation {
		case opHeartbeat:
			l.lastBeat.Store(&payload)
		case opIdentify:
			if !l.mayIdentify || l.identified {
				return errSessionInvalid
			}
			l.identified = true
		}
		l.write(payload)
	}
}

// write leaves a failure to the reader, which may yet find a close code.
func (l *link) write(payload []byte) {
	l.writing.Lock()
	defer l.writing.Unlock()
	_ = l.socket.SetWriteDeadline(time.Now().Add(l.timing.Handshake))
	_ = l.socket.WriteMessage(websocket.TextMessage, payload)
}

func (l *link) carryIn(inner *websocket.Conn) error {
	for {
		_ = l.socket.SetReadDeadline(l.deadline) // It fails only if the read will.
		_, payload, err := l.socket.ReadMessage()
		if os.IsTimeout(err) {
			return errSilent
		}
		if err != nil {
			return err
		}
		l.lastHeard = time.Now()
		var e discordgo.Event
		if json.Unmarshal(payload, &e) != nil {
			continue
		}
		pass, err := l.inspect(&e)
		if pass {
			err = inner.WriteJSON(e)
		}
		if err != nil {
			return err
		}
		// discordgo has taken the acknowledgement, so it has passed on all that came before.
		if e.Operation == opHeartbeatAck && l.live && len(l.acks) == 0 {
			l.acks <- struct{}{}
		}
	}
}

// inspect feeds the watchdog and says whether discordgo may see e.
func (l *link) inspect(e *discordgo.Event) (pass bool, err error) {
	greeted := l.heartbeat > 0
	switch e.Operation {
	case opReconnect:
		return false, errReconnect
	case opInvalidSession:
		if resumable := decode[bool](e.RawData); resumable {
			return false, errReconnect
		}
		return false, errSessionInvalid
	case opHello:
		if greeted {
			return false, nil
		}
		hello := decode[struct {
			Millis int32 `json:"heartbeat_interval"`
		}](e.RawData)
		l.heartbeat = time.Duration(hello.Millis) * time.Millisecond
		return l.heartbeat > 0, nil
	case opHeartbeat:
		l.opened = greeted
		return greeted, nil
	case opHeartbeatAck:
		if l.live {
			l.expectAck()
		}
		return l.opened, nil
	case opDispatch:
		if !greeted || e.Type == "" {
			return false, nil
		}
		l.opened = true
		l.noteDispatch(e.Type)
		if e.Type != eventReady {
			e.Type, e.RawData = rawPrefix+e.Type, l.held.leave(e.RawData)
		}
		return true, nil
	}
	return false, nil
}

func (l *link) noteDispatch(name string) {
	switch {
	case name == eventReady || name == eventResumed:
		l.live = true
		l.expectAck()
	case !l.live: // A long replay is progress.
		l.deadline = time.Now().Add(l.timing.Handshake)
	}
}

func (l *link) expectAck() { l.deadline = time.Now().Add(l.heartbeat + l.timing.AckGrace) }

// accept answers discordgo's WebSocket handshake on the pipe.
func accept(pipe net.Conn) (*websocket.Conn, error) {
	req, err := http.ReadRequest(bufio.NewReader(pipe))
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {}}
	return upgrader.Upgrade(hijacked{conn: pipe}, req, nil)
}

// hijacked hands a connection to an Upgrader, which needs nothing else of it.
type hijacked struct {
	http.ResponseWriter
	conn net.Conn
}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.conn, bufio.NewReadWriter(bufio.NewReader(h.conn), bufio.NewWriter(h.conn)), nil
}

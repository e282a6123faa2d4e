package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"os"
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
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	eventReady   = "READY"
	eventResumed = "RESUMED"

	maxPayload    = 64 << 20
	closePatience = 100 * time.Millisecond
)

var (
	errReconnect      = errors.New("the gateway asked for a new connection")
	errSessionInvalid = errors.New("the gateway ended the session")
	errSilent         = errors.New("the gateway stopped answering")
)

// link is one connection to the gateway. discordgo's own is not used: it can deadlock while it
// opens, logs in again unasked, and closes with a code that forfeits the replay of missed events.
type link struct {
	socket  *websocket.Conn
	timing  Timing
	session *session
	writing sync.Mutex
	// beats and answered count heartbeats, because an acknowledgement does not say which it answers.
	beats, answered atomic.Int64
	// checks and acks belong to serveChecks.
	checks <-chan chan<- error
	acks   chan struct{}

	// The rest belongs to the goroutine that calls serve.

	// heartbeat is zero until Hello has come, and live is set by READY or RESUMED.
	heartbeat  time.Duration
	live       bool
	deadline   time.Time
	identified bool
	lastHeard  time.Time
}

func dial(ctx context.Context, connect Dialer, address string, timing Timing) (*link, error) {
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
	return &link{socket: socket, timing: timing, deadline: time.Now().Add(timing.Handshake), acks: make(chan struct{}, 1)}, nil
}

// serve carries a session until the connection fails or ctx ends, and returns the first cause.
// It calls dispatch for each event, and leaves nothing running.
func (l *link) serve(ctx context.Context, s *session, dispatch func(*discordgo.Event)) error {
	l.session = s
	serving, fail := context.WithCancelCause(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() {
		<-serving.Done()
		l.hangUp(ctx.Err() != nil)
	})
	for serving.Err() == nil {
		greeted, live := l.heartbeat > 0, l.live
		if err := l.receive(dispatch); err != nil {
			fail(err)
		}
		if interval := l.heartbeat; interval > 0 && !greeted {
			running.Go(func() { l.keepBeating(serving, interval) })
		}
		if l.live && !live {
			running.Go(func() { fail(l.serveChecks(serving)) })
		}
	}
	fail(nil)
	return context.Cause(serving)
}

func (l *link) hangUp(forGood bool) {
	code := websocket.CloseServiceRestart // Unlike a normal closure, this keeps the session.
	if forGood {
		code = websocket.CloseNormalClosure
	}
	_ = l.socket.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(closePatience))
	_ = l.socket.Close()
}

// receive reads and handles one payload. One that makes no sense is passed over.
func (l *link) receive(dispatch func(*discordgo.Event)) error {
	_ = l.socket.SetReadDeadline(l.deadline) // It fails only if the read will.
	_, payload, err := l.socket.ReadMessage()
	if os.IsTimeout(err) {
		return errSilent
	} else if err != nil {
		return err
	}
	l.lastHeard = time.Now()
	var e discordgo.Event
	if json.Unmarshal(payload, &e) != nil {
		return nil
	}
	switch greeted := l.heartbeat > 0; {
	case e.Operation == opReconnect, e.Operation == opInvalidSession && decode[bool](e.RawData):
		return errReconnect
	case e.Operation == opInvalidSession:
		return errSessionInvalid
	case e.Operation == opHello && !greeted:
		l.logIn(decode[wireHello](e.RawData))
	case e.Operation == opHeartbeat && greeted:
		l.beat()
	case e.Operation == opHeartbeatAck:
		l.answered.Store(min(l.answered.Load()+1, l.beats.Load()))
		if l.live {
			l.expectAck()
		}
		if len(l.acks) == 0 {
			l.acks <- struct{}{}
		}
	case e.Operation == opDispatch && greeted && e.Type != "":
		if e.Type == eventReady || e.Type == eventResumed {
			l.live = true
			l.expectAck()
		} else if !l.live { // A long replay is progress.
			l.deadline = time.Now().Add(l.timing.Handshake)
		}
		dispatch(&e)
		l.session.handled.Store(max(e.Sequence, l.session.handled.Load()))
	}
	return nil
}

type wireHello struct {
	Millis int32 `json:"heartbeat_interval"`
}

func (l *link) logIn(hello wireHello) {
	l.heartbeat = time.Duration(hello.Millis) * time.Millisecond
	switch s := l.session; {
	case l.heartbeat <= 0:
	case s.resumable():
		write(l, opResume, wireResume{s.identity.Token, s.id, s.handled.Load()})
	default:
		l.identified = true
		write(l, opIdentify, s.identity)
	}
}

func (l *link) expectAck() { l.deadline = time.Now().Add(l.heartbeat + l.timing.AckGrace) }

// keepBeating begins at a random point in the interval, as Discord asks.
func (l *link) keepBeating(ctx context.Context, interval time.Duration) {
	for wait := rand.N(interval); sleep(ctx, wait) == nil; wait = interval {
		l.beat()
	}
}

// beat confirms the events that have been handled, with null for none, and returns its number.
func (l *link) beat() int64 {
	count := l.beats.Add(1)
	var handled *int64
	if sequence := l.session.handled.Load(); sequence != 0 {
		handled = &sequence
	}
	write(l, opHeartbeat, handled)
	return count
}

// write leaves a failure to the reader, which may yet find a close code.
func write[Data any](l *link, op int, data Data) {
	l.writing.Lock()
	defer l.writing.Unlock()
	_ = l.socket.SetWriteDeadline(time.Now().Add(l.timing.Handshake))
	_ = l.socket.WriteJSON(struct {
		Op   int  `json:"op"`
		Data Data `json:"d"`
	}{op, data})
}

package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience only bounds a test that is failing.
const patience = 10 * time.Second

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatalf("no %T came", *new(T))
		panic("unreachable")
	}
}

func quick() Timing {
	const ms = time.Millisecond
	return Timing{BackoffBase: ms, BackoffCap: 10 * ms, IdentifyGap: ms, Pace: time.Microsecond, AnswerRetry: ms}
}

// listener runs Listen for the length of a test.
type listener struct {
	*Client
	t      *testing.T
	events chan Event
	ended  chan error
	stop   context.CancelFunc
	spent  atomic.Int32
}

func listen(t *testing.T, o Options) *listener {
	t.Helper()
	l := &listener{t: t, events: make(chan Event, 1000), ended: make(chan error, 1)}
	if o.SpendIdentify == nil {
		o.SpendIdentify = func(context.Context) (time.Duration, error) { l.spent.Add(1); return 0, nil }
	}
	var err error
	if l.Client, err = New(o); err != nil {
		t.Fatal(err)
	}
	var ctx context.Context
	ctx, l.stop = context.WithCancel(t.Context())
	go func() {
		defer close(l.ended)
		l.ended <- l.Listen(ctx, func(e Event) {
			if p, ok := e.(Posted); ok && p.Text == "panic" {
				panic("asked to")
			}
			l.events <- e
		})
	}()
	t.Cleanup(func() {
		if err := receive(t, l.ended); err != nil {
			t.Errorf("Listen: %v", err)
		}
	})
	return l
}

// next skips to the next event of one type.
func next[E Event](l *listener) E {
	l.t.Helper()
	for {
		if e, ok := receive(l.t, l.events).(E); ok {
			return e
		}
	}
}

// wire is one gateway connection, driven frame by frame: these tests depend
// on an exact order of frames, or on frames that Discord should never send.
type wire struct {
	*websocket.Conn
	t    *testing.T
	path string
}

func scripted(t *testing.T, o Options) (*listener, func() wire) {
	wires := make(chan wire, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !websocket.IsWebSocketUpgrade(r) {
			_, _ = fmt.Fprintf(w, `{"url":"ws://%s/first"}`, r.Host)
		} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
			wires <- wire{conn, t, r.URL.Path}
		}
	}))
	t.Cleanup(server.Close)
	o.Token, o.APIURL = "secret", server.URL
	return listen(t, o), func() wire {
		w := receive(t, wires)
		t.Cleanup(func() { _ = w.Close() })
		return w
	}
}

const hello = `{"op":10,"d":{"heartbeat_interval":40000}}`

func (w wire) say(frames ...string) {
	for _, frame := range frames {
		_ = w.WriteMessage(websocket.TextMessage, []byte(frame))
	}
}

// hear returns the next payload that is no heartbeat, or the close code.
func (w wire) hear() (e discordgo.Event, closeCode int) {
	_ = w.SetReadDeadline(time.Now().Add(patience))
	for e.Operation <= opHeartbeat {
		if err := w.ReadJSON(&e); err != nil {
			if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
				return e, closed.Code
			}
			w.t.Fatal(err)
		}
	}
	return e, 0
}

func (w wire) expect(op int, containing string) {
	w.t.Helper()
	if e, code := w.hear(); e.Operation != op || !strings.Contains(string(e.RawData), containing) {
		w.t.Fatalf("got op %d %s, close %d; want op %d with %s", e.Operation, e.RawData, code, op, containing)
	}
}

func (w wire) expectClose(want int) {
	w.t.Helper()
	if e, code := w.hear(); code != want {
		w.t.Fatalf("got op %d, close %d; want close %d", e.Operation, code, want)
	}
}

func (w wire) ready() {
	w.say(fmt.Sprintf(`{"op":0,"s":1,"t":"READY","d":{"session_id":"s","resume_gateway_url":"ws://%s/resume","user":{"id":"7"}}}`, w.LocalAddr()))
}

func (w wire) open() {
	w.t.Helper()
	w.say(hello)
	w.expect(opIdentify, `"intents":37377`)
	w.ready()
}

func posting(seq int, text string) string {
	return fmt.Sprintf(`{"op":0,"s":%d,"t":"MESSAGE_CREATE","d":{"id":"%[1]d","channel_id":"2","author":{"id":"3"},"content":%q}}`, seq, text)
}

func TestStrayFramesInAHandshake(t *testing.T) {
	l, accept := scripted(t, Options{Timing: quick()})
	w := accept()
	w.say(`{"op":7}`)
	w.expectClose(websocket.CloseServiceRestart)

	w = accept()
	w.say(`{"op":11}`, hello)
	w.expect(opIdentify, "")
	w.say(`{"op":11}`, `{"op":7}`)
	w.expectClose(websocket.CloseServiceRestart)

	w = accept()
	w.say(hello)
	w.expect(opIdentify, "")
	w.say(`{"op":11}`, `{"op":1}`, `{"op":11}`)
	w.ready()
	if _, ok := receive(t, l.events).(Connected); !ok || l.spent.Load() != 2 {
		t.Errorf("connected first: %v, having paid for %d of 2 Identifies", ok, l.spent.Load())
	}
	l.stop()
	w.expectClose(websocket.CloseNormalClosure)
}

func TestGarbageAndPanicsHarmNothing(t *testing.T) {
	l, accept := scripted(t, Options{Timing: quick()})
	w := accept()
	w.say(`{"op":10,"d":{"heartbeat_interval":0}}`)
	w.open()
	w.say(`not JSON`, `null`, `{"op":99}`, hello, `{"op":0,"s":2,"t":"GUILD_CREATE","d":null}`,
		`{"op":0,"s":3,"t":"GUILD_UPDATE","d":{"id":"1","channels":[null]}}`, `{"op":0,"s":4,"t":"INTERACTION_CREATE","d":[]}`,
		posting(5, "panic"), posting(6, "e4"))
	next[Connected](l)
	if p, ok := receive(t, l.events).(Posted); !ok || p.Text != "e4" {
		t.Errorf("got %+v", p)
	}
}

func TestRefusedIdentifiesAreEachPaidFor(t *testing.T) {
	l, accept := scripted(t, Options{Timing: quick()})
	for n := range int32(5) {
		w := accept()
		w.say(hello)
		w.expect(opIdentify, "")
		if spent := l.spent.Load(); spent != n+1 {
			t.Fatalf("Identify %d came after paying for %d", n+1, spent)
		}
		w.say(`{"op":9,"d":false}`)
		w.expectClose(websocket.CloseServiceRestart)
	}
}

func TestResumeGoesToItsURLThenGivesUpOnASilentGateway(t *testing.T) {
	timing := quick()
	timing.Handshake = 300 * time.Millisecond
	l, accept := scripted(t, Options{Timing: timing})
	w := accept()
	w.open()
	w.say(posting(2, "e4"), `{"op":9,"d":true}`)
	for _, path := range []string{"/resume", "/resume", "/first"} {
		if w = accept(); w.path != path {
			t.Fatalf("dialled %s, want %s", w.path, path)
		}
		w.say(hello)
		w.expect(opResume, `"session_id":"s","seq":2`)
		w.expectClose(websocket.CloseServiceRestart)
	}
	accept().open()
	next[Disconnected](l)
	if c, ok := receive(t, l.events).(Connected); !ok || c.Resumed {
		t.Errorf("got %+v, %v; want a new session", c, ok)
	}
}

func TestStoppingLeavesNothingRunning(t *testing.T) {
	before := goleak.IgnoreCurrent()
	for _, stage := range []func(*listener, wire){
		func(*listener, wire) {},
		func(_ *listener, w wire) { w.say(hello); w.expect(opIdentify, "") },
		func(l *listener, w wire) { w.open(); next[Connected](l) },
	} {
		t.Run("", func(t *testing.T) {
			l, accept := scripted(t, Options{})
			stage(l, accept())
		})
		goleak.VerifyNone(t, before)
	}
}

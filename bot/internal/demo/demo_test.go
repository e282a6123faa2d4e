package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"pawnpost/bot/standin"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const patience = 2 * time.Minute

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// start runs a demo until the test ends, and returns its host and port.
func start(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	ready, ended := make(chan struct{}), make(chan struct{})
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	go func() {
		defer close(ended)
		if err := Run(t.Context(), Options{Listener: listener, Log: log, Ready: func() { close(ready) }}); err != nil {
			t.Error(err)
		}
	}()
	t.Cleanup(func() { <-ended })
	select {
	case <-ready:
	case <-ended:
		t.FailNow()
	}
	return listener.Addr().String()
}

func fetch(t *testing.T, method, url string, header http.Header, body []byte) (*http.Response, string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	r := must(http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body)))(t)
	r.Header, r.Host = header, header.Get("Host")
	response := must(http.DefaultClient.Do(r))(t)
	defer response.Body.Close()
	return response, string(must(io.ReadAll(response.Body))(t))
}

// client speaks to the demo as the page does, and keeps all that it is sent.
type client struct {
	t        *testing.T
	host, id string
	socket   *websocket.Conn
	latest   update
	messages []messageView
}

func connect(t *testing.T, host, name string) *client {
	var c clubView
	_, text := fetch(t, "GET", "http://"+host+"/api/club", http.Header{}, nil)
	must(0, json.Unmarshal([]byte(text), &c))(t)
	id := ids.Format(c.Members[slices.IndexFunc(c.Members, func(m member) bool { return m.Name == name })].ID)
	socket, _, err := websocket.DefaultDialer.Dial("ws://"+host+"/api/"+id+"/updates", nil)
	must(0, err)(t)
	t.Cleanup(func() { _ = socket.Close() })
	must(0, socket.SetReadDeadline(time.Now().Add(patience)))(t)
	joined := &client{t: t, host: host, id: id, socket: socket}
	joined.receive()
	return joined
}

func (c *client) receive() {
	c.t.Helper()
	c.latest = update{}
	if err := c.socket.ReadJSON(&c.latest); err != nil {
		c.t.Fatalf("%v, after %+v", err, c.messages)
	}
	c.messages = append(c.messages, c.latest.Messages...)
}

func (c *client) find(text string) int {
	return slices.IndexFunc(c.messages, func(m messageView) bool { return strings.Contains(m.Text, text) })
}

func (c *client) await(text string) messageView {
	c.t.Helper()
	for c.find(text) < 0 {
		c.receive()
	}
	return c.messages[c.find(text)]
}

func (c *client) try(action string, r request) (status int, body string) {
	c.t.Helper()
	origin := "http://" + c.host
	response, body := fetch(c.t, "POST", origin+"/api/"+c.id+"/"+action, http.Header{"Origin": {origin}}, must(json.Marshal(r))(c.t))
	return response.StatusCode, body
}

func (c *client) do(action string, r request) {
	c.t.Helper()
	if status, body := c.try(action, r); status != http.StatusOK {
		c.t.Fatalf("%s: %d %s", action, status, body)
	}
}

// startGame has Fox and Owl play 1. e4 e5, and returns the game's thread.
func startGame(fox, owl *client, control string) ids.Channel {
	fox.do("run", request{
		Channel: fox.latest.Channels[0].ID, Command: "challenge",
		Fields: map[string]string{"opponent": owl.id, "color": "white", "time": control},
	})
	challenge := owl.await("challenges you")
	owl.do("press", request{Message: challenge.ID, Control: challenge.Rows[0].Components[0].CustomID})
	thread := fox.await("your move as White").Channel
	fox.do("say", request{Channel: thread, Text: "e4"})
	owl.await("**1. e4**")
	owl.do("say", request{Channel: thread, Text: "e5"})
	fox.await("**1... e5**")
	return thread
}

func TestOnlyItsOwnPageIsServed(t *testing.T) {
	host := start(t)
	fox := connect(t, host, "Fox")
	_, port, _ := net.SplitHostPort(host)
	say := must(json.Marshal(request{Channel: fox.latest.Channels[0].ID, Text: "hello"}))(t)
	sayPath, updatesPath := "/api/"+fox.id+"/say", "/api/"+fox.id+"/updates"
	for _, c := range []struct {
		method, path, host, origin string
		want                       int
	}{
		{"GET", "/", host, "", 200},
		{"GET", "/main.js", "localhost:" + port, "", 200},
		{"GET", "/", "[::1]:" + port, "", 200},
		{"GET", "/..%2Fdemo.go", host, "", 404},
		{"GET", "/", "other.example:" + port, "", 403},
		{"GET", "/", "localhost.other.example", "", 403},
		{"GET", updatesPath, host, "http://other.example", 403},
		{"POST", sayPath, host, "http://" + host, 200},
		{"POST", sayPath, host, "", 403},
		{"POST", sayPath, host, "null", 403},
		{"POST", sayPath, host, "http://127.0.0.1:1", 403},
		{"POST", sayPath, "other.example", "http://other.example", 403},
		{"POST", "/api/1/say", host, "http://" + host, 404},
	} {
		response, _ := fetch(t, c.method, "http://"+host+c.path, http.Header{"Host": {c.host}, "Origin": {c.origin}}, say)
		if response.StatusCode != c.want || !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%+v: got %d with %v", c, response.StatusCode, response.Header)
		}
	}
}

func TestBadRequestsGetTheReason(t *testing.T) {
	host := start(t)
	fox, owl := connect(t, host, "Fox"), connect(t, host, "Owl")
	chess, owlsDM := fox.latest.Channels[0].ID, owl.latest.Channels[len(owl.latest.Channels)-1].ID
	for _, c := range []struct {
		action string
		asked  request
		want   string
	}{
		{"say", request{Channel: 7, Text: "hi"}, "there is no channel 7"},
		{"say", request{Channel: owlsDM, Text: "hi"}, "not a member here"},
		{"say", request{Channel: chess, Text: strings.Repeat("a", 4001)}, "over 4,000 characters"},
		{"run", request{Channel: chess, Command: "dance"}, "has not registered /dance"},
		{"run", request{Channel: chess, Files: map[string]upload{"file": {Data: make([]byte, 11<<20)}}}, "up to 10 MB"},
		{"press", request{Message: 7}, "sees no message 7"},
		{"read", request{Message: 7}, "no such message"},
	} {
		if status, body := fox.try(c.action, c.asked); status < 400 || !strings.Contains(body, c.want) {
			t.Errorf("%s: got %d %s, want %q", c.action, status, body, c.want)
		}
	}
}

func TestAPrivateReplyReachesNobodyElse(t *testing.T) {
	host := start(t)
	fox, owl := connect(t, host, "Fox"), connect(t, host, "Owl")
	thread := startGame(fox, owl, "3d")
	fox.do("run", request{Channel: thread, Command: "pgn"})
	private := fox.await("Here is Fox vs Owl")
	if !private.Private || private.Use.Command != "/pgn" {
		t.Errorf("got %+v, want a private reply to /pgn", private)
	}
	fox.do("say", request{Channel: thread, Text: "that was private"})
	for _, other := range []*client{owl, connect(t, host, "Bear")} {
		other.await("that was private")
		if slices.ContainsFunc(other.messages, func(m messageView) bool { return m.ID == private.ID }) {
			t.Error("another member was sent the private reply")
		}
	}

	url := "http://" + host + private.Files[0].URL
	response, text := fetch(t, "GET", url, http.Header{}, nil)
	if !strings.Contains(text, `[White "Fox"]`) || !strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment") {
		t.Errorf("got %q with %v, want the game as a download", text, response.Header)
	}
	if response, _ := fetch(t, "GET", strings.Replace(url, fox.id, owl.id, 1), http.Header{}, nil); response.StatusCode != 404 {
		t.Errorf("another member got %d for the private file", response.StatusCode)
	}
}

func TestOneSkipShowsTheReminderAndThenTheTimeout(t *testing.T) {
	host := start(t)
	fox, owl := connect(t, host, "Fox"), connect(t, host, "Owl")
	startGame(fox, owl, "12h/move")
	fox.do("skip", request{})
	afterwards := connect(t, host, "Fox")
	began := fox.await("**1... e5**").AtMillis
	for text, hours := range map[string]float64{"Time runs out": 9.6, "ran out of time": 12} {
		i := slices.IndexFunc(afterwards.messages, func(m messageView) bool { return m.AtMillis > began && strings.Contains(m.Text, text) })
		if i < 0 {
			t.Fatalf("no message says %q: %+v", text, afterwards.messages)
		}
		if got := (time.Duration(afterwards.messages[i].AtMillis-began) * time.Millisecond).Hours(); got < hours-0.1 || got > hours+0.1 {
			t.Errorf("%q came after %.2f hours, want %.1f", text, got, hours)
		}
	}
	if skipped := time.Until(time.UnixMilli(afterwards.latest.NowMillis)).Round(time.Hour); skipped != 24*time.Hour {
		t.Errorf("the clock skipped %v", skipped)
	}
}

func TestAPingIsMarkedUntilItIsRead(t *testing.T) {
	host := start(t)
	fox, owl := connect(t, host, "Fox"), connect(t, host, "Owl")
	fox.do("say", request{Channel: fox.latest.Channels[0].ID, Text: "<@" + owl.id + "> a game?"})
	ping := owl.await("a game?")
	want := func(name string, pings int) {
		t.Helper()
		if got := connect(t, host, name).latest.Channels[0]; got.Pings != pings || got.Unread != (pings > 0) {
			t.Errorf("%s has %+v, want %d pings", name, got, pings)
		}
	}
	want("Fox", 0)
	want("Owl", 1)
	owl.do("read", request{Message: ping.ID})
	want("Owl", 0)
}

func TestADirectMessageReachesOnlyItsMember(t *testing.T) {
	host := start(t)
	fox, owl := connect(t, host, "Fox"), connect(t, host, "Owl")
	thread := startGame(fox, owl, "1d")
	fox.do("run", request{Channel: thread, Command: "settings"})
	for _, m := range connect(t, host, "Fox").messages {
		for _, row := range m.Rows {
			menu := row.Components[0]
			if slices.ContainsFunc(menu.Options, func(o standin.MenuOption) bool { return o.Value == string(storage.RemindByDM) }) {
				fox.do("pick", request{Message: m.ID, Control: menu.CustomID, Picked: []string{string(storage.RemindByDM)}})
			}
		}
	}
	fox.do("skip", request{})
	dm := fox.latest.Channels[len(fox.latest.Channels)-1].ID
	for name, want := range map[string]bool{"Fox": true, "Owl": false} {
		if got := slices.ContainsFunc(connect(t, host, name).messages, func(m messageView) bool { return m.Channel == dm }); got != want {
			t.Errorf("%s was sent Fox's DM: %v", name, got)
		}
	}
}

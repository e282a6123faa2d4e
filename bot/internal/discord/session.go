package discord

import (
	"context"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// session is one gateway session, which may span several connections.
// discordgo identifies, resumes, counts events and sends heartbeats, but its
// socket is a pipe to a link, which holds the real one.
type session struct {
	discordgo     *discordgo.Session
	readsMessages bool
	bot           ids.Member

	url, resumeURL string
	resumable      bool
	// dials and failedResumes count from the last connection that worked.
	dials, failedResumes int
}

func openSession(token, url string, share storage.Share, readsMessages bool) (*session, error) {
	s, err := newSession(token)
	if err != nil {
		return nil, err
	}
	s.ShouldReconnectOnError = false
	s.Compress = false
	s.Identify.Intents = discordgo.IntentGuilds | discordgo.IntentGuildMessages
	if share.ID == 0 {
		s.Identify.Intents |= discordgo.IntentDirectMessages
	}
	if share.Count > 1 {
		s.ShardID, s.ShardCount = int(share.ID), int(share.Count)
	}
	if readsMessages {
		s.Identify.Intents |= discordgo.IntentMessageContent
	}
	// Open asks where the gateway is, but it is always at the end of the pipe.
	s.Client = &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe"}`))}, nil
	})}
	return &session{discordgo: s, readsMessages: readsMessages, url: url}, nil
}

// nextURL prefers the resume URL, but not for ever: that host may be gone.
func (s *session) nextURL() string {
	s.dials++
	if s.resumeURL == "" || s.dials%3 == 0 {
		return s.url
	}
	return s.resumeURL
}

// run serves one connection, calling dispatch on this goroutine, and returns
// why it ended.
func (s *session) run(ctx context.Context, l *link, dispatch func(*discordgo.Event)) error {
	ours, theirs := net.Pipe()
	end := &pipeEnd{Conn: theirs, session: s.discordgo}
	s.discordgo.Dialer = &websocket.Dialer{NetDial: func(_, _ string) (net.Conn, error) { return end, nil }}

	// discordgo reads on only when an event has been handled, so what it confirms is handled.
	events, handled, stopped := make(chan *discordgo.Event), make(chan struct{}, 1), make(chan struct{})
	stop := sync.OnceFunc(func() { close(stopped) })
	defer s.discordgo.AddHandler(func(*discordgo.Session, *discordgo.Connect) { end.opened = true })()
	defer s.discordgo.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { stop() })()
	defer s.discordgo.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		select {
		case events <- e:
			<-handled
		case <-stopped:
		}
	})()

	var cause error
	var running sync.WaitGroup
	running.Go(func() { cause = l.relay(ctx, ours) })
	running.Go(func() {
		if s.discordgo.Open() != nil {
			stop() // The link knows the cause.
		}
	})
	for {
		select {
		case e := <-events:
			e.RawData = l.held.collect(e.RawData)
			dispatch(e)
			handled <- struct{}{}
		case <-stopped:
			_ = theirs.Close()
			running.Wait()
			return cause
		}
	}
}

// pipeEnd is discordgo's socket. It hides failures, because discordgo meets
// each with a Close that holds the session's lock and sleeps for a second.
type pipeEnd struct {
	net.Conn
	session *discordgo.Session
	// opened means that Open has succeeded, so the session needs closing.
	opened bool
}

// Write never fails: the reader finds a broken pipe soon enough.
func (p *pipeEnd) Write(data []byte) (int, error) {
	_, _ = p.Conn.Write(data)
	return len(data), nil
}

// Read closes the session when the pipe ends. It runs on discordgo's reading
// goroutine, so every earlier event has been handled by then.
func (p *pipeEnd) Read(data []byte) (int, error) {
	n, err := p.Conn.Read(data)
	if err != nil && p.opened && p.detach() {
		_ = p.session.Close() // With no socket it only stops the heartbeat.
	}
	return n, err
}

// detach takes this socket from the session, if it still has it. No exported
// call stops a session without that sleep, so this sets a private field of
// the pinned discordgo version; every gateway test depends on it.
func (p *pipeEnd) detach() bool {
	p.session.Lock()
	defer p.session.Unlock()
	socket := (**websocket.Conn)(reflect.ValueOf(p.session).Elem().FieldByName("wsConn").Addr().UnsafePointer())
	if *socket == nil || (*socket).NetConn() != p {
		return false
	}
	*socket = nil
	return true
}

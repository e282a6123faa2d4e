package standin

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"pawnpost/storage/ids"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const specFile = "../../../shared/data/discord/openapi.json"

// specIfPresent returns "" where the API description is absent.
func specIfPresent() string {
	if _, err := os.Stat(specFile); err != nil {
		return ""
	}
	return specFile
}

// rig is a server with one guild, one channel, two members and a simulated clock.
type rig struct {
	*Server
	t       *testing.T
	ctx     context.Context
	client  *http.Client
	elapsed *atomic.Int64
	guild   ids.Guild
	lobby   ids.Channel
	ann, bo ids.Member
	excused int // violations that the test has accounted for
}

var epoch = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// newRig fails the test at its end for any violation that it did not expect.
func newRig(t *testing.T, opts Options) *rig {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	r := &rig{t: t, ctx: ctx, elapsed: &atomic.Int64{}, client: &http.Client{Transport: &http.Transport{}}}
	opts.Now = func() time.Time { return epoch.Add(time.Duration(r.elapsed.Load())) }
	if opts.AnswerWindow == 0 {
		opts.AnswerWindow = time.Minute
	}
	server, err := New(opts)
	r.no(err)
	r.Server = server
	t.Cleanup(func() {
		cancel()
		r.client.CloseIdleConnections()
		r.Close()
		r.wantViolations(0)
	})
	r.guild = r.AddGuild("Club")
	r.lobby = r.AddChannel(r.guild, "lobby", Text)
	r.ann, r.bo = r.AddUser(User{Username: "ann", GlobalName: "Ann"}), r.AddUser(User{Username: "bo"})
	r.Join(r.guild, r.ann, Membership{Permissions: ManageServer | ManageMessages})
	r.Join(r.guild, r.bo, Membership{Nick: "Bobby"})
	return r
}

func (r *rig) skip(d time.Duration) { r.elapsed.Add(int64(d)) }

func (r *rig) no(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// sure unwraps a call that the test needs to succeed.
func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errOf[T any](_ T, err error) error { return err }

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateErrors()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantViolations checks the number of violations since it was last called.
func (r *rig) wantViolations(n int) {
	r.t.Helper()
	fresh := r.Violations()[r.excused:]
	r.excused += len(fresh)
	if len(fresh) != n {
		r.t.Errorf("want %d new violations, got %v", n, fresh)
	}
}

type answer struct {
	r      *rig
	status int
	header http.Header
	body   []byte
}

// try makes a request such as "GET /gateway". Files make it multipart.
func (r *rig) try(line, body string, files ...File) (answer, error) {
	kind, data := "application/json", bytes.NewBufferString(body)
	if len(files) > 0 {
		data.Reset()
		parts := multipart.NewWriter(data)
		_ = parts.WriteField("payload_json", body)
		for i, f := range files {
			sure(sure(parts.CreateFormFile(fmt.Sprintf("files[%d]", i), f.Name)).Write(f.Data))
		}
		_ = parts.Close()
		kind = parts.FormDataContentType()
	}
	method, path := Route(line).split()
	req := sure(http.NewRequestWithContext(r.ctx, method, r.URL()+"/api/v10"+path, data))
	req.Header.Set("Authorization", "Bot "+DefaultToken)
	req.Header.Set("Content-Type", kind)
	resp, err := r.client.Do(req)
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = resp.Body.Close() }()
	got, err := io.ReadAll(resp.Body)
	return answer{r, resp.StatusCode, resp.Header, got}, err
}

func (r *rig) do(line, body string, files ...File) answer { return sure(r.try(line, body, files...)) }

func (r *rig) get(format string, args ...any) answer {
	return r.do("GET "+fmt.Sprintf(format, args...), "")
}

func create(c ids.Channel) string { return fmt.Sprintf("POST /channels/%d/messages", c) }

func on(method string, m Message) string {
	return fmt.Sprintf("%s /channels/%d/messages/%d", method, m.Channel, m.ID)
}

const hello = `{"content":"hello"}`

func (r *rig) thread() ids.Channel {
	starter := r.do(create(r.lobby), hello).message()
	r.do(on("POST", starter)+"/threads", `{"name":"game","auto_archive_duration":60}`).ok()
	return ids.Channel(starter.ID)
}

func (a answer) ok() answer {
	a.r.t.Helper()
	if a.status >= 300 {
		a.r.t.Fatalf("got %d %s", a.status, a.body)
	}
	return a
}

func parsed[T any](data []byte) (v T) {
	sure(0, json.Unmarshal(data, &v))
	return v
}

// message returns the server's record of the message in the answer.
func (a answer) message() Message {
	a.r.t.Helper()
	m, _ := a.r.Message(parsed[wireMessage](a.ok().body).ID)
	return m
}

func (a answer) is(status, code, violations int) {
	a.r.t.Helper()
	if a.status != status || parsed[struct{ Code int }](a.body).Code != code {
		a.r.t.Errorf("want %d with code %d, got %d %s", status, code, a.status, a.body)
	}
	a.r.wantViolations(violations)
}

// refused expects a refusal that is the world's doing.
func (a answer) refused(status, code int) {
	a.r.t.Helper()
	a.is(status, code, 0)
}

// violates expects a refusal that is the bot's fault.
func (a answer) violates(status, code int) {
	a.r.t.Helper()
	a.is(status, code, 1)
}

// malformed expects a violation whose reason has the given words.
func (a answer) malformed(words string) {
	a.r.t.Helper()
	a.violates(400, 50035)
	if !strings.Contains(string(a.body), words) {
		a.r.t.Errorf("want %q in %s", words, a.body)
	}
}

// socket is a gateway client that does only what the test tells it to.
type socket struct {
	*websocket.Conn
	session string
	seq     int64
}

func (r *rig) dial(version int) *socket {
	ws, resp, err := (&websocket.Dialer{}).Dial(fmt.Sprintf("%s?v=%d&encoding=json", r.gatewayURL(), version), nil)
	r.no(err)
	_ = resp.Body.Close()
	r.no(ws.SetReadDeadline(time.Now().Add(30 * time.Second)))
	r.t.Cleanup(func() { _ = ws.Close() })
	return &socket{Conn: ws}
}

const usualIntents = intentGuilds | intentGuildMessages | intentDirectMessages

func identify(i intents, extra string) string {
	return fmt.Sprintf(`{"op":2,"d":{"token":%q,"intents":%d%s}}`, DefaultToken, i, extra)
}

func (s *socket) resume() string {
	return fmt.Sprintf(`{"op":6,"d":{"token":%q,"session_id":%q,"seq":%d}}`, DefaultToken, s.session, s.seq)
}

// open reads Hello on a new connection and sends a first payload.
func (r *rig) open(payload string) *socket {
	r.t.Helper()
	s := r.dial(10)
	same(r.t, "first frame", s.next().label(), "op 10")
	s.say(payload)
	return s
}

// connect returns a session that has read its READY and guilds.
func (r *rig) connect(i intents) *socket {
	s := r.open(identify(i, ""))
	s.drain()
	return s
}

func (s *socket) say(payload string) { sure(0, s.WriteMessage(websocket.TextMessage, []byte(payload))) }

// next returns the next frame, or one named for the way that the connection ended.
func (s *socket) next() frame {
	var f frame
	if err := s.ReadJSON(&f); err != nil {
		if bye, is := err.(*websocket.CloseError); is { //nolint:errorlint // gorilla does not wrap it
			return frame{Name: fmt.Sprint("close ", bye.Code)}
		}
		return frame{Name: err.Error()}
	}
	s.seq = max(s.seq, f.Seq)
	if f.Name == "READY" {
		s.session = parsed[login](f.Data).Session
	}
	return f
}

func (f frame) label() string {
	if f.Op == opDispatch {
		return f.Name
	}
	return fmt.Sprint("op ", f.Op)
}

// drain returns all that was sent ahead of the answer to a new heartbeat.
func (s *socket) drain() []frame {
	_ = s.WriteMessage(websocket.TextMessage, []byte(`{"op":1,"d":null}`))
	var list []frame
	for f := s.next(); f.Op != opAck; f = s.next() {
		if list = append(list, f); f.Op == opDispatch && f.Seq == 0 {
			break
		}
	}
	return list
}

func (s *socket) labels() (list []string) {
	for _, f := range s.drain() {
		list = append(list, f.label())
	}
	return list
}

// texts returns the content of each message event.
func (s *socket) texts() (list []string) {
	for _, f := range s.drain() {
		if strings.HasPrefix(f.Name, "MESSAGE_") {
			list = append(list, parsed[wireMessage](f.Data).Content)
		}
	}
	return list
}

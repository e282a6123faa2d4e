package standin

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"
)

// many joins n copies of a JSON item, with # replaced by each one's number.
func many(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", strconv.Itoa(i))
	}
	return strings.Join(items, ",")
}

// A limit is a body that is good at most and bad at most+1.
type limit struct {
	words string
	most  int
	body  func(n int) string
}

// long fills format with n characters of two bytes each.
func long(format string) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, strings.Repeat("é", n)) }
}

func listed(format, item string) func(int) string {
	return func(n int) string { return fmt.Sprintf(format, many(n, item)) }
}

func checkLimits(t *testing.T, limits []limit, send func(body string) answer) {
	t.Helper()
	for _, l := range limits {
		send(l.body(l.most)).ok()
		send(l.body(l.most + 1)).malformed(l.words)
	}
}

func inRow(component string) string {
	return `{"components":[{"type":1,"components":[` + component + `]}]}`
}

func inMenu(option string) string {
	return inRow(`{"type":3,"custom_id":"m","options":[` + option + `]}`)
}

const button = `{"type":2,"style":1,"label":"Go","custom_id":"b#"}`

func TestMessageLimits(t *testing.T) {
	r := newRig(t, Options{})
	checkLimits(t, []limit{
		{"content", 2000, long(`{"content":"%s"}`)},
		{"nonce", 25, long(`{"content":"x","nonce":"%s"}`)},
		{"users", 100, listed(`{"content":"x","allowed_mentions":{"users":[%s]}}`, `"1#"`)},
		{"number of embeds", 10, listed(`{"embeds":[%s]}`, `{"title":"t"}`)},
		{"title", 256, long(`{"embeds":[{"title":"%s"}]}`)},
		{"description", 4096, long(`{"embeds":[{"description":"%s"}]}`)},
		{"author", 256, long(`{"embeds":[{"author":{"name":"%s"}}]}`)},
		{"footer", 2048, long(`{"embeds":[{"footer":{"text":"%s"}}]}`)},
		{"fields", 25, listed(`{"embeds":[{"fields":[%s]}]}`, `{"name":"n","value":"v"}`)},
		{"fields.name", 256, long(`{"embeds":[{"fields":[{"name":"%s","value":"v"}]}]}`)},
		{"fields.value", 1024, long(`{"embeds":[{"fields":[{"name":"n","value":"%s"}]}]}`)},
		{"total", 3000, long(`{"embeds":[{"description":"%[1]s"},{"description":"%[1]s"}]}`)},
		{"rows", 5, listed(`{"components":[%s]}`, `{"type":1,"components":[`+button+`]}`)},
		{"size", 5, listed(inRow("%s"), button)},
		{"label", 80, long(inRow(`{"type":2,"style":1,"label":"%s","custom_id":"b"}`))},
		{"custom_id", 100, long(inRow(`{"type":2,"style":1,"label":"Go","custom_id":"%s"}`))},
		{"options", 25, listed(inMenu("%s"), `{"label":"l","value":"#"}`)},
		{"options.label", 100, long(inMenu(`{"label":"%s","value":"v"}`))},
		{"options.value", 100, long(inMenu(`{"label":"l","value":"%s"}`))},
		{"options.description", 100, long(inMenu(`{"label":"l","value":"v","description":"%s"}`))},
		{"placeholder", 150, long(inRow(`{"type":5,"custom_id":"m","placeholder":"%s"}`))},
	}, func(body string) answer { return r.do(create(r.lobby), body) })
}

func TestMalformedMessages(t *testing.T) {
	r := newRig(t, Options{})
	for body, words := range map[string]string{
		`{"content":7}`:              "content",
		`{"content":"x","flags":64}`: "flags",
		`{"embeds":[{}]}`:            "shows nothing",
		`{"embeds":[{"image":{"url":"attachment://a.svg"}}]}`:                  "cannot show",
		`{"embeds":[{"image":{"url":"attachment://a.png"}}]}`:                  "not attached",
		`{"content":"x","attachments":[{"id":"0"}]}`:                           "neither an upload",
		`{"content":"x","allowed_mentions":{"parse":["users"],"users":["1"]}}`: "both parses and lists",
		`{"content":"x","message_reference":{"message_id":"1"}}`:               "unknown message",
		`{"components":[` + button + `]}`:                                      "not a row",
		inRow(""):                                                              "size",
		inRow(button + "," + button):                                           "used twice",
		inRow(button + `,{"type":5,"custom_id":"m"}`):                          "row to itself",
		inRow(`{"type":2,"style":1,"custom_id":"b"}`):                          "label or an emoji",
		inRow(`{"type":2,"style":5,"label":"Go"}`):                             "needs a url",
		inRow(`{"type":2,"style":1,"custom_id":"b","emoji":{"name":"♞"}}`):     "not an emoji",
		inMenu(""): "options",
		inMenu(many(2, `{"label":"l","value":"v"}`)): "repeats",
	} {
		r.do(create(r.lobby), body).malformed(words)
	}
	r.do(create(r.lobby), `{"content":" "}`).violates(400, 50006)
	r.do(create(r.lobby), `{"content":`).violates(400, 50109)
	r.get("/nowhere").violates(404, 0)
	same(t, "messages", r.Messages(0, r.lobby), nil)
}

func TestFileLimits(t *testing.T) {
	r := newRig(t, Options{DiscardFiles: true})
	send := func(n, size int) answer {
		files := make([]File, n)
		for i := range files {
			files[i] = File{Name: "a.png", Data: make([]byte, size)}
		}
		return r.do(create(r.lobby), `{}`, files...)
	}
	send(10, 1).ok()
	send(11, 1).malformed("files")
	kept := send(1, 10<<20).message().Files[0]
	same(t, "size and bytes kept", []int{kept.Size, len(kept.Data)}, []int{10 << 20, 0})
	send(1, 10<<20+1).violates(413, 40005)
	send(3, 9<<20).violates(413, 40005)
	checkLimits(t, []limit{{"description", 1024, long(`{"attachments":[{"id":"0","description":"%s"}]}`)}},
		func(body string) answer { return r.do(create(r.lobby), body, File{Name: "a.png"}) })
}

func TestAPIDescription(t *testing.T) {
	if specIfPresent() == "" {
		t.Skip("Discord's API description is absent")
	}
	r := newRig(t, Options{SpecPath: specFile})
	r.do(create(r.lobby), `{"content":"x","tts":"yes"}`).malformed("API description")
	r.do(create(r.lobby), `{"attachments":[{"id":0}]}`, File{Name: "a.png"}).malformed("API description")
	r.do(create(r.lobby), `{"attachments":[{"id":"0"}]}`, File{Name: "a.png"}).ok()
	shared, _ := specs.Load(specFile)
	for _, route := range []Route{OpenDM, SetCommands, SetGuildCommands, EditThread, EditMessage, StartThread, StartBareThread, Callback, FollowUp, EditResponse} {
		r.no(errOf(shared.(*spec).schema(specFile, route)))
	}
}

func TestAMissingAPIDescriptionIsAnError(t *testing.T) {
	if _, err := New(Options{SpecPath: t.TempDir() + "/absent.json"}); err == nil {
		t.Error("New accepted a file that is not there")
	}
}

func TestRouteRateLimit(t *testing.T) {
	r := newRig(t, Options{RateLimits: true, RouteLimit: 2, RouteWindow: time.Hour})
	for _, remaining := range []string{"1", "0"} {
		same(t, "remaining", r.do(create(r.lobby), hello).ok().header.Get("X-RateLimit-Remaining"), remaining)
	}
	limited := r.do(create(r.lobby), hello)
	limited.refused(429, 0)
	body := parsed[struct {
		RetryAfter float64 `json:"retry_after"`
		Global     bool
	}](limited.body)
	if body.Global || body.RetryAfter < 3000 || limited.header.Get("Retry-After") == "" || limited.header.Get("X-RateLimit-Bucket") == "" {
		t.Errorf("got %v %s", limited.header, limited.body)
	}
	r.do(create(r.AddChannel(r.guild, "other", Text)), hello).ok()
	same(t, "statuses", r.Statuses(Match{Route: CreateMessage, Channel: r.lobby}), map[int]int{200: 2, 429: 1})
}

func TestGlobalRateLimitSparesInteractions(t *testing.T) {
	r := newBotRig(t, Options{RateLimits: true})
	r.pinGlobalWindow()
	for range 50 {
		r.get("/users/@me").ok()
	}
	limited := r.get("/users/@me")
	limited.refused(429, 0)
	same(t, "scope", limited.header.Get("X-RateLimit-Scope"), "global")
	r.callback(r.ping(), Replied, hello).ok()
}

// pinGlobalWindow stretches the current second, so that the machine's speed does not matter.
func (r *rig) pinGlobalWindow() {
	defer r.lock()()
	r.global = window{ends: time.Now().Add(time.Hour)}
}

func TestTooManyInvalidRequestsBan(t *testing.T) {
	r := newRig(t, Options{RateLimits: true, Token: "another"})
	unlock := r.lock()
	r.invalid = window{ends: time.Now().Add(time.Hour), used: 9999}
	unlock()
	r.get("/users/@me").violates(401, 0)
	same(t, "status once banned", r.get("/gateway").status, 429)
}

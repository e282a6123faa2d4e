package standin

import (
	"fmt"
	"testing"
	"time"

	"pawnpost/storage/ids"
)

func (a answer) contents() (list []string) {
	for _, m := range parsed[[]wireMessage](a.ok().body) {
		list = append(list, m.Content)
	}
	return list
}

func TestIDsFollowTheClockAndAlwaysGrow(t *testing.T) {
	r := newRig(t, Options{})
	first, second := sure(r.Say(r.ann, r.lobby, "a")), sure(r.Say(r.ann, r.lobby, "b"))
	same(t, "grew while frozen", second.ID > first.ID, true)
	same(t, "time", second.ID.Event().Time(), epoch)
	r.skip(3 * day)
	same(t, "time after a jump", sure(r.Say(r.ann, r.lobby, "c")).ID.Event().Time(), epoch.Add(3*day))
}

func TestWrongToken(t *testing.T) {
	r := newRig(t, Options{Token: "another"})
	r.get("/gateway").ok()
	r.get("/users/@me").refused(401, 0)
	same(t, "gateway", r.open(identify(0, "")).labels(), []string{"close 4004"})
}

func TestPings(t *testing.T) {
	r := newRig(t, Options{})
	said := sure(r.Say(r.bo, r.lobby, "hi"))
	r.SetBotPermissions(r.lobby, InvitePermissions|MentionEveryone)
	text := fmt.Sprintf(`"content":"<@%d> <@123> <@&7> @here","message_reference":{"message_id":"%d"}`, r.ann, said.ID)
	for allowed, want := range map[string]Mentions{
		`null`:                                 {Members: []ids.Member{r.ann, r.bo}, Roles: []RoleID{7}, Everyone: true},
		`{"parse":[]}`:                         {},
		`{"parse":["everyone"]}`:               {Everyone: true},
		`{"roles":["7"],"replied_user":true}`:  {Members: []ids.Member{r.bo}, Roles: []RoleID{7}},
		fmt.Sprintf(`{"users":["%d"]}`, r.ann): {Members: []ids.Member{r.ann}},
		fmt.Sprintf(`{"users":["%d"]}`, r.bo):  {},
	} {
		same(t, allowed, r.do(create(r.lobby), `{`+text+`,"allowed_mentions":`+allowed+`}`).message().Pinged, want)
	}
	quiet := r.do(create(r.lobby), `{"content":"@everyone","allowed_mentions":{}}`).message()
	edited := r.do(on("PATCH", quiet), `{"content":"@everyone!"}`).message()
	same(t, "an edit highlights but does not notify", []bool{edited.Mentions.Everyone, edited.Pinged.Everyone}, []bool{true, false})
}

func TestNonce(t *testing.T) {
	r := newRig(t, Options{})
	const enforced = `{"content":"board","nonce":"n1","enforce_nonce":true}`
	first := r.do(create(r.lobby), enforced).message()
	same(t, "repeat", r.do(create(r.lobby), enforced).message().ID, first.ID)
	r.do(create(r.lobby), `{"content":"unenforced","nonce":"n1"}`).ok()
	r.skip(10 * time.Minute)
	r.do(create(r.lobby), enforced).ok()
	same(t, "messages", len(r.Messages(0, r.lobby)), 3)
}

func TestEdits(t *testing.T) {
	r := newRig(t, Options{})
	names := func(a answer) (list []string) {
		for _, f := range a.message().Files {
			list = append(list, f.Name+":"+f.AltText+":"+string(f.Data))
		}
		return list
	}
	m := r.do(create(r.lobby), inRow(button), File{Name: "a.png", Data: []byte("A")}).message()
	edit := on("PATCH", m)
	same(t, "appended", names(r.do(edit, `{}`, File{Name: "b.png"})), []string{"a.png::A", "b.png::"})
	same(t, "kept", names(r.do(edit, fmt.Sprintf(`{"attachments":[{"id":"%d"}]}`, m.Files[0].ID))), []string{"a.png::A"})
	same(t, "replaced", names(r.do(edit, `{"attachments":[{"id":"0","description":"alt"}]}`, File{Name: "c.png"})), []string{"c.png:alt:"})
	same(t, "buttons after null", len(r.do(edit, `{"components":null}`).message().Controls()), 1)
	same(t, "buttons after []", len(r.do(edit, `{"components":[]}`).message().Controls()), 0)
	r.do(edit, `{"attachments":[]}`).violates(400, 50006)
	same(t, "the first snapshot", []any{m.Edited, len(m.Files)}, []any{false, 1})
	r.do(on("PATCH", sure(r.Say(r.bo, r.lobby, "mine"))), hello).violates(403, 50005)
	r.no(r.Delete(r.ann, m.ID))
	r.do(edit, hello).refused(404, 10008)
	reply := `{"content":"x","message_reference":{"message_id":"%d","fail_if_not_exists":%t}}`
	r.do(create(r.lobby), fmt.Sprintf(reply, m.ID, true)).refused(400, 50035)
	same(t, "reply to nothing", r.do(create(r.lobby), fmt.Sprintf(reply, m.ID, false)).message().ReplyTo, 0)
}

func TestHistory(t *testing.T) {
	r := newRig(t, Options{MessageContent: true})
	var id []ids.Message
	for i := range 5 {
		id = append(id, sure(r.Say(r.ann, r.lobby, fmt.Sprint(i))).ID)
	}
	list := func(query string, args ...any) answer {
		return r.get("/channels/%d/messages?%s", r.lobby, fmt.Sprintf(query, args...))
	}
	same(t, "latest", list("limit=2").contents(), []string{"4", "3"})
	same(t, "after", list("limit=2&after=%d", id[0]).contents(), []string{"2", "1"})
	same(t, "before", list("limit=2&before=%d", id[4]).contents(), []string{"3", "2"})
	list("limit=101").malformed("limit")
	r.SetBotPermissions(r.lobby, InvitePermissions&^ReadHistory)
	same(t, "without the permission", string(list("").body), "[]")
}

func TestWithoutMessageContent(t *testing.T) {
	r := newBotRig(t, Options{})
	in := r.ping()
	r.callback(in, Replied, `{"content":"response"}`).ok()
	own := r.do(create(r.lobby), hello).message()
	mention := fmt.Sprintf("<@%d> e4", r.Bot())
	for _, p := range []Post{
		{Text: "plain"}, {Text: mention}, {Text: "reply", ReplyTo: own.ID},
		{Text: "quiet", ReplyTo: own.ID, Quiet: true}, {Text: "to a response", ReplyTo: in.Response().Message.ID},
	} {
		sure(r.Send(r.ann, r.lobby, p))
	}
	sure(r.Say(r.ann, r.DM(r.ann), "direct"))
	same(t, "events", r.socket.texts(), []string{"response", "hello", "", mention, "reply", "", "", "direct"})
	same(t, "history", r.get("/channels/%d/messages", r.lobby).contents(), []string{"", "", "reply", mention, "", "hello", "response"})
	same(t, "flags", parsed[wireApplication](r.get("/applications/@me").body).Flags, 0)
}

func TestPermissions(t *testing.T) {
	r := newRig(t, Options{})
	thread, m := r.thread(), sure(r.Say(r.ann, r.lobby, "hi"))
	for _, c := range []struct {
		lacks      Permissions
		line, body string
		files      []File
		code       int
	}{
		{ViewChannel, create(thread), hello, nil, 50001},
		{SendMessages, create(r.lobby), hello, nil, 50013},
		{SendInThreads, create(thread), hello, nil, 50013},
		{EmbedLinks, create(thread), `{"embeds":[{"title":"t"}]}`, nil, 50013},
		{AttachFiles, create(thread), hello, []File{{Name: "a.png"}}, 50013},
		{ReadHistory, create(r.lobby), fmt.Sprintf(`{"content":"x","message_reference":{"message_id":"%d"}}`, m.ID), nil, 160002},
		{ReadHistory, on("GET", m), "", nil, 50001},
		{AddReactions, on("PUT", m) + "/reactions/✅/@me", "", nil, 50013},
		{CreatePublicThreads, on("POST", m) + "/threads", `{"name":"t"}`, nil, 50013},
		{ManageMessages, on("DELETE", m), "", nil, 50013},
	} {
		r.SetBotPermissions(r.lobby, InvitePermissions&^c.lacks)
		r.do(c.line, c.body, c.files...).refused(403, c.code)
		r.SetBotPermissions(r.lobby, InvitePermissions|c.lacks)
		r.do(c.line, c.body, c.files...).ok()
	}
	r.SetBotPermissions(r.lobby, InvitePermissions&^SendMessages)
	r.do(create(thread), hello).ok()
	r.SetUnavailable(r.guild, true)
	r.do(create(thread), hello).refused(503, 0)
	r.RemoveBot(r.guild)
	r.do(create(thread), hello).refused(403, 50001)
}

func TestDMs(t *testing.T) {
	r := newRig(t, Options{})
	r.SetDMsClosed(r.ann, true)
	dm := parsed[wireChannel](r.do("POST /users/@me/channels", fmt.Sprintf(`{"recipient_id":"%d"}`, r.ann)).ok().body).ID
	same(t, "channel", dm, r.DM(r.ann))
	r.do(create(dm), hello).refused(403, 50007)
	r.SetDMsClosed(r.ann, false)
	r.do(create(dm), hello).ok()
	r.get("/guilds/%d/members/%d", r.guild, r.ann).ok()
	r.Leave(r.guild, r.ann)
	r.do(create(dm), hello).refused(403, 50278)
	r.get("/guilds/%d/members/%d", r.guild, r.ann).refused(404, 10007)
}

func TestStartingThreads(t *testing.T) {
	r := newRig(t, Options{MaxActiveThreads: 2})
	start := func(in ids.Channel, body string) answer {
		return r.do(on("POST", sure(r.Say(r.ann, in, "hi")))+"/threads", body)
	}
	const named = `{"name":"t"}`
	thread := r.thread()
	same(t, "threads", r.Threads(r.lobby), []Channel{{ID: thread, Guild: r.guild, Kind: Thread, Name: "game", Parent: r.lobby, ArchiveAfter: time.Hour}})
	r.do(on("POST", Message{Channel: r.lobby, ID: ids.Message(thread)})+"/threads", named).refused(400, 160004)
	for _, c := range []ids.Channel{thread, r.DM(r.ann), r.AddChannel(r.guild, "voice", Voice)} {
		start(c, named).refused(400, 50024)
	}
	start(r.lobby, `{"name":"t","auto_archive_duration":61}`).malformed("auto_archive_duration")
	checkLimits(t, []limit{{"name", 100, long(`{"name":"%s"}`)}}, func(body string) answer { return start(r.lobby, body) })
	start(r.lobby, named).refused(400, 160006)
	r.DeleteChannel(r.lobby)
	r.do(create(thread), hello).refused(404, 10003)
}

func TestStartingAThreadOnNoMessage(t *testing.T) {
	r := newRig(t, Options{MaxActiveThreads: 1})
	start := func(in ids.Channel, body string) answer {
		return r.do(fmt.Sprintf("POST /channels/%d/threads", in), body)
	}
	const public = `{"name":"t","type":11}`
	start(r.lobby, `{"name":"t"}`).malformed("type")
	start(r.AddChannel(r.guild, "voice", Voice), public).refused(400, 50024)
	start(r.lobby, public).ok()
	same(t, "threads", len(r.Threads(r.lobby)), 1)
	start(r.lobby, public).refused(400, 160006)
}

func TestArchivedAndLockedThreads(t *testing.T) {
	r := newBotRig(t, Options{})
	thread := r.thread()
	archived := func() bool { return r.Threads(r.lobby)[0].Archived }
	r.skip(59 * time.Minute)
	m := r.do(create(thread), hello).message()
	r.skip(59 * time.Minute)
	same(t, "archived while in use", archived(), false)
	r.socket.drain()
	r.skip(time.Minute)
	same(t, "events", r.socket.labels(), []string{"THREAD_UPDATE"})
	r.do(on("PATCH", m), hello).refused(400, 50083)
	r.do(on("PUT", m)+"/reactions/✅/@me", "").refused(400, 50083)
	r.do(fmt.Sprintf("PUT /channels/%d/thread-members/%d", thread, r.bo), "").refused(400, 50083)
	same(t, "command", errOf(r.Run(r.ann, thread, Call{Name: "ping"})), ErrNotAllowed)
	r.do(create(thread), hello).ok()
	same(t, "archived after sending", archived(), false)

	edit := fmt.Sprint("PATCH /channels/", thread)
	r.do(edit, `{"name":"a"}`).ok()
	r.do(edit, `{"name":"b"}`).ok()
	r.do(edit, `{"name":"c"}`).refused(429, 0)
	r.do(edit, `{"locked":true}`).refused(403, 50013)
	r.do(edit, `{"archived":true}`).ok()
	same(t, "archived by the bot", archived(), true)
	r.SetLocked(thread, true)
	r.do(create(thread), hello).refused(403, 160005)
	same(t, "member", errOf(r.Say(r.bo, thread, "e4")), ErrNotAllowed)
	r.SetBotPermissions(r.lobby, InvitePermissions|ManageThreads)
	r.do(create(thread), hello).ok()
}

func TestChanges(t *testing.T) {
	r := newRig(t, Options{})
	m := sure(r.Say(r.bo, r.lobby, "e4"))
	start := r.Cursor()
	found := make(chan Change)
	go func() {
		found <- sure(r.WaitChange(r.ctx, start, func(c Change) bool { return c.Kind == ThreadOpened }))
	}()
	same(t, "editing another's", r.Edit(r.ann, m.ID, "d4"), ErrNotAllowed)
	r.no(r.Edit(r.bo, m.ID, "d4"))
	r.no(r.Delete(r.bo, m.ID))
	thread := r.thread()
	same(t, "awaited", (<-found).Channel.ID, thread)
	var log []string
	for _, c := range r.Changes(start) {
		log = append(log, fmt.Sprintf("%s %s", c.Kind, c.Message.Content))
	}
	same(t, "log", log, []string{"message edited d4", "message deleted d4", "message created hello", "thread opened "})
	r.Close()
	same(t, "waiting on a closed server", errOf(r.WaitChange(r.ctx, r.Cursor(), nil)), ErrClosed)
}

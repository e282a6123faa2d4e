package standin

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"pawnpost/storage/ids"
)

func TestReadyThenGuilds(t *testing.T) {
	r := newRig(t, Options{})
	active := r.thread()
	r.SetArchived(r.thread(), true)
	last := sure(r.Say(r.ann, active, "e4")).ID
	away := r.AddGuild("Away")
	r.SetUnavailable(away, true)
	frames := r.open(identify(usualIntents, "")).drain()
	same(t, "frames", len(frames), 2)
	same(t, "READY", parsed[struct{ Guilds []wireGuildStub }](frames[0].Data).Guilds,
		[]wireGuildStub{{ID: r.guild, Unavailable: true}, {ID: away, Unavailable: true}})
	g := parsed[wireGuild](frames[1].Data)
	same(t, "guild", []any{g.Channels[0].ID, len(g.Threads), g.Threads[0].ID, *g.Threads[0].LastMessage}, []any{r.lobby, 1, active, last})
}

func TestGatewayRefusals(t *testing.T) {
	r := newRig(t, Options{})
	for _, c := range []struct {
		payload          string
		code, violations int
	}{
		{`{"op":99}`, 4001, 1},
		{`{"op":`, 4002, 1},
		{`{"op":1,"x":"` + strings.Repeat("x", 4096) + `"}`, 4002, 1},
		{`{"op":3,"d":{}}`, 4003, 1},
		{identify(0, `,"shard":[2,2]`), 4010, 1},
		{identify(1<<18, ""), 4013, 1},
		{identify(intentContent, ""), 4014, 0},
		{identify(intentMembers, ""), 4014, 0},
	} {
		same(t, "answer", r.open(c.payload).next().Name, fmt.Sprint("close ", c.code))
		r.wantViolations(c.violations)
	}
	same(t, "old version", r.dial(5).next().Name, "close 4012")
	s := r.connect(0)
	s.say(identify(0, ""))
	same(t, "second Identify", s.next().Name, "close 4005")
	s.seq = 99
	same(t, "sequence from the future", r.open(s.resume()).next().Name, "close 4007")
	r.wantViolations(3)
	for range 2500 {
		r.AddGuild("more")
	}
	same(t, "too many guilds", r.open(identify(0, "")).next().Name, "close 4011")
}

func TestShardsIdentifyOneToABucket(t *testing.T) {
	r := newRig(t, Options{RateLimits: true, IdentifyInterval: time.Hour, MaxConcurrency: 2})
	for shard := range 4 {
		r.open(identify(0, fmt.Sprintf(`,"shard":[%d,4]`, shard))).next()
	}
	logins := r.Logins()
	same(t, "sessions", []int{len(logins), logins[0].Shard, logins[1].Shard}, []int{2, 0, 1})
}

func TestIdentifyRation(t *testing.T) {
	r := newRig(t, Options{})
	remaining := func() int { return parsed[wireGateway](r.get("/gateway/bot").ok().body).Limit.Remaining }
	r.connect(0)
	same(t, "remaining", remaining(), 999)
	r.skip(day)
	r.SpendIdentifies(999)
	same(t, "the last one", r.open(identify(0, "")).labels(), []string{"READY"})
	same(t, "remaining", remaining(), 0)
	same(t, "one too many", r.open(identify(0, "")).next().Name, "close 4004")
	r.wantViolations(1)
	r.get("/users/@me").refused(401, 0)
}

func TestGatewayRateLimits(t *testing.T) {
	r := newRig(t, Options{RateLimits: true, IdentifyInterval: time.Hour})
	s := r.connect(0)
	same(t, "Identify too soon", r.open(identify(0, "")).labels(), []string{"op 9"})
	for range 118 {
		same(t, "within the limit", s.labels(), nil)
	}
	same(t, "payload 121", s.labels(), []string{"close 4008"})
	r.wantViolations(1)
}

func TestEventsFollowIntentsAndShards(t *testing.T) {
	r := newRig(t, Options{MessageContent: true})
	all, guilds := r.connect(usualIntents), r.connect(intentGuilds)
	thread := r.thread()
	m := sure(r.Say(r.ann, r.DM(r.ann), "hi"))
	r.no(r.Edit(r.ann, m.ID, "ho"))
	r.no(r.Delete(r.ann, m.ID))
	r.DeleteChannel(thread)
	r.SetBotPermissions(r.lobby, 0)
	sure(r.Say(r.ann, r.lobby, "unseen"))
	r.DeleteChannel(r.lobby)
	same(t, "all", all.labels(), strings.Fields(
		"MESSAGE_CREATE THREAD_CREATE MESSAGE_CREATE MESSAGE_UPDATE MESSAGE_DELETE THREAD_DELETE CHANNEL_UPDATE CHANNEL_DELETE"))
	same(t, "guilds", guilds.labels(), strings.Fields("THREAD_CREATE THREAD_DELETE CHANNEL_UPDATE CHANNEL_DELETE"))

	r.SetUnavailable(r.guild, true)
	r.SetUnavailable(r.guild, false)
	r.RemoveBot(r.guild)
	channel := r.AddChannel(r.guild, "unseen", Text)
	r.AddBot(r.guild)
	var got []string
	for _, f := range guilds.drain() {
		got = append(got, fmt.Sprint(f.Name, " ", parsed[map[string]any](f.Data)["unavailable"]))
	}
	same(t, "comings and goings", got, []string{"GUILD_DELETE true", "GUILD_CREATE false", "GUILD_DELETE <nil>", "GUILD_CREATE <nil>"})

	var shards [2]*socket
	for i := range shards {
		shards[i] = r.open(identify(usualIntents|intentContent, fmt.Sprintf(`,"shard":[%d,2]`, i)))
		shards[i].drain()
	}
	second := r.AddGuild("Second")
	r.Join(second, r.ann, Membership{})
	for i, c := range []ids.Channel{channel, r.AddChannel(second, "lobby", Text), r.DM(r.ann)} {
		sure(r.Say(r.ann, c, fmt.Sprint(i)))
	}
	same(t, "by shard", [][]string{shards[0].texts(), shards[1].texts()}, [][]string{{"0", "2"}, {"1"}})
}

func TestResume(t *testing.T) {
	leave := func(code int) func(*rig, *socket) {
		return func(r *rig, s *socket) {
			r.no(s.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")))
			s.next()
		}
	}
	after := func(fault func(*rig), want string) func(*rig, *socket) {
		return func(r *rig, s *socket) {
			fault(r)
			same(r.t, "last frame", s.next().label(), want)
		}
	}
	for name, c := range map[string]struct {
		part    func(*rig, *socket)
		resumes bool
	}{
		"bot closes with 1012": {leave(1012), true},
		"bot closes with 1000": {leave(1000), false},
		"bot closes with 1001": {leave(1001), false},
		"cut":                  {after(func(r *rig) { r.CutGateway() }, "close 1006"), true},
		"cut for an hour":      {after(func(r *rig) { r.CutGateway(); r.skip(time.Hour) }, "close 1006"), false},
		"closed with 4000":     {after(func(r *rig) { r.CloseGateway(4000) }, "close 4000"), true},
		"closed with 4009":     {after(func(r *rig) { r.CloseGateway(4009) }, "close 4009"), false},
		"op 7":                 {after(func(r *rig) { r.SendReconnect() }, "op 7"), true},
		"op 9 true":            {after(func(r *rig) { r.InvalidateSessions(true) }, "op 9"), true},
		"op 9 false":           {after(func(r *rig) { r.InvalidateSessions(false) }, "op 9"), false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Options{})
			s := r.connect(usualIntents)
			c.part(r, s)
			r.no(r.WaitOffline(r.ctx))
			r.thread()
			want := []string{"op 9"}
			if c.resumes {
				want = []string{"MESSAGE_CREATE", "THREAD_CREATE", "RESUMED"}
			}
			same(t, "answer to Resume", r.open(s.resume()).labels(), want)
		})
	}
}

func TestSpoiltHandshakes(t *testing.T) {
	r := newRig(t, Options{})
	handshake := func() string {
		s := r.dial(9)
		s.say(identify(0, ""))
		return strings.Join(s.labels(), ", ")
	}
	for fault, want := range map[Handshake]string{
		NoHello:              "",
		NoReady:              "op 10",
		ReconnectBeforeHello: "op 7, op 10, READY",
		ReconnectAfterHello:  "op 10, op 7",
		InvalidBeforeHello:   "op 9, op 10, READY",
		InvalidAfterHello:    "op 10, op 9",
	} {
		r.SpoilNextHandshake(fault)
		same(t, "spoilt", handshake(), want)
		same(t, "the one after", handshake(), "op 10, READY")
	}
	r.CloseNextHandshake(4011)
	same(t, "closed", handshake(), "op 10, close 4011")
	r.SpoilNextHandshake(AckAfterHello)
	s := r.open(identify(0, ""))
	same(t, "early ack", []string{s.next().label(), s.next().label()}, []string{"op 11", "READY"})

	r.SetHeartbeatAcks(false)
	s.say(`{"op":1,"d":1}`)
	s.say(`{"op":99}`)
	same(t, "frame after an unanswered heartbeat", s.next().Name, "close 4001")
	r.wantViolations(1)

	r.RefuseConnections(time.Hour)
	_, resp, err := (&websocket.Dialer{}).Dial(r.gatewayURL()+"?v=9", nil)
	same(t, "refused", err, websocket.ErrBadHandshake)
	r.no(resp.Body.Close())
	r.RefuseConnections(0)
	same(t, "accepted again", r.dial(9).next().label(), "op 10")
}

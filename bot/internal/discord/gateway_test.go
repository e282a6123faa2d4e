package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

var withContent = standin.Options{MessageContent: true}

func TestEventsComeInOrder(t *testing.T) {
	w := newWorld(t, withContent)
	earlier := w.say("hello")
	l := listen(t, w.options())
	c, _ := receive(t, l.events).(Connected)
	if c.Bot != w.Bot() || c.Resumed || !c.ReadsMessages || !slices.Equal(c.Guilds, []ids.Guild{w.guild}) {
		t.Errorf("got %+v", c)
	}
	equal(t, "newest", next[GuildAvailable](l).Newest[w.channel], earlier)
	equal(t, "invite", l.InviteURL(), fmt.Sprintf(
		"https://discord.com/oauth2/authorize?client_id=%d&scope=bot+applications.commands&permissions=309237763072", w.Bot()))

	odd := must(w.Send(w.bo, w.channel, standin.Post{Text: "odd", Undecodable: true}))
	must(w.Send(w.ann, w.channel, standin.Post{Text: "e4", ReplyTo: odd.ID}))
	equal(t, "text", next[Posted](l).Text, "odd")
	if p := next[Posted](l); p.ReplyTo != odd.ID || p.Guild != w.guild || p.Author != (User{ID: w.ann, Name: "Annie"}) {
		t.Errorf("got %+v", p)
	}
	for _, id := range convert(make([]string, 100), func(string) ids.Message { return w.say("move") }) {
		equal(t, "order", next[Posted](l).ID, id)
	}
	w.DeleteChannel(w.channel)
	equal(t, "deleted", next[ChannelDeleted](l), ChannelDeleted{w.guild, w.channel})
	w.SetUnavailable(w.guild, true)
	equal[Event](t, "outage", receive(t, l.events), GuildUnavailable{w.guild})
	w.SetUnavailable(w.guild, false)
	w.RemoveBot(w.guild)
	equal(t, "removal", next[GuildRemoved](l).Guild, w.guild)
}

func TestLostConnections(t *testing.T) {
	for name, c := range map[string]struct {
		lose    func(*standin.Server)
		resumes bool
	}{
		"cut":            {(*standin.Server).CutGateway, true},
		"op 7":           {(*standin.Server).SendReconnect, true},
		"4000":           {func(s *standin.Server) { s.CloseGateway(4000) }, true},
		"op 9 resumable": {func(s *standin.Server) { s.InvalidateSessions(true) }, true},
		"op 9":           {func(s *standin.Server) { s.InvalidateSessions(false) }, false},
		"1001":           {func(s *standin.Server) { s.CloseGateway(1001) }, false},
		"4007":           {func(s *standin.Server) { s.CloseGateway(4007) }, false},
		"4009":           {func(s *standin.Server) { s.CloseGateway(4009) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, withContent)
			l := w.connect()
			w.RefuseConnections(time.Hour)
			c.lose(w.Server)
			next[Disconnected](l)
			missed := w.say("e4")
			w.RefuseConnections(0)
			identifies := 2
			if c.resumes {
				identifies = 1
				replayed, _ := receive(t, l.events).(Posted)
				equal(t, "replayed", replayed.ID, missed)
			}
			connected := next[Connected](l)
			equal(t, "resumed", connected.Resumed, c.resumes)
			equal(t, "bot", connected.Bot, w.Bot())
			equal(t, "identifies", w.GatewayStats().Identifies, identifies)
			equal(t, "paid for", int(l.spent.Load()), identifies)
		})
	}
}

func TestSpoiltHandshakes(t *testing.T) {
	for h := standin.NoHello; h <= standin.AckAfterHello; h++ {
		t.Run(fmt.Sprint(h), func(t *testing.T) {
			w := newWorld(t, withContent)
			w.SpoilNextHandshake(h)
			l := w.connect(func(t *Timing) { t.Handshake = 300 * time.Millisecond })
			w.SpoilNextHandshake(h)
			w.CutGateway()
			next[Connected](l)
			equal(t, "message", w.say("e4"), next[Posted](l).ID)
			equal(t, "paid for", int(l.spent.Load()), w.GatewayStats().Identifies)
		})
	}
}

func TestSilentConnectionIsResumed(t *testing.T) {
	w := newWorld(t, standin.Options{HeartbeatInterval: 200 * time.Millisecond})
	l := w.connect(func(t *Timing) { t.AckGrace = 200 * time.Millisecond })
	w.SetHeartbeatAcks(false)
	if d := next[Disconnected](l); d.Silence < 200*time.Millisecond {
		t.Errorf("silent for only %v", d.Silence)
	}
	w.SetHeartbeatAcks(true)
	equal(t, "resumed", next[Connected](l).Resumed, true)
}

func TestFatalCodesEndListen(t *testing.T) {
	for _, code := range []int{4004, 4010, 4011, 4012, 4013} {
		for _, midway := range []bool{false, true} {
			t.Run(fmt.Sprint(code, midway), func(t *testing.T) {
				w := newWorld(t, withContent)
				if !midway {
					w.CloseNextHandshake(code)
				}
				l := listen(t, w.options())
				if midway {
					next[Connected](l)
					w.CloseGateway(code)
				}
				err := receive(t, l.ended)
				if err == nil || errors.Is(err, ErrBadToken) != (code == 4004) || strings.Contains(err.Error(), "\n") {
					t.Errorf("got %v", err)
				}
				equal(t, "dials", w.GatewayStats().Dials, 1)
			})
		}
	}
}

func TestWrongTokenCostsNoIdentify(t *testing.T) {
	w := newWorld(t, withContent)
	o := w.options()
	o.Token = "wrong"
	l := listen(t, o)
	equal(t, "error", receive(t, l.ended), ErrBadToken)
	equal(t, "paid for", l.spent.Load(), 0)
}

func TestWithoutMessageContent(t *testing.T) {
	for name, identifies := range map[string]int{"the flags tell": 1, "4014 tells": 2} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, standin.Options{})
			if identifies == 2 {
				w.FailNext(standin.Match{Route: standin.GetApplication}, 9, standin.Failure{Status: 500})
			}
			l := listen(t, w.options())
			equal(t, "reads messages", next[Connected](l).ReadsMessages, false)
			equal(t, "identifies", w.GatewayStats().Identifies, identifies)
			equal(t, "paid for", int(l.spent.Load()), identifies)
		})
	}
}

func TestIdentifyWaitsForTheCallersBudget(t *testing.T) {
	w := newWorld(t, withContent)
	var asked atomic.Int32
	o := w.options()
	o.SpendIdentify = func(context.Context) (time.Duration, error) {
		equal(t, "early identifies", w.GatewayStats().Identifies, 0)
		switch asked.Add(1) {
		case 1:
			return time.Millisecond, nil
		case 2:
			return 0, errors.New("disk full")
		}
		return 0, nil
	}
	next[Connected](listen(t, o))
	equal(t, "asked", asked.Load(), 3)
}

func TestIdentifyWaitsForDiscordsBudget(t *testing.T) {
	w := newWorld(t, withContent)
	w.SpendIdentifies(1000)
	ctx, cancel := context.WithTimeout(w.ctx, 300*time.Millisecond)
	defer cancel()
	w.check(w.client().Listen(ctx, func(e Event) { t.Errorf("got %+v", e) }))
	equal(t, "dials", w.GatewayStats().Dials, 0)
}

func TestIdentifiesKeepTheirDistance(t *testing.T) {
	const gap = 200 * time.Millisecond
	w := newWorld(t, withContent)
	began := time.Now()
	w.SpoilNextHandshake(standin.InvalidAfterHello)
	w.connect(func(t *Timing) { t.IdentifyGap = gap })
	if took := time.Since(began); took < gap {
		t.Errorf("two Identifies in %v", took)
	}
}

func TestNewRefusesBadOptionsWithoutShowingTheToken(t *testing.T) {
	for _, o := range []Options{{}, {Token: "sec\nret"}, {Token: "secret", APIURL: "discord.com"}} {
		if _, err := New(o); err == nil || strings.Contains(err.Error(), "sec") {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

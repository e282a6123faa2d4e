package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

var creating = standin.Match{Route: standin.CreateMessage}

func TestSendAndEdit(t *testing.T) {
	w := newWorld(t, withContent)
	c := w.client()
	m := board(fmt.Sprintf("<@%d> <@%d> @everyone", w.ann, w.bo))
	m.Ping, m.ReplyTo = []ids.Member{w.bo, w.bo}, w.say("e4")
	id := must(c.Send(w.ctx, w.channel, m, "n"))
	got, _ := w.Message(id)
	if !slices.Equal(got.Pinged.Members, []ids.Member{w.bo}) || got.Pinged.Everyone || got.ReplyTo != m.ReplyTo {
		t.Errorf("got %+v", got)
	}
	equal(t, "alt text", got.Files[0].AltText, "White king e1")
	equal(t, "content type", got.Files[0].ContentType, "image/png")

	w.check(c.Edit(w.ctx, w.channel, id, board("again")))
	got, _ = w.Message(id)
	equal(t, "parts after replacing", parts(got), 4)
	w.check(c.Edit(w.ctx, w.channel, id, Message{Text: "@everyone"}))
	got, _ = w.Message(id)
	equal(t, "parts after clearing", parts(got), 0)
	equal(t, "everyone", got.Mentions.Everyone, false)
}

func TestRepliesThatCannotBeAreSentPlain(t *testing.T) {
	w := newWorld(t, withContent)
	gone, kept := w.say("gone"), w.say("e4")
	w.check(w.Delete(w.ann, gone))
	must(w.client().Send(w.ctx, w.channel, Message{Text: "a", ReplyTo: gone}, "a"))
	w.SetBotPermissions(w.channel, standin.InvitePermissions&^standin.ReadHistory)
	must(w.client().Send(w.ctx, w.channel, Message{Text: "b", ReplyTo: kept}, "b"))
	equal(t, "channel", w.transcript(), "e4 a b")
}

func TestLostAnswersAreTemporaryAndMakeNoDuplicate(t *testing.T) {
	for _, f := range []standin.Failure{{}, {Status: 500}, {Status: 502}, {Status: 503, NotJSON: true}, {Status: 403, NotJSON: true}} {
		t.Run(fmt.Sprint(f.Status), func(t *testing.T) {
			w := newWorld(t, withContent)
			c := w.client()
			f.AfterEffect = true
			w.FailNext(creating, 1, f)
			if _, err := c.Send(w.ctx, w.channel, board("e4"), "n"); !Temporary(err) {
				t.Fatalf("got %v", err)
			}
			must(c.Send(w.ctx, w.channel, board("e4"), "n"))
			equal(t, "channel", w.transcript(), "e4")
		})
	}
}

func TestRefusalsAreNamed(t *testing.T) {
	w := newWorld(t, standin.Options{MaxActiveThreads: 2})
	c := w.client()
	refused := func(err, want error) {
		t.Helper()
		if !errors.Is(err, want) || Temporary(err) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	send := func(to ids.Channel, nonce Nonce) error {
		_, err := c.Send(w.ctx, to, Message{Text: "hi"}, nonce)
		return err
	}
	start := func(in ids.Channel, on ids.Message) error {
		_, err := c.StartThread(w.ctx, in, on, "Game")
		return err
	}
	post := w.say("challenge")
	thread := must(c.StartThread(w.ctx, w.channel, post, strings.Repeat("♞", 200)))
	equal(t, "thread again", must(c.StartThread(w.ctx, w.channel, post, "Game")), thread)
	equal(t, "archive time", w.Threads(w.channel)[0].ArchiveAfter, 7*24*time.Hour)
	inThread := must(c.Send(w.ctx, thread, Message{Text: "hi"}, ""))
	refused(start(thread, inThread), ErrNoThread)
	w.SetArchived(thread, true)
	refused(c.Edit(w.ctx, thread, inThread, Message{Text: "ho"}), ErrArchived)
	w.SetLocked(thread, true)
	refused(send(thread, ""), ErrLocked)
	w.DeleteChannel(thread)
	refused(send(thread, ""), ErrGone)
	w.SetDMsClosed(w.bo, true)
	refused(send(must(c.OpenDM(w.ctx, w.bo)), ""), ErrDMRefused)
	refused(send(w.channel, Nonce(strings.Repeat("n", 26))), ErrRejected)
	for want, failures := range map[error][]standin.Failure{
		ErrRejected:  {{Status: 400, Code: 200000}, {Status: 400, Code: 50035}, {Status: 413, NotJSON: true}},
		ErrDMRefused: {{Status: 403, Code: 50278}},
		ErrNoThread:  {{Status: 400, Code: 160006}},
	} {
		for _, f := range failures {
			w.FailNext(creating, 1, f)
			refused(send(w.channel, ""), want)
		}
	}
	w.FailNext(standin.Match{Route: standin.OpenDM}, 1, standin.Failure{Status: 400, Code: 40003})
	if _, err := c.OpenDM(w.ctx, w.ann); !Temporary(err) {
		t.Errorf("opening DMs too fast gave %v", err)
	}
	w.SetBotPermissions(w.channel, standin.ViewChannel)
	refused(send(w.channel, ""), ErrForbidden)
}

func TestHistoryPagesOldestFirst(t *testing.T) {
	w := newWorld(t, withContent)
	after := w.say("seen")
	var want, got []ids.Message
	for n := range 130 {
		want = append(want, must(w.Send(w.ann, w.channel, standin.Post{Text: "e4", Undecodable: n == 7})).ID)
	}
	for _, wantMore := range []bool{true, false} {
		page, more, err := w.client().History(w.ctx, w.channel, after)
		w.check(err)
		equal(t, "more", more, wantMore)
		got = append(got, convert(page, func(p Posted) ids.Message { return p.ID })...)
		after = got[len(got)-1]
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRouteLimitsAreKeptWithoutA429(t *testing.T) {
	w := newWorld(t, standin.Options{RateLimits: true, RouteLimit: 2, RouteWindow: 100 * time.Millisecond})
	c := w.client()
	for range 7 {
		must(c.Send(w.ctx, w.channel, Message{Text: "e4"}, ""))
	}
	equal(t, "429s", w.Statuses(creating)[429], 0)
}

func TestShort429sAreWaitedOutButNotForEver(t *testing.T) {
	w := newWorld(t, withContent)
	c := w.client()
	w.FailNext(creating, 2, standin.Failure{Status: 429})
	must(c.Send(w.ctx, w.channel, board("e4"), ""))
	w.FailNext(creating, 100, standin.Failure{Status: 429})
	if _, err := c.Send(w.ctx, w.channel, board("e5"), ""); !Temporary(err) {
		t.Errorf("got %v", err)
	}
	equal(t, "429s", w.Statuses(creating)[429], 2+maxRateLimited)
	equal(t, "channel", w.transcript(), "e4")
}

func TestLong429sHoldTheRouteOrEverything(t *testing.T) {
	for name, f := range map[string]standin.Failure{"route": {}, "global": {Global: true}, "proxy": {NotJSON: true}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, withContent)
			c := w.client()
			f.Status, f.RetryAfter = 429, time.Hour
			w.FailNext(creating, 1, f)
			for range 2 {
				if _, err := c.Send(w.ctx, w.channel, Message{Text: "e4"}, ""); !Temporary(err) {
					t.Errorf("got %v", err)
				}
			}
			_, err := c.OpenDM(w.ctx, w.ann)
			equal(t, "another route is held", Temporary(err), name != "route")
		})
	}
}

func TestCancellingEndsTheWaitFor429(t *testing.T) {
	w := newWorld(t, withContent)
	w.FailNext(creating, 1, standin.Failure{Status: 429, RetryAfter: time.Minute})
	ctx, cancel := context.WithTimeout(w.ctx, 200*time.Millisecond)
	defer cancel()
	_, err := w.client(func(t *Timing) { t.RateLimitWait = time.Hour }).Send(ctx, w.channel, Message{Text: "e4"}, "")
	if !errors.Is(err, context.DeadlineExceeded) || w.ctx.Err() != nil {
		t.Errorf("got %v", err)
	}
}

func TestASlowChannelDelaysNoOtherAndTimesOut(t *testing.T) {
	w := newWorld(t, withContent)
	c := w.client(func(t *Timing) { t.Request = time.Second })
	hold := w.HoldNext(standin.Match{Channel: w.channel}, 1)
	slow := make(chan error, 1)
	go func() {
		_, err := c.Send(w.ctx, w.channel, Message{Text: "e4"}, "")
		slow <- err
	}()
	w.check(hold.Wait(w.ctx, 1))
	must(c.Send(w.ctx, w.AddChannel(w.guild, "other", standin.Text), Message{Text: "d4"}, ""))
	equal(t, "slow calls ended", len(slow), 0)
	if err := receive(t, slow); !Temporary(err) {
		t.Errorf("got %v", err)
	}
}

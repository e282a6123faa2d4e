package standin

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestFailNext(t *testing.T) {
	r := newRig(t, Options{})
	other := r.AddChannel(r.guild, "other", Text)
	posted := func() int { return len(r.Messages(0, r.lobby)) }
	r.FailNext(Match{Method: "POST", Channel: r.lobby}, 2, Failure{Status: 500})
	r.do(create(other), hello).ok()
	r.get("/channels/%d", r.lobby).ok()
	r.do(create(r.lobby), hello).refused(500, 0)
	r.do(create(r.lobby), hello).refused(500, 0)
	same(t, "posted", posted(), 0)

	r.FailNext(Match{Route: CreateMessage}, 1, Failure{Status: 502, AfterEffect: true, NotJSON: true})
	page := r.do(create(r.lobby), hello)
	same(t, "502", []any{page.status, page.header.Get("Content-Type"), posted()}, []any{502, "text/html", 1})

	r.FailNext(Match{}, 1, Failure{AfterEffect: true})
	same(t, "cut", []any{errOf(r.try(create(r.lobby), hello)) != nil, posted()}, []any{true, 2})

	cancel := r.FailNext(Match{}, 9, Failure{Status: 429, Global: true, RetryAfter: 1500 * time.Millisecond})
	same(t, "429", string(r.get("/gateway").body), `{"message":"You are being rate limited.","retry_after":1.5,"global":true}`)
	cancel()
	r.get("/gateway").ok()
}

func TestARetryAfterALostAnswerIsNoViolation(t *testing.T) {
	r := newBotRig(t, Options{})
	in := r.ping()
	r.FailNext(Match{Route: Callback, Channel: r.lobby}, 1, Failure{Status: 502, AfterEffect: true})
	r.callback(in, Replied, hello).refused(502, 0)
	r.callback(in, Replied, hello).refused(400, 40060)
}

func TestHolds(t *testing.T) {
	r := newRig(t, Options{})
	for i, hold := range []func(Match, int) *Hold{r.HoldNext, r.HoldNextAnswer} {
		h, done := hold(Match{Route: CreateMessage}, 1), make(chan answer)
		go func() { done <- r.do(create(r.lobby), hello) }()
		r.no(h.Wait(r.ctx, 1))
		same(t, "posted while held", len(r.Messages(0, r.lobby)), 2*i)
		same(t, "answered while held", len(r.Requests(Match{})), i)
		h.Release()
		(<-done).ok()
	}
	h, failed := r.HoldNext(Match{}, 1), make(chan error)
	go func() { failed <- errOf(r.try(create(r.lobby), hello)) }()
	r.no(h.Wait(r.ctx, 1))
	r.Close()
	same(t, "closed while held", []any{<-failed != nil, len(r.Messages(0, r.lobby))}, []any{true, 2})
}

func TestEventFaults(t *testing.T) {
	r := newRig(t, Options{MessageContent: true})
	s := r.connect(usualIntents | intentContent)
	r.DropNextEvent("THREAD_CREATE")
	r.DropNextEvent("MESSAGE_CREATE")
	r.RepeatNextEvent("")
	release := r.HoldNextEvent("")
	r.DelayNextEvent("", time.Hour)
	for _, text := range []string{"dropped", "twice", "held", "delayed", "plain"} {
		sure(r.Say(r.ann, r.lobby, text))
	}
	release()
	same(t, "events", s.texts(), []string{"twice", "twice", "plain", "held"})
	same(t, "history", len(r.Messages(0, r.lobby)), 5)
}

func TestChaosFollowsTheSeed(t *testing.T) {
	run := func(seed uint64) (texts []string, failed int) {
		r := newRig(t, Options{Seed: seed})
		s := r.connect(usualIntents)
		r.SetChaos(Chaos{Drop: 0.2, Repeat: 0.2, Stall: 0.1, MaxDelay: time.Millisecond,
			Failures: []RandomFailure{{Rate: 0.3, Failure: Failure{Status: 502}}}})
		for i := range 100 {
			r.do(create(r.lobby), fmt.Sprintf(`{"content":"%d"}`, i))
		}
		return s.texts(), r.Statuses(Match{})[502]
	}
	texts, failed := run(1)
	again, _ := run(1)
	other, _ := run(2)
	same(t, "the same seed", again, texts)
	distinct := len(slices.Compact(slices.Clone(texts)))
	if slices.Equal(other, texts) || failed < 15 || failed > 45 || distinct == len(texts) || distinct == 100-failed {
		t.Errorf("%d requests failed, and %d events came, %d of them distinct", failed, len(texts), distinct)
	}
}

func TestManyGamesAtOnce(t *testing.T) {
	r := newRig(t, Options{})
	s := r.connect(usualIntents)
	var games sync.WaitGroup
	for range 50 {
		thread := r.thread()
		games.Go(func() {
			for range 4 {
				move := sure(r.Say(r.ann, thread, "e4"))
				r.do(create(thread), fmt.Sprintf(`{"content":"ok","message_reference":{"message_id":"%d"}}`, move.ID))
				sure(r.WaitChange(r.ctx, 0, func(c Change) bool { return c.Message.ReplyTo == move.ID }))
			}
		})
	}
	games.Wait()
	frames := s.drain()
	same(t, "events", len(frames), 50*(2+4*2))
	for i, f := range frames {
		same(t, "sequence", f.Seq, frames[0].Seq+int64(i))
	}
}

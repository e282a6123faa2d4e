package discord

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pawnpost/storage/ids"
)

// pass takes a route through the limiter, as one request does.
func pass(t *testing.T, l *limits, major uint64, exempt bool, then func(*route)) error {
	r, err := l.enter(t.Context(), routeKey{major: major})
	if err != nil {
		return err
	}
	defer l.leave(r)
	if err := l.wait(t.Context(), r, exempt, time.Now().Add(time.Minute)); err != nil {
		return err
	}
	then(r)
	return nil
}

func TestNoSecondHoldsFiftyRequestsEvenAfterAGlobalPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits(Timing{}.withDefaults().Pace)
		start := time.Now()
		var mu sync.Mutex
		var sent []time.Duration
		var all sync.WaitGroup
		for channel := range uint64(300) {
			all.Go(func() {
				err := pass(t, l, channel, false, func(*route) {
					mu.Lock()
					defer mu.Unlock()
					sent = append(sent, time.Since(start))
				})
				if err != nil {
					t.Error(err)
				}
			})
		}
		const pausedAt, pause = 1010 * time.Millisecond, 3 * time.Second
		time.Sleep(pausedAt)
		l.hold(new(route), pause, true)
		if err := pass(t, l, 999, true, func(*route) {}); err != nil || time.Since(start) != pausedAt {
			t.Errorf("an interaction waited until %v: %v", time.Since(start), err)
		}
		all.Wait()
		for n, at := range sent {
			if at > pausedAt && at < pausedAt+pause {
				t.Fatalf("request %d went at %v, during the pause", n, at)
			}
			if n >= 46 && at-sent[n-46] <= time.Second {
				t.Fatalf("47 requests went in the second before %v", at)
			}
		}
	})
}

func TestIdleRoutesAreForgottenButExhaustedOnesAreNot(t *testing.T) {
	l := newLimits(time.Nanosecond)
	if err := pass(t, l, 0, true, func(r *route) { l.hold(r, time.Hour, false) }); err != nil {
		t.Fatal(err)
	}
	for interaction := range uint64(10_000) {
		if err := pass(t, l, 1+interaction, true, func(*route) {}); err != nil {
			t.Fatal(err)
		}
	}
	if len(l.routes) > 64 {
		t.Errorf("%d routes are kept", len(l.routes))
	}
	if err := pass(t, l, 0, true, func(*route) {}); !errors.Is(err, errRateLimited) {
		t.Errorf("the exhausted route gave %v", err)
	}
}

func TestRecentIsBoundedAndKeepsTheLatest(t *testing.T) {
	var r recent
	for id := ids.Event(1); id < 5*recentLimit; id++ {
		if !r.add(id) || r.add(id) || id > recentLimit && r.add(id-recentLimit+1) {
			t.Fatalf("wrong memory at %d", id)
		}
	}
	if kept := len(r.newer) + len(r.older); kept > 2*recentLimit {
		t.Errorf("%d IDs are kept", kept)
	}
}

func TestThePaceUsesMostOfAnyLimitAndNeverMore(t *testing.T) {
	for _, limit := range []int{25, 50, 1200} {
		synctest.Test(t, func(t *testing.T) {
			l, sent := newLimits(PaceFor(limit)), 0
			for start := time.Now(); time.Since(start) < time.Second; sent++ {
				if err := pass(t, l, 1, false, func(*route) {}); err != nil {
					t.Fatal(err)
				}
			}
			if sent > limit || sent < limit*4/5 {
				t.Errorf("%d requests in the first second, with a limit of %d", sent, limit)
			}
		})
	}
}

func TestProcessesShareTheGlobalLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sent []int
		for _, shards := range []uint32{1, 3, 4} {
			c := must(New(Options{Token: "token"}))
			c.TakeShare(shards, 8)
			count := 0
			for start := time.Now(); time.Since(start) < time.Second; count++ {
				if err := pass(t, c.rest.limits, 1, false, func(*route) {}); err != nil {
					t.Fatal(err)
				}
			}
			sent = append(sent, count)
		}
		if all := sent[0] + sent[1] + sent[2]; all < 40 || all > usualLimit || sent[2] < 3*sent[0] {
			t.Errorf("with 1, 3 and 4 shards of 8, processes sent %v in a second", sent)
		}
	})
}

func TestWhatYieldsToAllWaitsUntilTheBotHasRequestsToSpare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, edit := newLimits(PaceFor(0)), routeKey{"edit message", 7}
		for channel := range uint64(2) {
			if err := l.checkRoom(edit, YieldToAll); err != nil {
				t.Fatalf("after %d requests: %v", channel, err)
			}
			if err := pass(t, l, channel, false, func(*route) {}); err != nil {
				t.Fatal(err)
			}
		}
		crowded, is := errors.AsType[*Crowded](l.checkRoom(edit, YieldToAll))
		if !is {
			t.Fatal("it went amid a burst of requests")
		}
		if time.Sleep(crowded.For); l.checkRoom(edit, YieldToAll) != nil {
			t.Error("it still waits when the burst is over")
		}
	})
}

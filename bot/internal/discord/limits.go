package discord

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// burst is how many requests may go at once. With the default pace, no second
// holds more than 45.
const burst = 5

// usualLimit is the requests a second that Discord grants every bot.
const usualLimit = 50

// PaceFor returns the [Timing.Pace] for a global limit, where zero is the usual one. It
// leaves a fifth unused, for the burst and for requests that bunch up on their way.
func PaceFor(requestsPerSecond int) time.Duration {
	if requestsPerSecond <= 0 {
		requestsPerSecond = usualLimit
	}
	return time.Second * 5 / 4 / time.Duration(requestsPerSecond)
}

var errRateLimited = errors.New("rate limited for longer than a call waits")

// Yield says when a message is rather not sent for now.
type Yield int

// Each of these yields wherever the one before it does.
const (
	// YieldToNone waits for the rate limits.
	YieldToNone Yield = iota
	// YieldToLimits does not.
	YieldToLimits
	// YieldToBoards leaves one of the posts that Discord allows in the channel for now.
	YieldToBoards
	// YieldToPlayers leaves two, and gives way to other channels if the whole bot has to wait.
	YieldToPlayers
	// YieldToAll leaves three, and goes only while the whole bot has requests to spare.
	YieldToAll
)

// shortWait is one that a message sits out, even if it yields.
const shortWait = 250 * time.Millisecond

// busyWait is how long a message that yields to all stays back from a busy bot.
const busyWait = time.Second

// Crowded says that a message was not sent, as it has to yield for so long.
type Crowded struct{ For time.Duration }

func (*Crowded) Error() string { return "the channel's posts are kept for more urgent ones" }

// limits keeps requests inside Discord's rate limits. It replaces discordgo's
// limiter, which sleeps through cancellation and never frees a bucket.
type limits struct {
	pace *rate.Limiter

	mu          sync.Mutex
	pausedUntil time.Time
	routes      map[routeKey]*route
	sweepAt     int
}

// routeKey names a kind of call on one channel or interaction.
type routeKey struct {
	action string
	major  uint64
}

// route lets one request through at a time, so each knows what the last one
// learnt. It is kept only while it is in use or Discord counts it.
type route struct {
	turn    chan struct{}
	users   int
	readyAt time.Time
	// remaining requests are allowed until resetAt.
	remaining int
	resetAt   time.Time
}

func newLimits(pace time.Duration) *limits {
	return &limits{pace: rate.NewLimiter(rate.Every(pace), burst), routes: map[routeKey]*route{}}
}

// enter waits for the route's turn. The caller must call leave.
func (l *limits) enter(ctx context.Context, key routeKey) (*route, error) {
	l.mu.Lock()
	r := l.routes[key]
	if r == nil {
		l.sweep()
		r = &route{turn: make(chan struct{}, 1)}
		l.routes[key] = r
	}
	r.users++
	l.mu.Unlock()

	select {
	case r.turn <- struct{}{}:
		return r, nil
	case <-ctx.Done():
		l.release(r)
		return nil, ctx.Err()
	}
}

func (l *limits) leave(r *route) {
	<-r.turn
	l.release(r)
}

func (l *limits) release(r *route) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r.users--
}

// sweep forgets idle routes whenever the table has doubled.
func (l *limits) sweep() {
	if len(l.routes) < l.sweepAt {
		return
	}
	now := time.Now()
	maps.DeleteFunc(l.routes, func(_ routeKey, r *route) bool { return r.users == 0 && !r.readyAt.After(now) && !r.resetAt.After(now) })
	l.sweepAt = max(2*len(l.routes), 64)
}

// learn notes what an answer said of its route's limit.
func (l *limits) learn(r *route, remaining int, resetAfter time.Duration) {
	if remaining <= 0 {
		l.hold(r, resetAfter, false)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	r.remaining, r.resetAt = remaining, time.Now().Add(resetAfter)
}

// checkRoom returns a *Crowded if a request would take a place that it has to leave to others.
func (l *limits) checkRoom(key routeKey, yields Yield) error {
	if yields == YieldToNone {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := time.Until(l.pausedUntil)
	if r := l.routes[key]; r != nil {
		if wait = max(wait, time.Until(r.readyAt)); r.remaining <= int(yields-YieldToLimits) {
			wait = max(wait, time.Until(r.resetAt))
		}
	}
	if yields >= YieldToPlayers {
		wait = max(wait, time.Duration(-l.pace.Tokens()/float64(l.pace.Limit())*float64(time.Second)))
	}
	if yields == YieldToAll && l.pace.Tokens() < burst-1 {
		wait = max(wait, busyWait)
	}
	if wait > shortWait {
		return &Crowded{For: wait}
	}
	return nil
}

// hold stops requests for d: on one route, or on all that are not exempt.
func (l *limits) hold(r *route, d time.Duration, global bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	until := &r.readyAt
	if global {
		until = &l.pausedUntil
	}
	if t := time.Now().Add(d); t.After(*until) {
		*until = t
	}
}

func (l *limits) readyAt(r *route, exempt bool) time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !exempt && l.pausedUntil.After(r.readyAt) {
		return l.pausedUntil
	}
	return r.readyAt
}

// holdsBack reports whether a request would have to wait now.
func (l *limits) holdsBack(r *route, exempt bool) bool {
	return l.readyAt(r, exempt).After(time.Now()) || !exempt && l.pace.Tokens() < 1
}

// wait returns when a request may go, or at once if a hold outlasts giveUp.
func (l *limits) wait(ctx context.Context, r *route, exempt bool, giveUp time.Time) error {
	for {
		ready := l.readyAt(r, exempt)
		if ready.After(giveUp) {
			return errRateLimited
		}
		if err := sleep(ctx, time.Until(ready)); err != nil || exempt {
			return err
		}
		if err := l.pace.Wait(ctx); err != nil {
			return err
		}
		// A global pause may have begun meanwhile.
		if l.readyAt(r, exempt).Equal(ready) {
			return nil
		}
	}
}

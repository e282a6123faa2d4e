package standin

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Failure is how a request is made to fail.
type Failure struct {
	// Status is the HTTP status. Zero cuts the connection with no response.
	Status int
	// Code is Discord's JSON error code, such as 200000 for AutoMod.
	Code int
	// AfterEffect lets the request take effect first, so only its answer is lost.
	AfterEffect bool
	// NotJSON answers with a proxy's HTML page.
	NotJSON bool
	// RetryAfter (10 ms by default) and Global describe a 429. They are only
	// announced: the next request is not held to them.
	RetryAfter time.Duration
	Global     bool
}

func (f Failure) reply() reply {
	text := fmt.Sprintf("%d: %s", f.Status, http.StatusText(f.Status))
	rep := refuse(f.Status, f.Code, text).reply()
	if f.Status == http.StatusTooManyRequests {
		rep = tooManyRequests(cmp.Or(f.RetryAfter, 10*time.Millisecond), f.Global)
	}
	if f.NotJSON {
		rep.header = http.Header{"Content-Type": {"text/html"}, "Retry-After": rep.header["Retry-After"]}
		rep.code, rep.body = 0, []byte("<html><body>"+text+"</body></html>")
	}
	return rep
}

// Chaos is a standing rate of bad luck. Each rate is a share from 0 to 1, drawn
// from [Options.Seed].
type Chaos struct {
	Failures []RandomFailure
	// Stall is the share of requests that wait for up to MaxDelay.
	Stall float64
	// Drop, Repeat and Delay are shares of events, leaving out the handshake's.
	Drop, Repeat, Delay float64
	// MaxDelay is 50 ms by default.
	MaxDelay time.Duration
}

// RandomFailure fails a share of the requests that Match selects.
type RandomFailure struct {
	Match   Match
	Rate    float64
	Failure Failure
}

func (c Chaos) drawDelay(draws *rand.Rand) time.Duration {
	return 1 + time.Duration(draws.Int64N(int64(cmp.Or(c.MaxDelay, 50*time.Millisecond))))
}

// mishap is what goes wrong with one request.
type mishap struct {
	failure     *Failure
	hold        *Hold
	delay       time.Duration
	afterEffect bool
}

type requestRule struct {
	match Match
	left  int
	mishap
}

type faults struct {
	chaos        Chaos
	requestDraws *rand.Rand
	eventDraws   *rand.Rand
	requestRules []*requestRule
	eventRules   []eventRule
	delayed      int // events whose timers are running
	handshakes   []handshakeFault
	acksOff      bool
	refuseUntil  time.Time
}

// SetChaos replaces the random rates. The zero Chaos ends them.
func (s *Server) SetChaos(c Chaos) {
	defer s.lock()()
	c.Failures = slices.Clone(c.Failures)
	s.chaos = c
}

// FailNext fails the next n requests that m selects. Where several such orders
// select a request, the oldest has it. Calling cancel spares the rest.
func (s *Server) FailNext(m Match, n int, f Failure) (cancel func()) {
	return s.addRule(&requestRule{m, n, mishap{failure: &f, afterEffect: f.AfterEffect}})
}

// HoldNext holds the next n requests that m selects before they take effect.
// One whose sender gives up meanwhile never takes effect.
func (s *Server) HoldNext(m Match, n int) *Hold { return s.hold(m, n, false) }

// HoldNextAnswer lets the next n requests that m selects take effect, and
// holds their answers.
func (s *Server) HoldNextAnswer(m Match, n int) *Hold { return s.hold(m, n, true) }

// Hold keeps requests waiting.
type Hold struct {
	server   *Server
	released chan struct{}
	release  func()
	arrived  int // guarded by the server's mutex
}

// Wait returns once n requests have been caught.
func (h *Hold) Wait(ctx context.Context, n int) error {
	return h.server.waitLocked(ctx, func() bool { return h.arrived >= n })
}

// Release lets the held requests go on and catches no more. It may be called twice.
func (h *Hold) Release() { h.release() }

func (s *Server) hold(m Match, n int, afterEffect bool) *Hold {
	h := &Hold{server: s, released: make(chan struct{})}
	cancel := s.addRule(&requestRule{m, n, mishap{hold: h, afterEffect: afterEffect}})
	h.release = sync.OnceFunc(func() {
		cancel()
		close(h.released)
	})
	return h
}

func (s *Server) addRule(rule *requestRule) (cancel func()) {
	defer s.lock()()
	s.requestRules = append(s.requestRules, rule)
	return func() {
		defer s.lock()()
		rule.left = 0
	}
}

func (s *Server) drawMishap(r *request) mishap {
	s.requestRules = slices.DeleteFunc(s.requestRules, func(rule *requestRule) bool { return rule.left <= 0 })
	for _, rule := range s.requestRules {
		if rule.match.selects(r.route, r.channel) {
			rule.left--
			return rule.mishap
		}
	}
	for _, random := range s.chaos.Failures {
		if random.Match.selects(r.route, r.channel) && s.requestDraws.Float64() < random.Rate {
			return mishap{failure: &random.Failure, afterEffect: random.Failure.AfterEffect}
		}
	}
	if s.chaos.Stall > 0 && s.requestDraws.Float64() < s.chaos.Stall {
		return mishap{delay: s.chaos.drawDelay(s.requestDraws)}
	}
	return mishap{}
}

// stall sits out a hold or delay, and reports whether the sender is still there.
func (s *Server) stall(r *request, m mishap) bool {
	var released <-chan struct{}
	var elapsed <-chan time.Time
	switch {
	case m.hold != nil:
		unlock := s.lock()
		m.hold.arrived++
		s.wake()
		unlock()
		released = m.hold.released
	case m.delay > 0:
		elapsed = time.After(m.delay)
	default:
		return true
	}
	select {
	case <-released:
	case <-elapsed:
	case <-r.Context().Done():
		return false
	case <-s.done:
		return false
	}
	return true
}

package host

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"pawnpost/storage/ids"
)

// One member may ask for this many answers at once, and then so many a second.
const (
	answerBurst      = 60
	answersPerSecond = 3
)

// throttle keeps one member from using up the bot's requests.
type throttle struct {
	mu      sync.Mutex
	members map[ids.Member]*rate.Limiter
}

// Allow reports whether a member is owed another answer now. A legal typed move
// needs no allowance.
func (h *Host) Allow(member ids.Member) bool {
	t := &h.throttle
	t.mu.Lock()
	defer t.mu.Unlock()
	limiter := t.members[member]
	if limiter == nil {
		limiter = rate.NewLimiter(answersPerSecond, answerBurst)
		t.members[member] = limiter
	}
	return limiter.AllowN(h.clock.Now(), 1)
}

// forgetRested drops the members whose allowance is full again.
func (t *throttle) forgetRested(now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.members, func(_ ids.Member, l *rate.Limiter) bool { return l.TokensAt(now) >= answerBurst })
}

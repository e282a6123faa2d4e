package host

import (
	"context"
	"slices"
	"time"

	"pawnpost/chess/game"
)

// Discord resets a token after 1,000 logins in a day. These two allow 820 at most,
// and never lock the bot out for longer than the spacing.
const (
	freeIdentifies  = 100
	identifySpacing = 2 * time.Minute
)

// SpendIdentify counts a gateway login and returns zero, or returns how long to
// wait before asking again. The count is stored, so it holds across a crash loop.
func (h *Host) SpendIdentify(ctx context.Context) (time.Duration, error) {
	p, now := &h.presence, h.clock.Now()
	p.saving.Lock()
	defer p.saving.Unlock()

	p.mu.Lock()
	recent := slices.DeleteFunc(slices.Clone(p.saved.Identifies), func(at time.Time) bool { return now.Sub(at) > game.Day })
	var wait time.Duration
	if len(recent) >= freeIdentifies {
		wait = recent[len(recent)-1].Add(identifySpacing).Sub(now)
	}
	if wait <= 0 {
		p.saved.Identifies = append(recent, now)
	}
	next := p.saved
	p.mu.Unlock()
	if wait > 0 {
		return wait, nil
	}

	// A full disk must not keep the bot from logging in and telling the players.
	if err := h.saveShard(ctx, next, 0); err != nil {
		h.log.Error("cannot save the count of gateway logins", "error", err)
	}
	return 0, nil
}

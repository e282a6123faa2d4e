package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

// Discord resets a token after 1,000 logins in a day, of all shards together. The first few
// are free, and the rest are spaced so that a day never has more than dailyIdentifies.
const (
	dailyIdentifies = 820
	leastFree       = 100
	mostFree        = 600
	freeForAShard   = 4
)

// LoginPace is Discord's rule for shards that log in together: those whose IDs are equal
// modulo Concurrency keep Gap apart.
type LoginPace struct {
	Concurrency uint32
	Gap         time.Duration
}

// SpendIdentify counts a gateway login and returns zero, or returns how long to wait before
// asking again. The count is stored, so it holds across processes and across a crash loop.
func (h *Host) SpendIdentify(ctx context.Context, pace LoginPace) (time.Duration, error) {
	p := &h.uptime
	p.saving.Lock()
	defer p.saving.Unlock()
	for ctx.Err() == nil {
		// Logins take turns by each writing the record of the whole bot.
		turn := storage.Shard{}
		others, err := h.store.Shards(ctx)
		if len(others) > 0 && others[0].Count == 0 {
			turn = others[0]
		}
		others = slices.DeleteFunc(others, func(s storage.Shard) bool { return s.Share() == h.share })

		now := h.clock.Now()
		p.mu.Lock()
		next := p.saved
		p.mu.Unlock()
		next.Identifies = within(game.Day, now, next.Identifies)
		all := append(others, next)
		if wait := max(h.rationWait(now, all), h.paceWait(now, all, pace)); wait > 0 {
			return wait, nil
		}
		next.Identifies = append(next.Identifies, now)
		if err == nil {
			err = h.saveShard(ctx, storage.Change{Shards: []storage.Shard{next, turn}})
		}
		if h.workers.ctx.Err() != nil {
			return 0, h.workers.ctx.Err()
		} else if errors.Is(err, storage.ErrConflict) {
			continue
		}
		// A full disk must not keep the bot from logging in and telling the players.
		if err != nil && ctx.Err() == nil {
			h.log.Error("cannot save the count of gateway logins", "error", err)
		}
		p.mu.Lock()
		p.saved.Identifies = next.Identifies
		p.mu.Unlock()
		break
	}
	return 0, ctx.Err()
}

func within(age time.Duration, now time.Time, times []time.Time) []time.Time {
	return slices.DeleteFunc(slices.Clone(times), func(at time.Time) bool { return now.Sub(at) > age })
}

func (h *Host) rationWait(now time.Time, all []storage.Shard) time.Duration {
	var recent []time.Time
	for _, s := range all {
		recent = append(recent, within(game.Day, now, s.Identifies)...)
	}
	free := min(max(freeForAShard*int(h.share.Count), leastFree), mostFree)
	if len(recent) < free {
		return 0
	}
	return slices.MaxFunc(recent, time.Time.Compare).Add(game.Day / time.Duration(dailyIdentifies-free)).Sub(now)
}

// paceWait adds a tenth to the gap, as a login reaches Discord a little after it is counted.
// A lone shard has no turn to wait for, and a simulated clock cannot tell Discord's time.
func (h *Host) paceWait(now time.Time, all []storage.Shard, pace LoginPace) (wait time.Duration) {
	if h.share.Count == 1 || !h.uptime.steady {
		return 0
	}
	gap := pace.Gap + pace.Gap/10
	for _, s := range all {
		if len(s.Identifies) == 0 || uint32(s.ID)%pace.Concurrency != uint32(h.share.ID)%pace.Concurrency {
			continue
		}
		// A login from the future was counted on a clock that was wrong.
		if age := now.Sub(s.Identifies[len(s.Identifies)-1]); age > -gap {
			wait = max(wait, gap-age)
		}
	}
	return wait
}

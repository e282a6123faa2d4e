package host

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// pulseEvery is how often the shard notes that it is alive. A crash is
	// credited from the last pulse on.
	pulseEvery = 10 * time.Second
	// stallAfter is the gap between saved pulses that shows that the store has hung.
	stallAfter = pulseEvery + 3*time.Second
	// The process looks at its clock every wakeEvery, and was frozen if it finds a gap of frozenAfter.
	wakeEvery   = 250 * time.Millisecond
	frozenAfter = time.Second
	// resendTime keeps the clocks stopped for a player who was told to try again in a minute.
	resendTime = 90 * time.Second
	// outageMemory outlasts a turn that spends several of the largest time banks, with vacations. The shard's outages do not use it up.
	outageMemory = 6 * game.MaxBank
	maxOutages   = 256
	// receiptMemory is far longer than Discord takes to repeat an event.
	receiptMemory = 2 * game.Day
)

// uptime knows when the shard has been away: down, cut off or unable to save.
type uptime struct {
	pulse *routine
	// saving makes writers of the shard's record take turns.
	saving sync.Mutex

	mu        sync.Mutex
	saved     storage.Shard
	connected bool
	// connectedAt is when connected was last set.
	connectedAt time.Time
	// awaySince starts the outage that is not saved yet. leaves counts the causes
	// of outages, so that a pulse cannot close one that began while it ran.
	awaySince time.Time
	leaves    int
	// joined holds the servers that the bot is in, and downSince those that Discord has down.
	joined    map[ids.Guild]bool
	downSince map[ids.Guild]time.Time
	// awayUntil is the earliest end of the outage, and failing says that a commit has
	// failed since the last pulse.
	awayUntil time.Time
	failing   bool
	// steady says that a gap between pulses is no simulated jump.
	steady bool
	// awake is when the process was last seen to run, and thawed when its last freeze ended.
	awake, thawed time.Time
}

func (p *uptime) load(shard storage.Shard) {
	p.saved, p.awaySince, p.downSince = shard, shard.Alive, map[ids.Guild]time.Time{}
	p.joined = map[ids.Guild]bool{}
}

// outages returns the times that a server's clocks skip. One still going on ends
// now, which makes every deadline computed from it a lower bound.
func (p *uptime) outages(guild ids.Guild, now time.Time) []game.Span {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noticeStall(now)
	spans := slices.Clip(p.saved.Outages)
	for _, outage := range p.saved.GuildOutages {
		if outage.Guild == guild {
			spans = append(spans, outage.Span)
		}
	}
	for _, since := range [...]time.Time{p.awaySince, p.downSince[guild]} {
		if !since.IsZero() && since.Before(now) {
			spans = append(spans, game.Span{From: since, Until: now})
		}
	}
	return spans
}

// noticeStall opens an outage if the process was frozen or the disk hung.
func (p *uptime) noticeStall(now time.Time) {
	if !p.steady {
		return
	}
	if !p.awake.IsZero() && now.Sub(p.awake) > frozenAfter {
		p.awaySince, p.awake, p.thawed = earlier(p.awaySince, p.awake), now, now
		p.leaves++
		p.pulse.prompt()
	}
	alive := p.saved.Alive
	if !alive.IsZero() && min(now.Sub(alive), now.Sub(p.thawed)) > stallAfter && (p.awaySince.IsZero() || p.awaySince.After(alive)) {
		p.awaySince = alive
		p.leaves++
	}
}

// watchForFreezes runs until the host stops.
func (h *Host) watchForFreezes() {
	p, now := &h.uptime, h.clock.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noticeStall(now)
	p.awake = now
	h.workers.after(wakeEvery, h.watchForFreezes)
}

func (p *uptime) leave(since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaySince = earlier(p.awaySince, since)
	p.leaves++
}

// cannotSave opens an outage after a failed commit. A small commit may work while a move's
// does not, so if a member has just been refused, a pulse alone does not end it.
func (p *uptime) cannotSave(now time.Time, refused ids.Event) {
	p.leave(now)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failing = true
	if refused != 0 && now.Sub(refused.Time()) < resendTime {
		p.awayUntil = now.Add(resendTime)
	}
}

func (p *uptime) setConnected(connected bool, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.connected, p.connectedAt = connected, now
}

func (p *uptime) isConnected() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.connected
}

// present reports whether the shard is connected and all its outages are saved.
func (p *uptime) present(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noticeStall(now)
	return p.connected && p.awaySince.IsZero()
}

func (p *uptime) heard() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.saved.Heard
}

// pulse saves that the shard is alive, which closes its outage and lets sweeps go on.
func (h *Host) pulse(ctx context.Context) {
	p := &h.uptime
	p.saving.Lock()
	defer p.saving.Unlock()
	now := h.clock.Now()
	defer p.pulse.promptBy(now.Add(pulseEvery))
	h.throttle.forgetRested(now)
	heard := h.backlogs.readUntil(h.lanes.doneUntil(now))
	next, leaves, connected := p.next(now, heard)
	if !connected {
		return
	}
	if err := h.saveShard(ctx, storage.Change{Shards: []storage.Shard{next}, DropReceiptsBefore: h.spentReceipts(ctx, heard)}); err != nil {
		if h.workers.ctx.Err() != nil {
			return
		}
		h.log.Error("cannot save to the store; clocks are stopped until it works again", "error", err)
		p.cannotSave(now, 0)
		return
	}
	if recovered := p.adopt(next, leaves); recovered {
		h.Persist("read the outbox", h.outbox.resume)
	}
	h.sweeper.routine.prompt()
}

// saveShard commits a change to the shard's record and keeps its version in step, even after
// a failure that left the change in the store. The caller holds uptime.saving.
func (h *Host) saveShard(ctx context.Context, change storage.Change) error {
	version := change.Shards[0].Version
	err := h.store.Commit(ctx, change)
	if err == nil {
		version++
	} else if errors.Is(err, storage.ErrInDoubt) || errors.Is(err, storage.ErrConflict) {
		stored, readErr := h.store.Shard(ctx, h.share)
		if readErr != nil {
			return readErr
		}
		version = stored.Version
	}
	h.uptime.mu.Lock()
	defer h.uptime.mu.Unlock()
	h.uptime.saved.Version = version
	return err
}

func (p *uptime) next(now, heard time.Time) (next storage.Shard, leaves int, connected bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noticeStall(now)
	for guild := range p.downSince {
		p.noteGuildOutage(guild, now)
	}
	next = p.saved
	next.Alive, next.Heard = now, heard
	if !p.awaySince.IsZero() && p.awaySince.Before(now) {
		next.Outages = withOutage(next.Outages, game.Span{From: p.awaySince, Until: now})
	}
	return next, p.leaves, p.connected
}

func (p *uptime) adopt(next storage.Shard, leaves int) (recovered bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	next.Version, next.GuildOutages = p.saved.Version, p.saved.GuildOutages
	p.saved = next
	if p.leaves == leaves && !next.Alive.Before(p.awayUntil) {
		p.awaySince = time.Time{}
	}
	recovered, p.failing = p.failing, false
	return recovered
}

// memoryHorizon returns the instant since which the shard has run for outageMemory, as of another.
func memoryHorizon(outages []game.Span, at time.Time) time.Time {
	horizon := at.Add(-outageMemory)
	for _, outage := range slices.Backward(outages) {
		if outage.Until.After(horizon) {
			horizon = horizon.Add(outage.From.Sub(outage.Until))
		}
	}
	return horizon
}

// withOutage keeps the list bounded by moving one of the older outages up to the next. The
// time between them stays on the clocks, or frequent freezes would all but stop them.
func withOutage(outages []game.Span, latest game.Span) []game.Span {
	horizon := memoryHorizon(outages, latest.From)
	outages = slices.DeleteFunc(slices.Clone(outages), func(s game.Span) bool { return s.Until.Before(horizon) })
	for len(outages) > 0 && !outages[len(outages)-1].Until.Before(latest.From) {
		latest.From, outages = earlier(latest.From, outages[len(outages)-1].From), outages[:len(outages)-1]
	}
	outages = append(outages, latest)
	if len(outages) <= maxOutages {
		return outages
	}
	length := func(i int) time.Duration { return outages[i].Until.Sub(outages[i].From) }
	// This is the most that a turn which began between the two can gain.
	gain := func(i int) time.Duration { return min(length(i), outages[i+1].From.Sub(outages[i].Until)) }
	moved := 0
	for i := range maxOutages / 2 {
		if gain(i) < gain(moved) {
			moved = i
		}
	}
	outages[moved+1].From = outages[moved+1].From.Add(-length(moved))
	return slices.Delete(outages, moved, moved+1)
}

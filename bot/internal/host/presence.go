package host

import (
	"context"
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
	// stallAfter is the gap between pulses that shows the process was frozen.
	stallAfter = 3 * pulseEvery
	// outageMemory outlasts any turn, with vacations and gifts of time.
	outageMemory = 120 * game.Day
	maxOutages   = 256
	// receiptMemory is far longer than Discord takes to repeat an event.
	receiptMemory = 2 * game.Day
)

// presence knows when the shard has been away: down, cut off or unable to save.
type presence struct {
	pulse *routine
	// saving makes writers of the shard's record take turns.
	saving sync.Mutex

	mu        sync.Mutex
	saved     storage.Shard
	connected bool
	// awaySince starts the outage that is not saved yet. leaves counts the causes
	// of outages, so that a pulse cannot close one that began while it ran.
	awaySince time.Time
	leaves    int
	// downSince holds the servers that Discord has down.
	downSince map[ids.Guild]time.Time
	// checked is the real time of the last pulse.
	checked time.Time
}

func (p *presence) load(shard storage.Shard) {
	p.saved, p.awaySince, p.downSince = shard, shard.Alive, map[ids.Guild]time.Time{}
}

// outages returns the times that a server's clocks skip. One still going on ends
// now, which makes every deadline computed from it a lower bound.
func (p *presence) outages(guild ids.Guild, now time.Time) []game.Span {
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

// noticeStall opens an outage if the machine slept. Both clocks must show the gap,
// since a simulated one jumps on purpose.
func (p *presence) noticeStall(now time.Time) {
	if p.awaySince.IsZero() && !p.checked.IsZero() && now.Sub(p.saved.Alive) > stallAfter && time.Since(p.checked) > stallAfter {
		p.awaySince = p.saved.Alive
		p.leaves++
	}
}

func (p *presence) leave(since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaySince = earlier(p.awaySince, since)
	p.leaves++
}

func (p *presence) setConnected(connected bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.connected = connected
}

// present reports whether the shard is connected and all its outages are saved.
func (p *presence) present(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noticeStall(now)
	return p.connected && p.awaySince.IsZero()
}

func (p *presence) heard() time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.saved.Heard
}

func (p *presence) guildDown(guild ids.Guild, since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.downSince[guild] = earlier(p.downSince[guild], since)
}

func (p *presence) isDown(guild ids.Guild) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, down := p.downSince[guild]
	return down
}

// guildUp ends a server's outage. The next pulse saves it.
func (p *presence) guildUp(guild ids.Guild, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noteGuildOutage(guild, now)
	delete(p.downSince, guild)
}

// noteGuildOutage leaves out the moment that every server takes to appear after a login.
func (p *presence) noteGuildOutage(guild ids.Guild, now time.Time) {
	since, down := p.downSince[guild]
	if !down || now.Sub(since) < pulseEvery {
		return
	}
	outages := slices.DeleteFunc(slices.Clone(p.saved.GuildOutages), func(o storage.GuildOutage) bool {
		return o.Guild == guild && o.Span.From.Equal(since) || now.Sub(o.Span.Until) > outageMemory
	})
	outages = append(outages, storage.GuildOutage{Guild: guild, Span: game.Span{From: since, Until: now}})
	p.saved.GuildOutages = outages[max(len(outages)-16*maxOutages, 0):]
}

// pulse saves that the shard is alive, which closes its outage and lets sweeps go on.
func (h *Host) pulse(ctx context.Context) {
	p, now := &h.presence, h.clock.Now()
	p.saving.Lock()
	defer p.saving.Unlock()
	h.throttle.forgetRested(now)
	heard := h.backlogs.readUntil(h.lanes.doneUntil(now))
	next, leaves, connected := p.next(now, heard)
	if !connected {
		return
	}
	err := h.store.Commit(ctx, storage.Change{
		Shards:             []storage.Shard{next},
		DropReceiptsBefore: ids.EventAt(heard.Add(-receiptMemory)),
	})
	if err != nil {
		h.log.Error("cannot save to the store; clocks are stopped until it works again", "error", err)
		p.leave(now)
	} else {
		p.adopt(next, leaves)
		h.sweeper.routine.prompt()
	}
	p.pulse.promptBy(now.Add(pulseEvery))
}

func (p *presence) next(now, heard time.Time) (next storage.Shard, leaves int, connected bool) {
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

func (p *presence) adopt(next storage.Shard, leaves int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	next.Version++
	next.GuildOutages = p.saved.GuildOutages
	p.saved, p.checked = next, time.Now().Round(0)
	if p.leaves == leaves {
		p.awaySince = time.Time{}
	}
}

// withOutage keeps the list bounded by joining the two closest outages, which errs
// in the players' favour.
func withOutage(outages []game.Span, latest game.Span) []game.Span {
	outages = slices.DeleteFunc(slices.Clone(outages), func(s game.Span) bool { return latest.Until.Sub(s.Until) > outageMemory })
	outages = append(outages, latest)
	if len(outages) <= maxOutages {
		return outages
	}
	gapAfter := func(i int) time.Duration { return outages[i+1].From.Sub(outages[i].Until) }
	closest := 0
	for i := range len(outages) - 1 {
		if gapAfter(i) < gapAfter(closest) {
			closest = i
		}
	}
	outages[closest+1].From = earlier(outages[closest].From, outages[closest+1].From)
	return slices.Delete(outages, closest, closest+1)
}

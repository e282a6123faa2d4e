package host

import (
	"slices"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// setJoined notes the servers of a new session.
func (p *uptime) setJoined(guilds []ids.Guild) {
	p.mu.Lock()
	defer p.mu.Unlock()
	clear(p.joined)
	for _, guild := range guilds {
		p.joined[guild] = true
	}
}

func (p *uptime) hasJoined(guild ids.Guild) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.joined[guild]
}

func (p *uptime) guildDown(guild ids.Guild, since time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.downSince[guild] = earlier(p.downSince[guild], since)
}

func (p *uptime) isDown(guild ids.Guild) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, down := p.downSince[guild]
	return down
}

// endGuildOutage is for a server that is back, or that the bot has left. The next pulse
// saves the outage.
func (p *uptime) endGuildOutage(guild ids.Guild, now time.Time, joined bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.noteGuildOutage(guild, now)
	delete(p.downSince, guild)
	if delete(p.joined, guild); joined {
		p.joined[guild] = true
	}
}

// noteGuildOutage leaves out the moment that every server takes to appear after a login.
func (p *uptime) noteGuildOutage(guild ids.Guild, now time.Time) {
	since, down := p.downSince[guild]
	if !down || now.Sub(since) < pulseEvery {
		return
	}
	horizon := memoryHorizon(p.saved.Outages, earlier(p.awaySince, now))
	outages := slices.DeleteFunc(slices.Clone(p.saved.GuildOutages), func(o storage.GuildOutage) bool {
		return o.Guild == guild && o.Span.From.Equal(since) || o.Span.Until.Before(horizon)
	})
	outages = append(outages, storage.GuildOutage{Guild: guild, Span: game.Span{From: since, Until: now}})
	p.saved.GuildOutages = outages[max(len(outages)-16*maxOutages, 0):]
}

package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// retention is how long a server's records outlast the bot's removal. The shard's outages do
// not count, so neither a long stop nor an old backup brings an erasure forward.
const retention = 30 * game.Day

// rollCall compares the servers in the store with those that the bot is in.
type rollCall struct {
	routine *routine
	// warned is the routine's own.
	warned bool

	mu  sync.Mutex
	bot ids.Member
	// next is when all servers are called again, and noted holds those that cannot wait for that.
	next  time.Time
	noted map[ids.Guild]bool
}

// CallRoll follows Connected, and says which bot this is. It never blocks.
func (h *Host) CallRoll(bot ids.Member, resumed bool) {
	r := &h.privacy.roll
	r.mu.Lock()
	if r.bot = bot; !resumed {
		r.next = time.Time{}
	}
	r.mu.Unlock()
	r.routine.prompt()
}

func (r *rollCall) self() ids.Member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bot
}

// note has a server called at once, after news of it.
func (r *rollCall) note(guild ids.Guild) {
	r.mu.Lock()
	if r.noted == nil {
		r.noted = map[ids.Guild]bool{}
	}
	r.noted[guild] = true
	r.mu.Unlock()
	r.routine.prompt()
}

// take returns the work that is due.
func (r *rollCall) take(now time.Time) (noted map[ids.Guild]bool, all bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if all = !now.Before(r.next); all {
		r.next = now.Add(game.Day)
	}
	noted, r.noted = r.noted, nil
	return noted, all
}

// againBy makes sure that all servers are called by an instant, unless that is zero.
func (r *rollCall) againBy(at time.Time) {
	r.mu.Lock()
	if !at.IsZero() && at.Before(r.next) {
		r.next = at
	}
	next := r.next
	r.mu.Unlock()
	r.routine.promptBy(next)
}

func (h *Host) callRoll(ctx context.Context) {
	r := &h.privacy.roll
	if r.self() == 0 || !h.presence.isConnected() {
		return
	}
	noted, all := r.take(h.clock.Now())
	again, err := h.callServers(ctx, noted, all)
	if err != nil && ctx.Err() == nil {
		h.log.Warn("cannot check yet which servers have removed the bot", "error", err)
		again = h.clock.Now().Add(time.Minute)
	}
	r.againBy(again)
}

// callServers returns when the first of the servers is to be erased, or zero.
func (h *Host) callServers(ctx context.Context, noted map[ids.Guild]bool, all bool) (first time.Time, err error) {
	guilds := slices.Collect(maps.Keys(noted))
	if all {
		stored, err := h.store.Guilds(ctx, h.share)
		if err != nil {
			return first, err
		}
		guilds = append(guilds, stored...)
	}
	slices.Sort(guilds)
	// The first release did not record whose servers it stored. They are this bot's if it is
	// in one of them, so those that it is in are marked last.
	var present, absent []storage.Server
	inherits := false
	for _, guild := range slices.Compact(guilds) {
		s, err := h.Server(ctx, guild)
		switch {
		case err != nil:
			return first, err
		case h.presence.hasJoined(guild):
			present, inherits = append(present, s), inherits || s.Greeted && s.Tenure.Bot == 0
		default:
			absent = append(absent, s)
		}
	}
	var expired, strangers []ids.Guild
	for _, s := range slices.Concat(absent, present) {
		tenure, ours := h.tenureNow(s, inherits || noted[s.ID])
		if !ours {
			strangers = append(strangers, s.ID)
			continue
		}
		if err := h.saveTenure(ctx, s, tenure); err != nil {
			return first, err
		}
		if end := h.retentionEnd(s.ID, tenure); tenure.Erasing || !end.IsZero() && !end.After(h.clock.Now()) {
			expired = append(expired, s.ID)
		} else {
			first = earlier(first, end)
		}
	}
	h.warnOf(strangers)
	for _, guild := range expired {
		err = errors.Join(err, h.expire(ctx, guild))
	}
	return first, err
}

// tenureNow returns what a server's tenure should be, unless its records may be another bot's.
func (h *Host) tenureNow(s storage.Server, claimUnknown bool) (_ storage.Tenure, ours bool) {
	switch self := h.privacy.roll.self(); {
	case s.Tenure.Erasing:
		return s.Tenure, true
	case h.presence.hasJoined(s.ID):
		return storage.Tenure{Bot: self}, true
	case s.Tenure.Bot == self || s.Tenure.Bot == 0 && claimUnknown:
		return storage.Tenure{Bot: self, Left: earlier(s.Tenure.Left, h.clock.Now())}, true
	default:
		return s.Tenure, false
	}
}

func (h *Host) saveTenure(ctx context.Context, read storage.Server, tenure storage.Tenure) error {
	if read.Tenure == tenure {
		return nil
	}
	_, err := h.editServer(ctx, read.ID, 0, func(d *draft, s *storage.Server) error {
		if s.Tenure.Erasing {
			return nil
		}
		return d.setTenure(ctx, s, tenure)
	})
	if err == nil && read.Tenure.Left.IsZero() && !tenure.Left.IsZero() {
		h.log.Info("a server has removed the bot; it is erased in 30 days unless it adds the bot again", "server", read.ID)
	}
	return err
}

// setTenure takes over a server that has no bot on record, as those of the first release have not.
func (d *draft) setTenure(ctx context.Context, s *storage.Server, tenure storage.Tenure) error {
	inherited := s.Tenure.Bot == 0
	if s.Tenure = tenure; inherited {
		return d.repairRatings(ctx, s.ID)
	}
	return nil
}

func (h *Host) warnOf(strangers []ids.Guild) {
	const mostNamed = 10
	if r := &h.privacy.roll; len(strangers) > 0 && !r.warned {
		r.warned = true
		named := strangers[:min(len(strangers), mostNamed)]
		h.log.Warn("the store has servers that may be another bot's, so they are kept; "+
			"check the token, or erase each with: pawnpost forget --server ID", "count", len(strangers), "servers", named)
	}
}

// retentionEnd is zero while the bot is in the server.
func (h *Host) retentionEnd(guild ids.Guild, tenure storage.Tenure) time.Time {
	if tenure.Left.IsZero() {
		return time.Time{}
	}
	end := tenure.Left.Add(retention)
	for _, outage := range h.Now(guild).Outages {
		end = end.Add(max(0, min(outage.Until.Sub(outage.From), outage.Until.Sub(tenure.Left))))
	}
	return end
}

// expire erases a server whose time is up, or goes on with that. The gateway may have
// dropped the news of the bot's return, so Discord is asked first.
func (h *Host) expire(ctx context.Context, guild ids.Guild) error {
	s, err := h.Server(ctx, guild)
	if err != nil {
		return err
	}
	if !s.Tenure.Erasing {
		err := h.courier.FindMember(ctx, guild, s.Tenure.Bot)
		switch trouble, _ := troubleIn(err); {
		case err == nil || h.presence.hasJoined(guild):
			return h.saveTenure(ctx, s, storage.Tenure{Bot: s.Tenure.Bot})
		case trouble != storage.ChannelGone && trouble != storage.NoPermission:
			return fmt.Errorf("ask whether the bot is in server %d: %w", guild, err)
		}
		if err := h.beginErasure(ctx, guild); err != nil {
			return err
		}
	}
	if err := h.finishErasure(ctx, guild); err != nil {
		return err
	}
	h.log.Info("erased a server", "server", guild)
	if h.presence.hasJoined(guild) {
		h.privacy.roll.note(guild)
	}
	return nil
}

// beginErasure marks a server, so that no crash leaves it half erased, and drops the requests for that.
func (h *Host) beginErasure(ctx context.Context, guild ids.Guild, requests ...storage.Notice) error {
	_, err := h.editServer(ctx, guild, 0, func(d *draft, s *storage.Server) error {
		*s = storage.Server{ID: guild, Version: s.Version, Tenure: storage.Tenure{Erasing: true}}
		d.DropNotices = requests
		return nil
	})
	return err
}

// finishErasure takes a batch at a time, so that other servers' moves are saved in between.
func (h *Host) finishErasure(ctx context.Context, guild ids.Guild) error {
	for more := true; more; {
		err := h.transact(ctx, 0, func(d *draft) error {
			s, err := h.Server(ctx, guild)
			if more = s.Tenure.Erasing; more {
				d.EraseServer = guild
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

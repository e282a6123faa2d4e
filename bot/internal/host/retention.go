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

// keptFor is how long a server's records outlast the bot's removal. The shard's outages do
// not count, so neither a long stop nor an old backup brings an erasure forward.
const keptFor = 30 * game.Day

// retention compares the servers in the store with those that the bot is in.
type retention struct {
	host    *Host
	routine *routine
	// warned is the routine's own.
	warned bool

	mu  sync.Mutex
	bot ids.Member
	// next is when all servers are reviewed again, and noted holds those that cannot wait for that.
	next  time.Time
	noted map[ids.Guild]bool
}

func (r *retention) self() ids.Member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.bot
}

// note has a server reviewed at once, after news of it.
func (r *retention) note(guild ids.Guild) {
	r.mu.Lock()
	if r.noted == nil {
		r.noted = map[ids.Guild]bool{}
	}
	r.noted[guild] = true
	r.mu.Unlock()
	r.routine.prompt()
}

// take returns the work that is due.
func (r *retention) take(now time.Time) (noted map[ids.Guild]bool, all bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if all = !now.Before(r.next); all {
		r.next = now.Add(game.Day)
	}
	noted, r.noted = r.noted, nil
	return noted, all
}

// againBy makes sure that all servers are reviewed by an instant, unless that is zero.
func (r *retention) againBy(at time.Time) {
	r.mu.Lock()
	if !at.IsZero() && at.Before(r.next) {
		r.next = at
	}
	next := r.next
	r.mu.Unlock()
	r.routine.promptBy(next)
}

func (r *retention) review(ctx context.Context) {
	if r.self() == 0 || !r.host.uptime.isConnected() {
		return
	}
	noted, all := r.take(r.host.clock.Now())
	again, err := r.reviewServers(ctx, noted, all)
	if err != nil && ctx.Err() == nil {
		r.host.log.Warn("cannot check yet which servers have removed the bot", "error", err)
		again = r.host.clock.Now().Add(time.Minute)
	}
	r.againBy(again)
}

// reviewServers returns when the first of the servers is to be erased, or zero.
func (r *retention) reviewServers(ctx context.Context, noted map[ids.Guild]bool, all bool) (first time.Time, err error) {
	guilds := slices.Collect(maps.Keys(noted))
	if all {
		stored, err := r.host.store.Guilds(ctx, r.host.share)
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
		s, err := r.host.store.Server(ctx, guild)
		switch {
		case err != nil:
			return first, err
		case r.host.uptime.hasJoined(guild):
			present, inherits = append(present, s), inherits || s.Greeted && s.Tenure.Bot == 0
		default:
			absent = append(absent, s)
		}
	}
	var expired, strangers []ids.Guild
	for _, s := range slices.Concat(absent, present) {
		tenure, ours := r.tenureNow(s, inherits || noted[s.ID])
		if !ours {
			strangers = append(strangers, s.ID)
			continue
		}
		if err := r.saveTenure(ctx, s, tenure); err != nil {
			return first, err
		}
		if end := r.erasureTime(s.ID, tenure); tenure.Erasing || !end.IsZero() && !end.After(r.host.clock.Now()) {
			expired = append(expired, s.ID)
		} else {
			first = earlier(first, end)
		}
	}
	r.warnOf(strangers)
	for _, guild := range expired {
		err = errors.Join(err, r.expire(ctx, guild))
	}
	return first, err
}

// tenureNow returns what a server's tenure should be, unless its records may be another bot's.
func (r *retention) tenureNow(s storage.Server, claimUnknown bool) (_ storage.Tenure, ours bool) {
	switch self := r.self(); {
	case s.Tenure.Erasing:
		return s.Tenure, true
	case r.host.uptime.hasJoined(s.ID):
		return storage.Tenure{Bot: self}, true
	case s.Tenure.Bot == self || s.Tenure.Bot == 0 && claimUnknown:
		return storage.Tenure{Bot: self, Left: earlier(s.Tenure.Left, r.host.clock.Now())}, true
	default:
		return s.Tenure, false
	}
}

func (r *retention) saveTenure(ctx context.Context, read storage.Server, tenure storage.Tenure) error {
	if read.Tenure == tenure {
		return nil
	}
	_, err := r.host.EditServer(ctx, read.ID, 0, func(tx *Tx, s *storage.Server) error {
		if s.Tenure.Erasing {
			return nil
		}
		return tx.setTenure(ctx, s, tenure)
	})
	if err == nil && read.Tenure.Left.IsZero() && !tenure.Left.IsZero() {
		r.host.log.Info("a server has removed the bot; it is erased in 30 days unless it adds the bot again", "server", read.ID)
	}
	return err
}

// setTenure takes over a server that has no bot on record, as those of the first release have not.
func (tx *Tx) setTenure(ctx context.Context, s *storage.Server, tenure storage.Tenure) (err error) {
	for _, f := range tx.host.features.list {
		if f.ServerInherited != nil && s.Tenure.Bot == 0 && err == nil {
			err = f.ServerInherited(ctx, tx, s.ID)
		}
	}
	s.Tenure = tenure
	return err
}

func (r *retention) warnOf(strangers []ids.Guild) {
	const mostNamed = 10
	if len(strangers) > 0 && !r.warned {
		r.warned = true
		named := strangers[:min(len(strangers), mostNamed)]
		r.host.log.Warn("the store has servers that may be another bot's, so they are kept; "+
			"check the token, or erase each with: pawnpost forget --server ID", "count", len(strangers), "servers", named)
	}
}

// erasureTime is zero while the bot is in the server.
func (r *retention) erasureTime(guild ids.Guild, tenure storage.Tenure) time.Time {
	if tenure.Left.IsZero() {
		return time.Time{}
	}
	end := tenure.Left.Add(keptFor)
	for _, outage := range r.host.read.Now(guild).Outages {
		end = end.Add(max(0, min(outage.Until.Sub(outage.From), outage.Until.Sub(tenure.Left))))
	}
	return end
}

// expire erases a server whose time is up, or goes on with that. The gateway may have
// dropped the news of the bot's return, so Discord is asked first.
func (r *retention) expire(ctx context.Context, guild ids.Guild) error {
	s, err := r.host.store.Server(ctx, guild)
	if err != nil {
		return err
	}
	if !s.Tenure.Erasing {
		err := r.host.courier.FindMember(ctx, guild, s.Tenure.Bot)
		switch trouble, _ := TroubleIn(err); {
		case err == nil || r.host.uptime.hasJoined(guild):
			return r.saveTenure(ctx, s, storage.Tenure{Bot: s.Tenure.Bot})
		case trouble != storage.ChannelGone && trouble != storage.NoPermission:
			return fmt.Errorf("ask whether the bot is in server %d: %w", guild, err)
		}
		if err := r.beginErasure(ctx, guild); err != nil {
			return err
		}
	}
	if err := r.finishErasure(ctx, guild); err != nil {
		return err
	}
	r.host.log.Info("erased a server", "server", guild)
	if r.host.uptime.hasJoined(guild) {
		r.note(guild)
	}
	return nil
}

// beginErasure marks a server, so that no crash leaves it half erased, and drops the requests for that.
func (r *retention) beginErasure(ctx context.Context, guild ids.Guild, requests ...storage.Notice) error {
	_, err := r.host.EditServer(ctx, guild, 0, func(tx *Tx, s *storage.Server) error {
		*s = storage.Server{ID: guild, Version: s.Version, Tenure: storage.Tenure{Erasing: true}}
		tx.DropNotices = requests
		return nil
	})
	return err
}

// finishErasure takes a batch at a time, so that other servers' moves are saved in between.
func (r *retention) finishErasure(ctx context.Context, guild ids.Guild) error {
	for more := true; more; {
		err := r.host.Transact(ctx, 0, func(tx *Tx) error {
			s, err := r.host.store.Server(ctx, guild)
			if more = s.Tenure.Erasing; more {
				tx.EraseServer = guild
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *retention) deliverErasure(ctx context.Context, n Delivery) error {
	defer r.note(n.Guild)
	return r.beginErasure(ctx, n.Guild, n.Notice)
}

// connected says which bot this is. It never blocks.
func (r *retention) connected(bot ids.Member, resumed bool) {
	r.mu.Lock()
	if r.bot = bot; !resumed {
		r.next = time.Time{}
	}
	r.mu.Unlock()
	r.routine.prompt()
}

// Greet has hello say hello in a server, unless that was done before.
func (h *Host) Greet(guild ids.Guild, hello func(context.Context) error) {
	h.Persist("say hello", func(ctx context.Context) error {
		if s, err := h.store.Server(ctx, guild); err != nil || s.Greeted || !h.uptime.hasJoined(guild) {
			return err
		}
		if err := hello(ctx); err != nil {
			return err
		}
		_, err := h.EditServer(ctx, guild, 0, func(tx *Tx, s *storage.Server) error {
			tenure := s.Tenure
			s.Greeted, tenure.Bot = true, h.retention.self()
			return tx.setTenure(ctx, s, tenure)
		})
		return err
	})
}

package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// sweepGrace lets a button pressed at the last moment arrive first.
	sweepGrace = 400 * time.Millisecond
	// maxTicks bounds the records being looked at at once.
	maxTicks  = 128
	tickRetry = 15 * time.Second
)

// sweeper prompts the records whose due time has passed. It decides nothing itself.
type sweeper struct {
	host    *Host
	routine *routine

	mu sync.Mutex
	// taken holds, without their times, the entries being looked at, or resting after a failure.
	taken   map[storage.Due]bool
	ticking int
	// parked holds the entries that wait for their server to be available.
	parked map[ids.Guild][]storage.Due
}

// sweep reads only the front of the index, so its cost does not grow with the store.
func (s *sweeper) sweep(ctx context.Context) {
	now := s.host.clock.Now()
	if !s.host.uptime.present(now) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := s.host.store.Due(ctx, s.host.share, len(s.taken)+maxTicks-s.ticking+1)
	if err != nil && ctx.Err() == nil {
		s.host.log.Error("cannot read the due times", "error", err)
	}
	for _, entry := range entries {
		record := entry
		record.At = time.Time{}
		if s.taken[record] {
			continue
		}
		if at := entry.At.Add(sweepGrace); at.After(now) {
			s.routine.promptBy(at)
			return
		}
		if s.ticking == maxTicks {
			return
		}
		s.taken[record] = true
		s.ticking++
		s.host.workers.run(func(ctx context.Context) {
			err := errors.New("it panicked")
			defer func() { s.finishTick(ctx, record, err) }()
			if tick := s.host.features.deadlines[entry.Kind]; tick != nil {
				err = tick(ctx, entry)
			} else {
				err = errors.New("no feature acts on deadlines of its kind")
			}
		})
	}
}

func (s *sweeper) finishTick(ctx context.Context, record storage.Due, err error) {
	release := func() {
		s.mu.Lock()
		delete(s.taken, record)
		s.mu.Unlock()
		s.routine.prompt()
	}
	s.mu.Lock()
	s.ticking--
	down := errors.Is(err, ErrServerDown)
	parked := down && s.host.uptime.isDown(record.Guild)
	if parked {
		s.parked[record.Guild] = append(s.parked[record.Guild], record)
	}
	s.mu.Unlock()
	switch {
	case parked:
		s.routine.prompt()
		return
	case err == nil || down:
		release()
		return
	case ctx.Err() == nil:
		s.host.log.Warn("a deadline has to wait", "kind", record.Kind, "server", record.Guild, "game", record.Game, "error", err)
	}
	s.host.workers.after(tickRetry, release)
	s.routine.prompt()
}

// unpark is for a server whose outage has ended.
func (s *sweeper) unpark(guild ids.Guild) {
	s.mu.Lock()
	records := s.parked[guild]
	for _, record := range records {
		delete(s.taken, record)
	}
	delete(s.parked, guild)
	s.mu.Unlock()
	if len(records) > 0 {
		s.routine.prompt()
	}
}

// ErrServerDown means that a record has to wait until Discord has its server up again.
var ErrServerDown = errors.New("the server is unavailable")

package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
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
	routine *routine

	mu sync.Mutex
	// taken holds the entries being looked at, or resting after a failure.
	taken   map[dueRecord]bool
	ticking int
	// parked holds the entries that wait for their server to be available.
	parked map[ids.Guild][]dueRecord
}

type dueRecord struct {
	kind       storage.DueKind
	guild      ids.Guild
	game       game.ID
	member     ids.Member
	tournament tournament.ID
}

// sweep reads only the front of the index, so its cost does not grow with the store.
func (h *Host) sweep(ctx context.Context) {
	s, now := &h.sweeper, h.clock.Now()
	if !h.presence.present(now) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := h.store.Due(ctx, h.share, len(s.taken)+maxTicks-s.ticking+1)
	if err != nil && ctx.Err() == nil {
		h.log.Error("cannot read the due times", "error", err)
	}
	for _, entry := range entries {
		record := dueRecord{entry.Kind, entry.Guild, entry.Game, entry.Member, entry.Tournament}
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
		if s.taken == nil {
			s.taken, s.parked = map[dueRecord]bool{}, map[ids.Guild][]dueRecord{}
		}
		s.taken[record] = true
		s.ticking++
		h.crew.run(func(ctx context.Context) {
			err := errors.New("it panicked")
			defer func() { h.finishTick(ctx, record, err) }()
			err = h.tick(ctx, record)
		})
	}
}

func (h *Host) finishTick(ctx context.Context, record dueRecord, err error) {
	s := &h.sweeper
	release := func() {
		s.mu.Lock()
		delete(s.taken, record)
		s.mu.Unlock()
		s.routine.prompt()
	}
	s.mu.Lock()
	s.ticking--
	down := errors.Is(err, errGuildDown)
	parked := down && h.presence.isDown(record.guild)
	if parked {
		s.parked[record.guild] = append(s.parked[record.guild], record)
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
		h.log.Warn("a deadline has to wait", "game", record.game, "error", err)
	}
	h.crew.after(tickRetry, release)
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

var errGuildDown = errors.New("the server is unavailable")

func (h *Host) tick(ctx context.Context, record dueRecord) error {
	switch record.kind {
	case storage.GameDue:
		return h.tickGameInTurn(ctx, record.guild, record.game)
	case storage.ChallengeDue:
		return h.tickChallenge(ctx, record.guild, record.game)
	case storage.MemberDue:
		return h.tickMember(ctx, record.guild, record.member)
	case storage.ServerDue:
		return h.tickServer(ctx, record.guild)
	case storage.TournamentDue:
		return h.tickTournament(ctx, record.guild, record.tournament)
	default:
		return errors.New("unknown kind of due record")
	}
}

// tickGameInTurn ticks a game behind the events that have already arrived for it.
func (h *Host) tickGameInTurn(ctx context.Context, guild ids.Guild, id game.ID) error {
	g, err := h.Game(ctx, guild, id)
	if err != nil {
		return err
	}
	// A button pressed in time may be stuck in a connection that has died without a sign.
	at := h.clock.Now().Add(time.Millisecond - sweepGrace)
	checked := h.closesTurn(g, at)
	if checked {
		if err := h.courier.CheckConnection(ctx); err != nil {
			return err
		}
	}
	done := make(chan error, 1)
	queued := h.Submit(g.Home.Channel, func(ctx context.Context) {
		err := errors.New("it panicked")
		defer func() { done <- err }()
		err = h.tickGame(ctx, guild, id, at, checked)
	})
	if !queued {
		return errors.New("the game's channel is too busy")
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// closesTurn reports whether a tick may end the time for a move or a vote.
func (h *Host) closesTurn(g storage.Game, at time.Time) bool {
	next, _ := g.Tick(h.nowAt(g.Guild, at))
	return voting(g.Game) || runsOut(g, next)
}

func runsOut(g storage.Game, next game.Game) bool {
	return next.Over() != g.Over() || next.Clock.Overdue != g.Clock.Overdue
}

// tickGame closes a turn only if the connection was checked. The game stays due otherwise.
func (h *Host) tickGame(ctx context.Context, guild ids.Guild, id game.ID, at time.Time, checked bool) error {
	if h.presence.isDown(guild) {
		return errGuildDown
	}
	g, err := h.Current(ctx, guild, id)
	if err != nil || !checked && h.closesTurn(g, at) {
		return err
	}
	// The gateway may have dropped a move, so nobody is flagged on its word alone.
	var readFor game.Turn
	if next, _ := g.Tick(h.nowAt(guild, at)); runsOut(g, next) {
		if err := errors.Join(h.playWaitingDirect(ctx, g), h.readBeforeFlag(ctx, g), h.checkAnswered(ctx, g)); err != nil {
			return err
		}
		readFor = g.Turn
	}
	return h.editGame(ctx, guild, id, 0, func(d *draft, g storage.Game) error {
		if voting(g.Game) {
			return d.tickBallot(g, h.nowAt(guild, at))
		}
		next, notices := g.Tick(h.nowAt(guild, at))
		if runsOut(g, next) && g.Turn != readFor {
			return nil
		}
		if len(notices) == 1 && notices[0].Kind == game.Reminder {
			return d.remind(ctx, d.advance(g, next, nil), notices[0])
		}
		d.advance(g, next, notices)
		return nil
	})
}

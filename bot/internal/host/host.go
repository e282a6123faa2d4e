// Package host runs games. It puts each channel's events in order, commits what
// package game makes of them, watches deadlines and empties the outbox. It knows
// neither Discord's types nor any wording: a [Courier] does the talking.
//
// Three rules hold throughout. A change is saved before it is shown. An event that
// comes twice has its effect once. Time that the host was away is charged to nobody.
package host

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"pawnpost/bot/internal/clock"
	"pawnpost/bot/internal/library"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Options are what a host needs. All are required, unless noted.
type Options struct {
	Store   storage.Store
	Courier Courier
	Clock   clock.Clock
	Log     *slog.Logger
	Library *library.Library
	Engine  Engine
	// Turns, if nil, are the host's own.
	Turns *Turns
	// Share is the shard's servers. Elsewhere is told when a notice is committed for a
	// server outside it, and must not block.
	Share     storage.Share
	Elsewhere func(ids.Guild)
}

// Host runs the games of one shard.
type Host struct {
	store   storage.Store
	courier Courier
	clock   clock.Clock
	log     *slog.Logger
	library *library.Library
	engine  Engine
	turns   *Turns

	share     storage.Share
	elsewhere func(ids.Guild)

	crew     *crew
	lanes    lanes
	presence presence
	backlogs backlogs
	sweeper  sweeper
	outbox   outbox
	throttle throttle
	meter    meter
	thinking thinking
	privacy  privacy
	// pointed holds the members whose DM has had a pointer lately.
	pointed sync.Map
	// contended is held by a transaction that has lost to others before.
	contended sync.Mutex
}

// Request is one thing that a member did.
type Request struct {
	Guild   ids.Guild
	Channel ids.Channel
	Member  ids.Member
	Event   ids.Event
}

// The refusals that the host adds to those of a game.
const (
	ErrNoGame            game.Refusal = "no such game"
	ErrNoGameWaiting     game.Refusal = "no game waits for this member"
	ErrStale             game.Refusal = "the game has moved on"
	ErrUnseen            game.Refusal = "written before the position could be seen"
	ErrUnsaved           game.Refusal = "the store could not save the change"
	ErrUnsure            game.Refusal = "the store cannot tell whether it saved the change"
	ErrMissed            game.Refusal = "written outside the game's channel while the host was away"
	ErrCatchingUp        game.Refusal = "the channel's backlog could not be read yet"
	ErrTooManyChallenges game.Refusal = "too many open challenges"
	ErrRematchAsked      game.Refusal = "a rematch has been offered already"
	ErrHomeWorks         game.Refusal = "the game's home works"
)

// Start returns a host that does nothing on its own until it is Connected. If ctx ends,
// it abandons all work at once, as a host that has lost its shard must.
func Start(ctx context.Context, o Options) (*Host, error) {
	shards, err := o.Store.Shards(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the shard's record: %w", err)
	}
	h := &Host{store: o.Store, courier: o.Courier, clock: o.Clock, log: o.Log, library: o.Library, engine: o.Engine}
	h.share, h.elsewhere = storage.Share{ID: o.Share.ID, Count: max(o.Share.Count, 1)}, o.Elsewhere
	h.turns = cmp.Or(o.Turns, NewTurns(o.Engine))
	h.crew = newCrew(ctx, o.Clock, o.Log)
	h.presence.load(recordFor(h.share, shards))
	h.presence.steady = clock.IsSteady(o.Clock)
	h.presence.pulse = h.crew.routine(h.pulse)
	h.sweeper.routine = h.crew.routine(h.sweep)
	h.privacy.roll.routine = h.crew.routine(h.callRoll)
	h.outbox.slots = make(chan struct{}, maxDeliveries)
	if h.presence.steady {
		h.watchForFreezes()
	}
	return h, nil
}

// Stop finishes the work in hand, for as long as ctx allows, and then abandons the
// rest to the next start. No event may be handed in after it is called.
func (h *Host) Stop(ctx context.Context) {
	h.crew.stopTimers()
	h.presence.leave(h.clock.Now())
	if h.crew.idle(ctx) == nil && h.crew.ctx.Err() == nil {
		h.pulse(ctx)
	}
	h.crew.dismiss()
}

// Idle returns once no work is running or queued. Work that waits for the clock
// does not count.
func (h *Host) Idle(ctx context.Context) error { return h.crew.idle(ctx) }

// Go runs a job that needs no ordering, such as answering a member.
func (h *Host) Go(job func(context.Context)) { h.crew.run(job) }

// Persist runs a job in the background, and again after a pause for as long as it fails.
func (h *Host) Persist(what string, job func(context.Context) error) { h.persist(what, job, 0) }

func (h *Host) persist(what string, job func(context.Context) error, failures int) {
	h.crew.run(func(ctx context.Context) {
		if err := job(ctx); err != nil && ctx.Err() == nil {
			h.log.Warn("cannot "+what+" yet", "error", err)
			h.crew.after(backoff(failures+1), func() { h.persist(what, job, failures+1) })
		}
	})
}

// Now returns the present, with the outages that a server's clocks skip.
func (h *Host) Now(guild ids.Guild) game.Now { return h.nowAt(guild, h.clock.Now()) }

// When returns the time of a request, as a game sees it.
func (h *Host) When(r Request) game.Now { return h.nowAt(r.Guild, r.Event.Time()) }

func (h *Host) nowAt(guild ids.Guild, at time.Time) game.Now {
	handled := h.clock.Now()
	return game.Now{At: at, Handled: handled, Outages: h.presence.outages(guild, handled)}
}

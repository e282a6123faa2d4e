package host

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"pawnpost/bot/internal/clock"
)

// crew owns every goroutine and timer of a host, so that it can tell when all work
// is done and leave none behind.
type crew struct {
	ctx    context.Context
	cancel context.CancelFunc
	clock  clock.Clock
	log    *slog.Logger

	mu      sync.Mutex
	running int
	// quiet is closed while nothing is running.
	quiet      chan struct{}
	timersOver bool
}

func newCrew(ctx context.Context, clock clock.Clock, log *slog.Logger) *crew {
	c := &crew{clock: clock, log: log, quiet: make(chan struct{})}
	c.ctx, c.cancel = context.WithCancel(ctx)
	close(c.quiet)
	return c
}

// run starts a job, unless the crew has been dismissed.
func (c *crew) run(job func(context.Context)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return
	}
	if c.running++; c.running == 1 {
		c.quiet = make(chan struct{})
	}
	go func() {
		defer c.finish()
		c.guard(job)
	}()
}

func (c *crew) finish() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running--; c.running == 0 {
		close(c.quiet)
	}
}

// guard runs a job in place, and keeps a panic in it from harming anything else.
func (c *crew) guard(job func(context.Context)) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a job panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	job(c.ctx)
}

// after calls f, which must not block, once d has passed.
func (c *crew) after(d time.Duration, f func()) (stop func()) {
	return c.clock.AfterFunc(d, func() {
		c.mu.Lock()
		over := c.timersOver
		c.mu.Unlock()
		if !over {
			f()
		}
	})
}

func (c *crew) stopTimers() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.timersOver = true
}

func (c *crew) idle(ctx context.Context) error {
	c.mu.Lock()
	quiet := c.quiet
	c.mu.Unlock()
	select {
	case <-quiet:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// dismiss cancels all jobs and waits for them.
func (c *crew) dismiss() {
	c.cancel()
	_ = c.idle(context.Background())
}

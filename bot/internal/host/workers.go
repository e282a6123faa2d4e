package host

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"pawnpost/bot/internal/clock"
)

// workers own every goroutine and timer of a host, so that they can tell when all work
// is done and leave none behind.
type workers struct {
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

func newWorkers(ctx context.Context, clock clock.Clock, log *slog.Logger) *workers {
	w := &workers{clock: clock, log: log, quiet: make(chan struct{})}
	w.ctx, w.cancel = context.WithCancel(ctx)
	close(w.quiet)
	return w
}

// run starts a job, unless the workers have been dismissed.
func (w *workers) run(job func(context.Context)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ctx.Err() != nil {
		return
	}
	if w.running++; w.running == 1 {
		w.quiet = make(chan struct{})
	}
	go func() {
		defer w.finish()
		w.guard(job)
	}()
}

func (w *workers) finish() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running--; w.running == 0 {
		close(w.quiet)
	}
}

// guard runs a job in place, and keeps a panic in it from harming anything else.
func (w *workers) guard(job func(context.Context)) {
	defer func() {
		if cause := recover(); cause != nil {
			w.log.Error("a job panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	job(w.ctx)
}

// after calls f, which must not block, once d has passed.
func (w *workers) after(d time.Duration, f func()) (stop func()) {
	return w.clock.AfterFunc(d, func() {
		w.mu.Lock()
		over := w.timersOver
		w.mu.Unlock()
		if !over {
			f()
		}
	})
}

func (w *workers) stopTimers() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timersOver = true
}

func (w *workers) idle(ctx context.Context) error {
	w.mu.Lock()
	quiet := w.quiet
	w.mu.Unlock()
	select {
	case <-quiet:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// dismiss cancels all jobs and waits for them.
func (w *workers) dismiss() {
	w.cancel()
	_ = w.idle(context.Background())
}

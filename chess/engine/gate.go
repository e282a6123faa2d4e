package engine

import (
	"context"
	"slices"
	"sync"
	"time"
)

// gate admits so many holders at a time. Urgent ones go first, and otherwise the earliest.
type gate struct {
	mu      sync.Mutex
	free    int
	waiting []*waiter
}

type waiter struct {
	urgent   bool
	admitted chan struct{}
}

// enter waits for a place, which the caller must leave unless there is an error.
func (g *gate) enter(ctx context.Context, urgent bool) (waited time.Duration, err error) {
	w := &waiter{urgent, make(chan struct{})}
	g.mu.Lock()
	g.waiting = append(g.waiting, w)
	g.admit()
	queued, since := slices.Contains(g.waiting, w), time.Now()
	g.mu.Unlock()
	if !queued {
		return 0, nil
	}
	select {
	case <-w.admitted:
		return time.Since(since), nil
	case <-ctx.Done():
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.Index(g.waiting, w); i >= 0 {
		g.waiting = slices.Delete(g.waiting, i, i+1)
	} else { // It was admitted as it gave up.
		g.free++
		g.admit()
	}
	return 0, ctx.Err()
}

func (g *gate) leave() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.free++
	g.admit()
}

func (g *gate) admit() {
	for ; g.free > 0 && len(g.waiting) > 0; g.free-- {
		next := max(slices.IndexFunc(g.waiting, func(w *waiter) bool { return w.urgent }), 0)
		close(g.waiting[next].admitted)
		g.waiting = slices.Delete(g.waiting, next, next+1)
	}
}

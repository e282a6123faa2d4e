package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

const failuresBeforeRest = 3

// program is a UCI process from the moment it is asked for. It starts in the background,
// so that a slow start outlives the request that could not wait for it.
type program struct {
	// started is closed once uci and err are set.
	started chan struct{}
	uci     *UCI
	err     error
	cancel  context.CancelFunc
	// expiry runs while the program is spare.
	expiry *time.Timer
	// gone is set once the program is removed, and closed when its process has ended.
	gone chan struct{}
}

func (p *program) stop() {
	p.cancel()
	if <-p.started; p.err == nil {
		_ = p.uci.Close()
	}
}

// programs are the processes of a Pool. A new one starts only when none is spare or
// quitting, so they never outnumber the searches that may run at once.
type programs struct {
	path       string
	options    UCIOptions
	idle, rest time.Duration

	mu sync.Mutex
	// spare is a stack, so that in quiet times all but one process expire.
	all, spare []*program
	name       string
	failures   int
	restUntil  time.Time
	closed     bool
}

func newPrograms(opts PoolOptions) *programs {
	opts.UCI.LowPriority = true
	return &programs{path: opts.Path, options: opts.UCI, idle: cmp.Or(opts.Idle, defaultIdle), rest: cmp.Or(opts.Rest, defaultRest)}
}

// take returns a program to hand back with keep, discard, succeeded or failed. It returns
// nil if there is no UCI engine to try.
func (ps *programs) take() *program {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.path == "" || ps.closed || time.Now().Before(ps.restUntil) {
		return nil
	}
	if last := len(ps.spare) - 1; last >= 0 {
		p := ps.spare[last]
		ps.spare = slices.Delete(ps.spare, last, last+1)
		p.expiry.Stop()
		return p
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &program{started: make(chan struct{}), cancel: cancel}
	ps.all = append(ps.all, p)
	awaitQuitters := ps.quitting()
	go func() {
		defer close(p.started)
		awaitQuitters()
		if p.err = ctx.Err(); p.err != nil {
			return
		}
		if p.uci, p.err = StartUCI(ctx, ps.path, ps.options); p.err == nil {
			p.uci.pooled = true
		}
	}()
	return p
}

// quitting needs the lock. It returns a wait, which must not have it, for the programs
// removed so far.
func (ps *programs) quitting() (await func()) {
	removed := slices.DeleteFunc(slices.Clone(ps.all), func(p *program) bool { return p.gone == nil })
	return func() {
		for _, p := range removed {
			<-p.gone
		}
	}
}

func (ps *programs) keep(p *program) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.closed {
		return
	}
	ps.spare = append(ps.spare, p)
	p.expiry = time.AfterFunc(ps.idle, func() {
		ps.mu.Lock()
		defer ps.mu.Unlock()
		if slices.Contains(ps.spare, p) {
			ps.remove(p)
		}
	})
}

func (ps *programs) discard(p *program) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.remove(p)
}

func (ps *programs) succeeded(p *program) {
	ps.mu.Lock()
	ps.name, ps.failures = p.uci.Name(), 0
	ps.mu.Unlock()
	ps.keep(p)
}

func (ps *programs) failed(p *program) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.remove(p)
	ps.name = ""
	if ps.failures++; ps.failures >= failuresBeforeRest {
		ps.restUntil = time.Now().Add(ps.rest)
	}
}

// remove needs the lock. The process ends in the background, so that no answer waits for it.
func (ps *programs) remove(p *program) {
	if p.gone != nil {
		return
	}
	if p.expiry != nil {
		p.expiry.Stop()
	}
	same := func(other *program) bool { return other == p }
	p.gone, ps.spare = make(chan struct{}), slices.DeleteFunc(ps.spare, same)
	go func() {
		defer close(p.gone)
		p.stop()
		ps.mu.Lock()
		defer ps.mu.Unlock()
		ps.all = slices.DeleteFunc(ps.all, same)
	}()
}

func (ps *programs) currentName() string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.name
}

func (ps *programs) close() {
	ps.mu.Lock()
	ps.closed = true
	for _, p := range ps.all {
		ps.remove(p)
	}
	awaitQuitters := ps.quitting()
	ps.mu.Unlock()
	awaitQuitters()
}

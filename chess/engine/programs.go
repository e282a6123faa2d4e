package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"pawnpost/chess"
)

const failuresBeforeRest = 3

// source is an engine's file, and what is known of it. All but its path needs the lock of its programs.
type source struct {
	path      string
	name      string
	failures  int
	restUntil time.Time
	// variants is nil until it has started once.
	variants map[chess.Variant]string
}

// lacks reports whether the engine has shown that it does not know a variant that is not orthodox.
func (s *source) lacks(v chess.Variant) bool {
	return !v.IsOrthodox() && s.variants != nil && s.variants[v] == ""
}

// program is a UCI process from the moment it is asked for. It starts in the background,
// so that a slow start outlives the request that could not wait for it.
type program struct {
	source *source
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

// programs are the processes of a Pool. A new one starts only when none of its engine is spare and none is
// quitting, if need be in place of the other engine's, so they never outnumber the searches that may run at once.
type programs struct {
	main, forVariants source
	most              int
	options           UCIOptions
	idle, rest        time.Duration

	mu sync.Mutex
	// spare is a stack, so that in quiet times all but one process expire.
	all, spare []*program
	closed     bool
}

func newPrograms(opts PoolOptions, most int) *programs {
	opts.UCI.LowPriority = true
	return &programs{
		main: source{path: opts.Path}, forVariants: source{path: opts.VariantPath}, most: most,
		options: opts.UCI, idle: cmp.Or(opts.Idle, defaultIdle), rest: cmp.Or(opts.Rest, defaultRest),
	}
}

// sourcesFor returns the engines to try for a variant, in order.
func (ps *programs) sourcesFor(v chess.Variant) []*source {
	if v.IsOrthodox() {
		return []*source{&ps.main}
	}
	return []*source{&ps.forVariants, &ps.main}
}

// take returns a program to hand back with keep, discard, succeeded or failed. It returns
// nil if the engine is not worth trying.
func (ps *programs) take(from *source, v chess.Variant) *program {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if from.path == "" || ps.closed || time.Now().Before(from.restUntil) || from.lacks(v) {
		return nil
	}
	for i, p := range slices.Backward(ps.spare) {
		if p.source == from {
			ps.spare = slices.Delete(ps.spare, i, i+1)
			p.expiry.Stop()
			return p
		}
	}
	staying := slices.DeleteFunc(slices.Clone(ps.all), func(p *program) bool { return p.gone != nil })
	if len(staying) >= ps.most && len(ps.spare) > 0 {
		ps.remove(ps.spare[0])
	}
	ctx, cancel := context.WithCancel(context.Background())
	p := &program{source: from, started: make(chan struct{}), cancel: cancel}
	ps.all = append(ps.all, p)
	awaitQuitters := ps.quitting()
	go func() {
		defer close(p.started)
		awaitQuitters()
		if p.err = ctx.Err(); p.err != nil {
			return
		}
		if p.uci, p.err = StartUCI(ctx, from.path, ps.options); p.err == nil {
			p.uci.pooled = true
			ps.mu.Lock()
			defer ps.mu.Unlock()
			from.variants = p.uci.variants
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
	p.source.name, p.source.failures = p.uci.Name(), 0
	ps.mu.Unlock()
	ps.keep(p)
}

func (ps *programs) failed(p *program) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.remove(p)
	p.source.name = ""
	if p.source.failures++; p.source.failures >= failuresBeforeRest {
		p.source.restUntil = time.Now().Add(ps.rest)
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
	return ps.main.name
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

package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"pawnpost/chess"
)

const (
	minWorkers   = 2
	defaultQueue = 16
	defaultIdle  = 2 * time.Minute
	defaultRest  = time.Minute

	// A UCI engine may overrun a time limit by half, held to this range.
	minOverrun = 100 * time.Millisecond
	maxOverrun = 500 * time.Millisecond
)

// ErrBusy means that the queue of background jobs is full.
var ErrBusy = errors.New("too many jobs are waiting for the engine")

var errOverran = errors.New("the engine overran its time limit")

// PoolOptions set up a Pool. The zero value gives one that uses only [BuiltIn].
type PoolOptions struct {
	// Path is a UCI engine. See [Find].
	Path string
	// VariantPath is a UCI engine for the variants that are not orthodox. See [FindForVariants]. One that it
	// does not list goes to the engine at Path if that lists it, and else to BuiltIn.
	VariantPath string
	// UCI sets up each process. LowPriority is always on.
	UCI UCIOptions
	// Workers bounds both searches and processes. The default and the least is 2, so that
	// one can be kept from background jobs.
	Workers int
	// Queue is how many background jobs may wait. The default is 16.
	Queue int
	// Idle is how long an unused process lives. The default is 2 minutes.
	Idle time.Duration
	// Rest is how long the UCI engine is left alone after failing three times in a row.
	// The default is a minute.
	Rest time.Duration
	// OnFault, if set, is told of each failure of the UCI engine, on the searching goroutine.
	OnFault func(error)
}

// Pool is an Engine that answers whatever its UCI engine does. It starts processes on
// demand, stops idle ones and replaces failed ones. [BuiltIn] answers any request that the
// UCI engine fails or cannot take, so an answer always has a scored line.
type Pool struct {
	programs *programs
	workers  int
	onFault  func(error)
	closed   context.Context
	close    context.CancelFunc
	searches gate
	jobs     gate
	// tickets holds one for each background job, running or waiting.
	tickets chan struct{}
}

// NewPool returns a pool, without starting any process yet.
func NewPool(opts PoolOptions) *Pool {
	workers := max(opts.Workers, minWorkers)
	p := &Pool{
		programs: newPrograms(opts, workers), workers: workers, onFault: opts.OnFault,
		searches: gate{free: workers}, jobs: gate{free: workers - 1},
		tickets: make(chan struct{}, workers-1+cmp.Or(max(opts.Queue, 0), defaultQueue)),
	}
	p.closed, p.close = context.WithCancel(context.Background())
	return p
}

// Name returns the UCI engine's name while it is known to work, and otherwise BuiltIn's.
// To show who gave an answer, use [Analysis.Engine].
func (p *Pool) Name() string { return cmp.Or(p.programs.currentName(), BuiltIn{}.Name()) }

// Plays reports whether the pool answers in a variant, as it does in all that BuiltIn knows.
func (p *Pool) Plays(v chess.Variant) bool { return BuiltIn{}.Plays(v) }

// Workers returns how many searches can run at once.
func (p *Pool) Workers() int { return p.workers }

// Close ends all searches with ErrStopped, and waits until every process is gone.
func (p *Pool) Close() error {
	p.close()
	p.programs.close()
	return nil
}

// Search answers for live play, ahead of all background jobs. A time limit counts the wait
// for a worker too. If the UCI engine hangs, the answer takes the limit, up to half a
// second more, and a quarter of the limit again.
func (p *Pool) Search(ctx context.Context, request Request) (Analysis, error) {
	return p.search(ctx, request, true)
}

// Background waits for its turn and then runs a long job, such as a review. It returns
// ErrBusy at once if the queue is full. Jobs never hold every worker, and each of their
// searches gives way to live play. The job's Engine is valid until the job returns.
func (p *Pool) Background(ctx context.Context, job func(Engine) error) error {
	select {
	case p.tickets <- struct{}{}:
		defer func() { <-p.tickets }()
	default:
		return ErrBusy
	}
	return p.within(ctx, &p.jobs, false, func(context.Context, time.Duration) error {
		return job(&jobEngine{pool: p, turn: gate{free: 1}})
	})
}

// within does work inside a gate, under a context that also ends when the pool closes.
func (p *Pool) within(ctx context.Context, g *gate, urgent bool, work func(ctx context.Context, waited time.Duration) error) error {
	if p.closed.Err() != nil {
		return ErrStopped
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(p.closed, cancel)()
	waited, err := g.enter(ctx, urgent)
	if err == nil {
		defer g.leave()
		err = work(ctx, waited)
	}
	if err != nil && p.closed.Err() != nil {
		return ErrStopped
	}
	return err
}

func (p *Pool) search(ctx context.Context, request Request, live bool) (analysis Analysis, err error) {
	if err := cmp.Or(ctx.Err(), request.Validate()); err != nil {
		return Analysis{}, err
	}
	asked := time.Now()
	err = p.within(ctx, &p.searches, live, func(ctx context.Context, waited time.Duration) (err error) {
		defer func() { analysis.Waited = waited }()
		if !live {
			asked = time.Now()
		}
		if request.Flaws == (Flaws{}) {
			if analysis = p.askPrograms(ctx, request, asked); len(analysis.Lines) > 0 {
				return nil
			}
		}
		if err := p.closed.Err(); err != nil { // ctx may not have ended yet.
			return err
		}
		analysis, err = BuiltIn{}.Search(ctx, request.lessTimeSince(asked))
		return err
	})
	return analysis, err
}

// askPrograms returns the answer of the first UCI engine that takes the request, or the zero Analysis.
func (p *Pool) askPrograms(ctx context.Context, request Request, asked time.Time) Analysis {
	variant := request.Line.Position().Variant()
	for _, from := range p.programs.sourcesFor(variant) {
		if program := p.programs.take(from, variant); program != nil {
			if analysis, refused := p.ask(ctx, program, request, asked); !refused {
				return analysis
			}
		}
	}
	return Analysis{}
}

// ask hands a program back once it has answered, refused or failed.
func (p *Pool) ask(ctx context.Context, program *program, request Request, asked time.Time) (analysis Analysis, refused bool) {
	bounded := ctx
	if limit := request.Limits.Time; limit > 0 {
		var cancel context.CancelFunc
		overrun := min(max(limit/2, minOverrun), maxOverrun)
		bounded, cancel = context.WithTimeoutCause(ctx, request.lessTimeSince(asked).Limits.Time+overrun, errOverran)
		defer cancel()
	}
	select {
	case <-program.started:
	case <-bounded.Done():
		p.programs.keep(program) // It may be ready for the next request.
		return Analysis{}, false
	}
	err := program.err
	if err == nil {
		analysis, err = program.uci.Search(bounded, request.lessTimeSince(asked))
	}
	switch {
	case err == nil:
		p.programs.succeeded(program)
	case program.err == nil && !errors.Is(err, ErrStopped): // It refused, and runs on.
		p.programs.keep(program)
		refused = errors.Is(err, ErrNoVariant)
	case ctx.Err() != nil || p.closed.Err() != nil:
		p.programs.discard(program)
	default:
		p.programs.failed(program)
		if p.onFault != nil {
			p.onFault(cmp.Or(context.Cause(bounded), err))
		}
	}
	return analysis, refused
}

// lessTimeSince takes the time gone by off the limit, but leaves a quarter of it.
func (r Request) lessTimeSince(asked time.Time) Request {
	if r.Limits.Time > 0 {
		r.Limits.Time = max(r.Limits.Time-time.Since(asked), r.Limits.Time/4, 1)
	}
	return r
}

// jobEngine is a background job's way into the pool. Its searches take turns.
type jobEngine struct {
	pool *Pool
	turn gate
}

func (j *jobEngine) Name() string { return j.pool.Name() }

func (j *jobEngine) Close() error { return nil }

func (j *jobEngine) Search(ctx context.Context, request Request) (Analysis, error) {
	if _, err := j.turn.enter(ctx, false); err != nil {
		return Analysis{}, err
	}
	defer j.turn.leave()
	return j.pool.search(ctx, request, false)
}

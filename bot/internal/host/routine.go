package host

import (
	"context"
	"sync"
	"time"
)

// routine is a job that runs when prompted, never twice at once. Prompts during a
// run make one more run.
type routine struct {
	workers *workers
	job     func(context.Context)

	mu             sync.Mutex
	running, again bool
	alarm          time.Time
	stopAlarm      func()
}

func (w *workers) routine(job func(context.Context)) *routine { return &routine{workers: w, job: job} }

func (r *routine) prompt() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.again = r.running; r.running {
		return
	}
	r.running = true
	r.workers.run(func(context.Context) {
		for r.workers.guard(r.job); r.repeats(); {
			r.workers.guard(r.job)
		}
	})
}

func (r *routine) repeats() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running, r.again = r.again, false
	return r.running
}

// promptBy makes sure of a prompt at or before an instant. Only the earliest alarm
// is kept, so the job has to ask for its next run each time.
func (r *routine) promptBy(at time.Time) {
	wait := at.Sub(r.workers.clock.Now())
	if wait <= 0 {
		r.prompt()
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopAlarm != nil {
		if !at.Before(r.alarm) {
			return
		}
		r.stopAlarm()
	}
	r.alarm = at
	r.stopAlarm = r.workers.after(wait, func() {
		r.mu.Lock()
		if r.alarm.Equal(at) {
			r.stopAlarm = nil
		}
		r.mu.Unlock()
		r.prompt()
	})
}

// backoff returns the pause after so many failures in a row: a second at first,
// doubling up to a minute.
func backoff(failures int) time.Duration {
	return min(time.Second<<min(max(failures-1, 0), 6), time.Minute)
}

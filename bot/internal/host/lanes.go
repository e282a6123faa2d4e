package host

import (
	"context"
	"sync"
	"time"

	"pawnpost/storage/ids"
)

// maxLane bounds the jobs that wait for one channel.
const maxLane = 256

// lanes holds a queue for each channel that has work. A game has a thread to
// itself, so its events run in order and games run side by side.
type lanes struct {
	mu     sync.Mutex
	queues map[ids.Channel][]laneJob
}

type laneJob struct {
	queued time.Time
	run    func(context.Context)
}

// Submit runs a job after those already submitted for the channel. It never blocks,
// and reports false if too many are waiting.
func (h *Host) Submit(channel ids.Channel, job func(context.Context)) bool {
	l := &h.lanes
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := l.queues[channel]
	if len(queue) >= maxLane {
		return false
	}
	l.queues[channel] = append(queue, laneJob{h.clock.Now(), job})
	if len(queue) == 0 {
		h.workers.run(func(context.Context) {
			for next := job; next != nil; next = l.advance(channel) {
				h.workers.guard(next)
			}
		})
	}
	return true
}

// advance removes a channel's finished job and returns its next, if any.
func (l *lanes) advance(channel ids.Channel) func(context.Context) {
	l.mu.Lock()
	defer l.mu.Unlock()
	queue := l.queues[channel][1:]
	if len(queue) == 0 {
		delete(l.queues, channel)
		return nil
	}
	l.queues[channel] = queue
	return queue[0].run
}

// doneUntil returns a time before which every submitted job has finished.
func (l *lanes) doneUntil(now time.Time) time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, queue := range l.queues {
		now = earlier(now, queue[0].queued)
	}
	return now
}

// earlier returns the earlier of two times, where zero means never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxDeliveries bounds the notices being drawn and sent at once.
const maxDeliveries = 256

// outbox has a worker for each stored queue that holds notices.
type outbox struct {
	host  *Host
	slots chan struct{}

	mu      sync.Mutex
	workers map[storage.Queue]*queueWorker
	// boards holds the boards that are being posted.
	boards map[game.ID]*boardInFlight
}

type queueWorker struct {
	queue    storage.Queue
	again    bool
	failures int
	// stopRest is set while the worker backs off, and cancels its timer.
	stopRest func()
	// sent remembers a delivery that could not be recorded, so that it is not repeated.
	sent   storage.NoticeID
	sentAs ids.Message
	// latestAnswers has each member's latest message whose answer was queued. latestOther is
	// above all of those that another kind of notice has followed.
	latestAnswers map[ids.Member]ids.Event
	latestOther   ids.Event
	// waiting counts, by kind, the notices that it was told of and has not begun. begun is the last that it has.
	waiting map[game.NoticeKind]int
	begun   storage.NoticeID
}

// resume picks up the notices that an earlier run left.
func (o *outbox) resume(ctx context.Context) error {
	queues, err := o.host.store.Queues(ctx, o.host.share)
	for _, queue := range queues {
		o.deliverSoon(queue)
	}
	return err
}

// deliverSoon sets a queue's worker going, and tells it of any notices that were just added.
func (o *outbox) deliverSoon(queue storage.Queue, added ...storage.Notice) {
	o.mu.Lock()
	defer o.mu.Unlock()
	worker := o.workers[queue]
	if worker != nil {
		worker.again = true
		o.wake(worker)
	} else {
		worker = &queueWorker{queue: queue, waiting: map[game.NoticeKind]int{}}
		o.workers[queue] = worker
		o.work(worker)
	}
	for _, n := range added {
		worker.noteLatest(n)
	}
}

// work delivers a queue's notices in order. After a failure it backs off, and the
// queue's later notices wait with it.
func (o *outbox) work(w *queueWorker) {
	o.host.workers.run(func(ctx context.Context) {
		for {
			o.begin(w)
			empty, err := o.deliverNext(ctx, w)
			crowded, isCrowded := errors.AsType[*Crowded](err)
			switch {
			case ctx.Err() != nil:
				return
			case isCrowded:
				if o.rest(w, crowded.For, true) {
					return
				}
			case err != nil:
				w.failures++
				o.host.log.Warn("cannot deliver a notice yet", "queue", w.queue, "failures", w.failures, "error", err)
				o.rest(w, backoff(w.failures), false)
				return
			case empty && o.retire(w):
				return
			}
			w.failures = 0
		}
	})
}

// rest reports whether the worker has stopped for now. An alert one does not, if a notice
// was added during its last attempt.
func (o *outbox) rest(w *queueWorker, length time.Duration, alert bool) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if alert && w.again {
		return false
	}
	w.stopRest = o.host.workers.after(length, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		o.wake(w)
	})
	return true
}

// wake ends a worker's rest, so that a new board does not wait out an old failure. The
// caller holds the outbox's lock.
func (o *outbox) wake(w *queueWorker) {
	if w.stopRest != nil {
		w.stopRest()
		w.stopRest = nil
		o.work(w)
	}
}

func (o *outbox) deliverNext(ctx context.Context, w *queueWorker) (empty bool, err error) {
	n, err := o.host.store.NextNotice(ctx, o.host.share, w.queue)
	if err != nil {
		if empty = errors.Is(err, storage.ErrNotFound); empty {
			err = nil
		}
		return empty, err
	}
	select {
	case o.slots <- struct{}{}:
		defer func() { <-o.slots }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	delivery, survived := o.deliveryOf(w, n), false
	o.host.workers.guard(func(ctx context.Context) {
		err = delivery.deliver(ctx)
		survived = true
	})
	if !survived {
		// It would panic again, and block its queue for good.
		err = delivery.Drop(ctx)
	}
	return false, err
}

// deliveryOf begins an attempt at a notice, which stops waiting at the first.
func (o *outbox) deliveryOf(w *queueWorker, n storage.Notice) Delivery {
	o.mu.Lock()
	defer o.mu.Unlock()
	if n.ID != w.begun {
		w.begun, w.waiting[n.Kind] = n.ID, max(w.waiting[n.Kind]-1, 0)
	}
	return Delivery{Notice: n, host: o.host, worker: w}
}

func (o *outbox) begin(w *queueWorker) {
	o.mu.Lock()
	defer o.mu.Unlock()
	w.again = false
}

// retire ends a worker, unless a notice was added since it last looked.
func (o *outbox) retire(w *queueWorker) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !w.again {
		delete(o.workers, w.queue)
	}
	return !w.again
}

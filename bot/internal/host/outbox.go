package host

import (
	"context"
	"errors"
	"sync"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxDeliveries bounds the notices being drawn and sent at once.
const maxDeliveries = 256

// outbox has a worker for each stored queue that holds notices.
type outbox struct {
	slots chan struct{}

	mu      sync.Mutex
	workers map[storage.Queue]*queueWorker
	// boards holds, for each board being posted, a channel closed once that is recorded.
	boards map[game.ID]chan struct{}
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
}

// resumeOutbox picks up the notices that an earlier run left.
func (h *Host) resumeOutbox(ctx context.Context) error {
	queues, err := h.store.Queues(ctx, h.share)
	for _, queue := range queues {
		h.deliverSoon(queue)
	}
	return err
}

func (h *Host) deliverSoon(queue storage.Queue) {
	o := &h.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	if worker := o.workers[queue]; worker != nil {
		worker.again = true
		h.wake(worker)
		return
	}
	if o.workers == nil {
		o.workers = map[storage.Queue]*queueWorker{}
	}
	o.workers[queue] = &queueWorker{queue: queue}
	h.work(o.workers[queue])
}

// work delivers a queue's notices in order. After a failure it backs off, and the
// queue's later notices wait with it.
func (h *Host) work(w *queueWorker) {
	h.crew.run(func(ctx context.Context) {
		for {
			empty, err := h.deliverNext(ctx, w)
			switch {
			case ctx.Err() != nil:
				return
			case err != nil:
				w.failures++
				h.log.Warn("cannot deliver a notice yet", "queue", w.queue, "failures", w.failures, "error", err)
				h.rest(w)
				return
			case empty && h.outbox.retire(w):
				return
			}
			w.failures = 0
		}
	})
}

func (h *Host) rest(w *queueWorker) {
	o := &h.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	w.stopRest = h.crew.after(backoff(w.failures), func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		h.wake(w)
	})
}

// wake ends a worker's rest, so that a new board does not wait out an old failure. The
// caller holds the outbox's lock.
func (h *Host) wake(w *queueWorker) {
	if w.stopRest != nil {
		w.stopRest()
		w.stopRest = nil
		h.work(w)
	}
}

func (h *Host) deliverNext(ctx context.Context, w *queueWorker) (empty bool, err error) {
	n, err := h.store.NextNotice(ctx, h.share, w.queue)
	if err != nil {
		if empty = errors.Is(err, storage.ErrNotFound); empty {
			err = nil
		}
		return empty, err
	}
	select {
	case h.outbox.slots <- struct{}{}:
		defer func() { <-h.outbox.slots }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	survived := false
	h.crew.guard(func(ctx context.Context) {
		err = h.deliver(ctx, delivery{n, w})
		survived = true
	})
	if !survived {
		// It would panic again, and block its queue for good.
		err = h.drop(ctx, n)
	}
	return false, err
}

// retire ends a worker, unless a notice was added since it last looked.
func (o *outbox) retire(w *queueWorker) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if w.again {
		w.again = false
		return false
	}
	delete(o.workers, w.queue)
	return true
}

// posting returns a channel that is closed once the game's board in flight has been
// recorded, or nil if none is in flight.
func (o *outbox) posting(id game.ID) <-chan struct{} {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.boards[id]
}

func (o *outbox) startPosting(id game.ID) (recorded func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.boards == nil {
		o.boards = map[game.ID]chan struct{}{}
	}
	done := make(chan struct{})
	o.boards[id] = done
	return func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.boards, id)
		close(done)
	}
}

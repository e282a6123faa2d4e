package storetest

import (
	"golang.org/x/sync/errgroup"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

// handled returns those of the events that have a receipt.
func (s subject) handled(events ...ids.Event) (found []ids.Event) {
	s.Helper()
	for _, event := range events {
		if got(s.store.Handled(s.Context(), event)).must(s) {
			found = append(found, event)
		}
	}
	return found
}

func receipts(s subject) {
	change := storage.Change{Receipt: 10, Games: []storage.Game{sample.Game(1, 1, 2)}}
	s.commit(change)
	s.refuse(storage.Change{Receipt: 10}, storage.ErrRepeat)
	s.refuse(change, storage.ErrRepeat) // It is a conflict too.
	s.commit(storage.Change{Shards: []storage.Shard{{ID: 1}}})
	s.commit(storage.Change{Shards: []storage.Shard{{ID: 2}}})
	s.commit(storage.Change{Receipt: 1 << 63})
	sample.Same(s, s.handled(0, 9, 10, 11, 1<<63), []ids.Event{10, 1 << 63})

	s.commit(storage.Change{DropReceiptsBefore: 10})
	sample.Same(s, s.handled(10, 1<<63), []ids.Event{10, 1 << 63})
	s.commit(storage.Change{DropReceiptsBefore: 11})
	sample.Same(s, s.handled(10, 1<<63), []ids.Event{1 << 63})
	s.commit(storage.Change{Receipt: 10, DropReceiptsBefore: 11})
	sample.Same(s, s.handled(10), []ids.Event{10})
}

func oldReceipts(s subject) {
	const last = storage.ReceiptBatch + 2
	var writers errgroup.Group
	writers.SetLimit(500)
	for event := ids.Event(1); event <= last; event++ {
		writers.Go(func() error { return s.store.Commit(s.Context(), storage.Change{Receipt: event}) })
	}
	s.is(writers.Wait(), nil)
	s.commit(storage.Change{DropReceiptsBefore: last})
	sample.Same(s, s.handled(1, last-2, last-1, last), []ids.Event{last - 1, last})
	s.commit(storage.Change{DropReceiptsBefore: last})
	sample.Same(s, s.handled(last-1, last), []ids.Event{last})
}

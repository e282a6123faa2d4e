package bolt

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// waiting returns a store with so many games that wait for a move.
func waiting(b *testing.B, games int) *Store {
	s := mustOpen(b, newPath(b))
	for n := 1; n <= games; n += 1000 {
		change := newGames(n, 1000)
		change.Notices = nil
		is(b, s.Commit(b.Context(), change), nil)
	}
	return s
}

// medians times two jobs by turns, so that both meet the same disk and load.
func medians(b *testing.B, first, second func() error) (float64, float64) {
	var times [2][]time.Duration
	for round := 0; b.Loop(); round++ {
		for turn := range 2 {
			which, start := (round+turn)%2, time.Now()
			is(b, [...]func() error{first, second}[which](), nil)
			times[which] = append(times[which], time.Since(start))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	b.ReportMetric(0, "ns/op")
	return float64(times[0][len(times[0])/2]), float64(times[1][len(times[1])/2])
}

// movers returns two ways to save a move, with its due time, receipt and notice:
// by Commit, and by the same encoding and writes in a db.Update of their own.
// The moves are spread over all the games.
func movers(b *testing.B, s *Store, games int) (commit, plain func() error) {
	var moves atomic.Int64
	next := func() storage.Change {
		n := int(moves.Add(1)) - 1
		change := newGame(n*7919%games + 1)
		change.Receipt = ids.Event(games + n + 1)
		// Like an outbox that is being delivered, one queue keeps to a page or two.
		change.Notices[0].Queue = 1
		change.Games[0].Version = storage.Version(n/games + 1)
		change.Games[0].Due = change.Games[0].Due.Add(time.Duration(n+1) * time.Hour)
		return change
	}
	commit = func() error { return s.Commit(b.Context(), next()) }
	plain = func() error {
		p, err := prepare(next())
		if err != nil {
			return err
		}
		return s.db.Update(func(tx *bbolt.Tx) error {
			v, err := p.verify(nil, tx)
			if err != nil {
				return err
			}
			return v.apply(tx)
		})
	}
	return commit, plain
}

// diskUse is what Commit's transactions have written, and how long writing and syncing took.
type diskUse struct {
	pages   int64
	writing time.Duration
}

func meterDisk(s *Store) *diskUse {
	use := new(diskUse)
	s.update = func(work func(*bbolt.Tx) error) error {
		var done *bbolt.Tx
		err := s.db.Update(func(tx *bbolt.Tx) error {
			done = tx
			return work(tx)
		})
		stats := done.Stats()
		use.pages, use.writing = use.pages+stats.GetPageCount(), use.writing+stats.GetWriteTime()
		return err
	}
	return use
}

func BenchmarkOneWriter(b *testing.B) {
	commit, plain := movers(b, waiting(b, 10000), 10000)
	ours, theirs := medians(b, commit, plain)
	b.ReportMetric(ours/1e3, "µs/commit")
	b.ReportMetric(ours/theirs, "latency/Update")
}

func BenchmarkManyWriters(b *testing.B) {
	const writers, each = 64, 10
	crowd := func(move func() error) func() error {
		return func() error {
			var group errgroup.Group
			for range writers {
				group.Go(func() (err error) {
					for i := 0; i < each && err == nil; i++ {
						err = move()
					}
					return err
				})
			}
			return group.Wait()
		}
	}
	for _, games := range []int{1000, 10000, 100000} {
		b.Run(fmt.Sprintf("games=%d", games), func(b *testing.B) {
			s := waiting(b, games)
			commit, plain := movers(b, s, games)
			disk := meterDisk(s)
			ours, theirs := medians(b, crowd(commit), crowd(plain))
			b.ReportMetric(writers*each/ours*1e9, "commits/s")
			b.ReportMetric(theirs/ours, "throughput/Update")
			commits := float64(b.N * writers * each)
			b.ReportMetric(float64(disk.pages)/commits, "pages/commit")
			b.ReportMetric(disk.writing.Seconds()*1e6/commits, "disk-µs/commit")
		})
	}
}

func BenchmarkScale(b *testing.B) {
	small, medium, large := waiting(b, 1000), waiting(b, 10000), waiting(b, 100000)
	compare := func(name, unit string, many, few func() error) {
		b.Run(name, func(b *testing.B) {
			manyTime, fewTime := medians(b, many, few)
			b.ReportMetric(manyTime/1e3, "µs")
			b.ReportMetric(manyTime/fewTime, unit)
		})
	}
	due := func(s *Store) func() error {
		return func() error { return failure(s.Due(b.Context(), storage.Share{}, 100)) }
	}
	compare("Due", "100k/1k", due(large), due(small))

	reopen := func(s *Store) func() error {
		is(b, s.Close(), nil)
		return func() error {
			again, err := Open(s.path)
			if err != nil {
				return err
			}
			return again.Close()
		}
	}
	compare("Open", "100k/10k", reopen(large), reopen(medium))

	large = mustOpen(b, large.path)
	for n := 1; n <= 99000; n += 1000 {
		change := storage.Change{Games: newGames(n, 1000).Games}
		for i := range change.Games {
			change.Games[i].Version, change.Games[i].Due = 1, time.Time{}
		}
		is(b, large.Commit(b.Context(), change), nil)
	}
	compare("DueAfterDeletion", "100k/1k", due(large), due(small))
}

package library

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

// lichessRows streams the Lichess sample, over again under new IDs that go on in order.
func lichessRows(b *testing.B, rows int) io.Reader {
	packed, err := os.ReadFile("../../../../../../shared/data/puzzles/lichess-103k.csv.zst")
	if err != nil {
		b.Skip("the Lichess puzzles are absent")
	}
	r, w := io.Pipe()
	go func() {
		out := bufio.NewWriter(w)
		for round := 'A'; rows > 0; round++ {
			unpacker, _ := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1))
			lines := bufio.NewScanner(unpacker)
			for lines.Scan(); rows > 0 && lines.Scan(); rows-- {
				_, _ = fmt.Fprintf(out, "%c%s\n", round, lines.Bytes())
			}
			unpacker.Close()
		}
		_ = w.CloseWithError(out.Flush())
	}()
	return r
}

// peakHeap returns the most heap in use, garbage included, that it saw during work.
func peakHeap(work func()) (peak uint64) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for ticks := time.Tick(2 * time.Millisecond); ; {
		select {
		case <-done:
			return peak
		case <-ticks:
			metrics.Read(sample)
			peak = max(peak, sample[0].Value.Uint64())
		}
	}
}

// Each size is imported once. Then a member who has seen 2,000 puzzles near their rating gets more.
func BenchmarkShelf(b *testing.B) {
	for _, size := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			l, store := newLibrary(b)
			rows, err := puzzlefile.NewReader(lichessRows(b, size), puzzlefile.Options{})
			if err != nil {
				b.Fatal(err)
			}
			var report Report
			began := time.Now()
			heap := peakHeap(func() { report, err = Import(b.Context(), store, rows.Next, Options{Batch: BulkBatch}) })
			took := time.Since(began)
			if report.Imported != size || err != nil {
				b.Fatalf("got %+v and %v", report, err)
			}
			query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: 7, Member: 1}, Guild: 7, Member: 1, Least: 1425, Most: 1575}
			pick := func(b *testing.B) puzzle.ID {
				p, err := l.Pick(b.Context(), query)
				if err != nil {
					b.Fatal(err)
				}
				return p.ID
			}
			for range 2000 {
				if err := store.Commit(b.Context(), storage.Change{Attempts: []storage.Attempt{{Guild: 7, Member: 1, Puzzle: pick(b)}}}); err != nil {
					b.Fatal(err)
				}
			}
			for _, query.Theme = range []puzzle.Theme{"", "fork", "morphysMate"} {
				b.Run("theme="+string(query.Theme), func(b *testing.B) {
					for b.Loop() {
						pick(b)
					}
					b.ReportMetric(float64(heap)/1e6, "import-heap-MB")
					b.ReportMetric(took.Seconds(), "import-s")
				})
			}
		})
	}
}

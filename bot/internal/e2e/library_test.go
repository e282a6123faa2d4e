package e2e

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strconv"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

var librarySizes = []int{100_000, 1_000_000}

// lichessRows streams the Lichess sample, over again under new IDs that go on in order.
func lichessRows(b *testing.B, rows int) io.Reader {
	packed, err := os.ReadFile("../../../../shared/data/puzzles/lichess-103k.csv.zst")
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

// bytesIn adds up the files in a folder and below it.
func (c *club) bytesIn(folder string) (total int64) {
	c.check(filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			total += info.Size()
		}
		return err
	}))
	return total
}

// BenchmarkLibraryPick imports each size once. Then a member who has seen 2,000 puzzles near their rating gets more.
func BenchmarkLibraryPick(b *testing.B) {
	for _, size := range librarySizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			c := &club{t: b, dir: b.TempDir()}
			store, storeErr := bolt.Open(filepath.Join(c.dir, "pawnpost.db"))
			files, filesErr := bolt.OpenLibrary(filepath.Join(c.dir, "pawnpost.db"))
			rows, err := puzzlefile.NewReader(lichessRows(b, size), puzzlefile.Options{})
			c.check(errors.Join(storeErr, filesErr, err))
			defer store.Close()
			var report library.Report
			runtime.GC()
			heap := peakHeap(func() {
				report, err = library.Import(b.Context(), files, rows.Next, library.Options{Batch: storage.LibraryPackSize})
			})
			if c.check(errors.Join(err, files.Close())); report.Imported != size {
				b.Fatalf("got %+v", report)
			}
			onDisk := c.bytesIn(c.dir)
			l := library.Library{Store: store, Starter: func() ([]puzzle.Puzzle, error) { return nil, nil }, Lot: rand.New(rand.NewPCG(1, 1)).IntN}
			query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: 7, Member: 1}, Guild: 7, Member: 1, Least: 1425, Most: 1575}
			pick := func() puzzle.ID {
				p, err := l.Pick(b.Context(), query)
				c.check(err)
				return p.ID
			}
			for range 2000 {
				c.check(store.Commit(b.Context(), storage.Change{Attempts: []storage.Attempt{{Guild: 7, Member: 1, Puzzle: pick()}}}))
			}
			for _, query.Theme = range []puzzle.Theme{"", "fork", "morphysMate"} {
				b.Run("theme="+string(query.Theme), func(b *testing.B) {
					for b.Loop() {
						pick()
					}
					b.ReportMetric(float64(heap)/megabyte, "import-heap-MB")
					b.ReportMetric(float64(onDisk)/float64(size), "B/puzzle")
				})
			}
		})
	}
}

// lichessFile returns the path of a CSV with so many puzzles.
func lichessFile(b *testing.B, size int) string {
	c := &club{t: b}
	file, err := os.Create(filepath.Join(b.TempDir(), "puzzles.csv"))
	c.check(err)
	_, err = io.Copy(file, lichessRows(b, size))
	c.check(errors.Join(err, file.Sync(), file.Close()))
	return file.Name()
}

// BenchmarkLibraryImport lets the built binary and another take turns at importing into a new store.
func BenchmarkLibraryImport(b *testing.B) {
	if *otherBuild == "" {
		b.Skip("it needs -other-build")
	}
	for _, size := range librarySizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			file, h := lichessFile(b, size), pawnpostHall(b, 1, false)
			binaries := [...]string{h.binary, *otherBuild}
			var took [2]time.Duration
			var onDisk [2]int64
			for b.Loop() {
				for i := range binaries {
					h.binary, h.dir = binaries[i], b.TempDir()
					began := time.Now()
					h.check(h.command("puzzles", "import", file).Run())
					took[i], onDisk[i] = took[i]+time.Since(began), h.bytesIn(h.dir)
					h.check(os.RemoveAll(h.dir))
				}
			}
			b.ReportMetric(took[0].Seconds()/float64(b.N), "s")
			b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "x-as-fast")
			b.ReportMetric(float64(onDisk[0])/float64(size), "B/puzzle")
			b.ReportMetric(float64(onDisk[1])/float64(size), "other-B/puzzle")
			reportMachine(b)
		})
	}
}

// BenchmarkLibraryMoves plays 30 moves a second for as long as an import takes, and then as many without one.
func BenchmarkLibraryMoves(b *testing.B) {
	for _, size := range librarySizes {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			file, h := lichessFile(b, size), started(pawnpostHall(b, fewGames, true))
			l := load{moves: 10, players: crowd, every: time.Second / 30}
			var during, without []time.Duration
			for b.Loop() {
				withoutCollector(func() {
					importing, ended := context.WithCancelCause(h.ctx)
					go func() { ended(h.command("puzzles", "import", file).Run()) }()
					for importing.Err() == nil {
						during = append(during, h.play(l)...)
						time.Sleep(l.every)
					}
					if err := context.Cause(importing); !errors.Is(err, context.Canceled) {
						h.check(err)
					}
					for len(without) < len(during) {
						without = append(without, h.play(l)...)
						time.Sleep(l.every)
					}
				})
				h.check(os.RemoveAll(filepath.Join(h.dir, "pawnpost.db.library")))
			}
			b.ReportMetric(float64(len(during)), "moves")
			b.ReportMetric(percentile(during, 99), "p99-ms")
			b.ReportMetric(percentile(during, 99)/percentile(without, 99), "x-p99")
			reportMachine(b)
		})
	}
}

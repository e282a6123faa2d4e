package opening

import (
	"runtime"
	"testing"
)

// BenchmarkBuildIndex also reports the heap that the finished index and its book keep.
func BenchmarkBuildIndex(b *testing.B) {
	for b.Loop() {
		indexOf(readBook())
	}
	before := liveHeap()
	entries := readBook()
	kept := indexOf(entries)
	b.ReportMetric((liveHeap()-before)/1e6, "MB-kept")
	runtime.KeepAlive(kept)
	runtime.KeepAlive(entries)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

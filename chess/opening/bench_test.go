package opening

import (
	"runtime"
	"testing"
)

// BenchmarkBuildIndex also reports the heap that the finished index keeps.
func BenchmarkBuildIndex(b *testing.B) {
	for b.Loop() {
		buildIndex()
	}
	before := liveHeap()
	kept := buildIndex()
	b.ReportMetric((liveHeap()-before)/1e6, "MB-kept")
	runtime.KeepAlive(kept)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

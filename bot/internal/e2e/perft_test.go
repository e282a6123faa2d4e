package e2e

import (
	"os/exec"
	"testing"
	"time"
)

// BenchmarkPerftBesideAnotherBuild shows what a change does to the speed of standard chess. The two take turns.
func BenchmarkPerftBesideAnotherBuild(b *testing.B) {
	if *otherBuild == "" {
		b.Skip("it needs -other-build")
	}
	const kiwipete, leaves = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", "193690690\n"
	ours, err := plainBinary()
	if err != nil {
		b.Fatal(err)
	}
	var took [2]time.Duration
	for b.Loop() {
		for i, binary := range [...]string{ours, *otherBuild} {
			perft := exec.CommandContext(b.Context(), binary, "perft", "--depth", "5", "--fen", kiwipete)
			if out, err := perft.Output(); err != nil || string(out) != leaves {
				b.Fatalf("%s counts %s: %v", binary, out, err)
			}
			took[i] += perft.ProcessState.UserTime() + perft.ProcessState.SystemTime()
		}
	}
	b.ReportMetric(took[1].Seconds()/took[0].Seconds(), "x-as-fast")
}

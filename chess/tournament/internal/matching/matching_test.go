package matching

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

type worth struct {
	pairs  int
	weight int64
}

// exhaustive tries every matching of the vertices in the set.
func exhaustive(weights [][]int64, set uint, known map[uint]worth) worth {
	best, seen := known[set]
	if seen || set == 0 {
		return best
	}
	a, rest := bits.TrailingZeros(set), set&(set-1)
	best = exhaustive(weights, rest, known)
	for b, weight := range weights[a] {
		if rest>>b&1 == 0 || weight == NoEdge {
			continue
		}
		w := exhaustive(weights, rest&^(1<<b), known)
		w = worth{w.pairs + 1, w.weight + weight}
		if w.pairs > best.pairs || w.pairs == best.pairs && w.weight > best.weight {
			best = w
		}
	}
	known[set] = best
	return best
}

func randomGraph(random *rand.Rand) [][]int64 {
	weights := make([][]int64, random.IntN(15))
	density, spread := random.Float64()+0.1, []int64{1, 3, 10, 1000, 1 << 52}[random.IntN(5)]
	offset := random.Int64N(spread + 1)
	for b := range weights {
		weights[b] = make([]int64, len(weights))
		for a := range b {
			w := int64(NoEdge)
			if random.Float64() < density {
				w = random.Int64N(spread) - offset
			}
			weights[a][b], weights[b][a] = w, w
		}
	}
	return weights
}

func TestBestAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		weights := randomGraph(random)
		mates := Best(len(weights), func(a, b int) int64 { return weights[a][b] })
		var got worth
		for a, b := range mates {
			if b != Unmatched && (a == b || mates[b] != a || weights[a][b] == NoEdge) {
				t.Fatalf("%v is no matching of %v", mates, weights)
			}
			if b > a {
				got = worth{got.pairs + 1, got.weight + weights[a][b]}
			}
		}
		if want := exhaustive(weights, 1<<len(weights)-1, map[uint]worth{}); got != want {
			t.Fatalf("got %+v, want %+v for %v", got, want, weights)
		}
	}
}

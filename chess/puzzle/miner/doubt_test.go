package miner_test

import (
	"context"
	"slices"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/puzzle/miner"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/chess/typed"
)

// shallow keeps the built-in engine quick.
type shallow struct{ engine.BuiltIn }

func (s shallow) Search(ctx context.Context, r engine.Request) (engine.Analysis, error) {
	r.Limits.Nodes = 30_000
	return s.BuiltIn.Search(ctx, r)
}

func TestDoubts(t *testing.T) {
	names := map[miner.Flaw]string{miner.AlsoWorks: "also", miner.Stronger: "stronger", miner.MatesAtOnce: "mate", miner.Refutation: "refutation", miner.BetterDefence: "defence"}
	for _, test := range []struct {
		name, fen, solution string
		want                []string
	}{
		{"a sound mate", "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1", "Re8+ Rxe8 Rxe8#", nil},
		{"a sound fork", "4k3/p7/8/8/3n3P/8/8/R3K3 b - - 0 40", "Nc2+ Kd2 Nxa1", nil},
		{"a draw by stalemate", "7k/7p/7P/8/7q/pp1b4/6R1/K7 w - - 0 1", "Rg8+", nil},
		{"two mates", "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "Ra7 Kg8 Rb8#", []string{"also b1b7"}},
		{"both given", "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "Ra7 (Rb7 Kg8 Ra8#) Kg8 Rb8#", nil},
		{"a mate passed over", "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1", "h3", []string{"stronger e2e8"}},
		{"a mate in one overlooked", "6k1/R7/8/8/8/8/8/1R4K1 w - - 0 1", "Rbb7 Kh8 Rb8#", []string{"mate b1b8"}},
		{"a helpful reply", "3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Ra7 Rd7 Ra8+ Rd8 Rxd8#", []string{"refutation d8d1"}},
		{"a mate that is not forced", "8/7k/8/8/8/8/R7/1R4K1 w - - 0 1", "Ra7+ Kh8 Rb8#", []string{"defence"}},
	} {
		start, _ := chess.ParseFEN(test.fen, chess.Standard)
		c, err := puzzlefile.Compose(start, test.solution, typed.English)
		if err != nil {
			t.Fatal(test.name, err)
		}
		doubts, whole, err := miner.Doubts(t.Context(), shallow{}, c.Puzzle)
		var got []string
		for _, d := range doubts {
			if got = append(got, names[d.Flaw]); d.Flaw != miner.BetterDefence {
				got[len(got)-1] += " " + d.Move.String()
			}
		}
		if err != nil || !whole || !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, %t, %v, want %q", test.name, got, whole, err, test.want)
		}
	}
}

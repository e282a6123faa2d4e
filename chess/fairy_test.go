package chess_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
)

var fairyGames = flag.Int("fairy.games", 8, "how many random games of each variant to compare with Fairy-Stockfish")

// fairyNames are the variants that Fairy-Stockfish 11.1 knows.
var fairyNames = map[chess.Variant]string{
	chess.KingOfTheHill: "kingofthehill", chess.ThreeCheck: "3check", chess.Crazyhouse: "crazyhouse",
	chess.Antichess: "antichess", chess.Horde: "horde", chess.RacingKings: "racingkings",
}

func TestRandomGamesAgreeWithFairyStockfish(t *testing.T) {
	ask := startEngine(t, "fairy-stockfish")
	for variant, name := range fairyNames {
		ask("setoption name UCI_Variant value "+name+"\nisready", "readyok")
		positions := 0
		randomGames(variant, *fairyGames, func(line chess.Line) {
			p := line.Position()
			if p.Outcome().Over() {
				return
			}
			var theirs []string
			for _, said := range ask("position fen "+p.FEN()+"\ngo perft 1", "Nodes searched: ") {
				if move, counted := strings.CutSuffix(said, ": 1"); counted && !strings.HasPrefix(move, "Nodes") {
					theirs = append(theirs, move)
				}
			}
			if positions++; !slices.Equal(sortedUCI(p), slices.Sorted(slices.Values(theirs))) {
				t.Fatalf("%s %s: we have %v, and Fairy-Stockfish has %v", variant, p, sortedUCI(p), theirs)
			}
		})
		t.Logf("%s: %d positions", variant, positions)
	}
}

// BenchmarkPerftBesideFairyStockfish reports x-fairy, our speed over Fairy-Stockfish's, from the start of each variant and
// from positions along a random game. The two take turns, each on one thread and counting the last ply in bulk.
// Each is timed by its own count, since Fairy-Stockfish plays on after some endings.
func BenchmarkPerftBesideFairyStockfish(b *testing.B) {
	for _, variant := range chess.Variants() {
		if fairyNames[variant] == "" {
			continue
		}
		b.Run(variant.String(), func(b *testing.B) {
			ask := startEngine(b, "fairy-stockfish")
			ask("setoption name UCI_Variant value "+fairyNames[variant]+"\nisready", "readyok")
			depths := map[chess.Position]int{}
			randomGames(variant, 1, func(line chess.Line) {
				if p, depth := line.Position(), 1; line.Len()%8 == 0 && line.Len() < 40 {
					for ; depth < 12 && p.Perft(depth) < 500_000; depth++ {
					}
					depths[p] = depth
				}
			})
			var ours, theirs time.Duration
			var leaves, theirLeaves uint64
			for b.Loop() {
				for p, depth := range depths {
					ask("position fen "+p.FEN()+"\nisready", "readyok")
					began := time.Now()
					leaves += p.Perft(depth)
					between := time.Now()
					answer := ask(fmt.Sprint("go perft ", depth), "Nodes searched: ")
					ours, theirs = ours+between.Sub(began), theirs+time.Since(between)
					counted, err := strconv.ParseUint(strings.TrimPrefix(answer[len(answer)-1], "Nodes searched: "), 10, 64)
					if theirLeaves += counted; err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(leaves)/ours.Seconds()/1e6, "Mnodes/s")
			b.ReportMetric(float64(leaves)/ours.Seconds()/(float64(theirLeaves)/theirs.Seconds()), "x-fairy")
		})
	}
}

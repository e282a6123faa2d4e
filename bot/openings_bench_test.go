package bot

import (
	"context"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/openings"
	"pawnpost/chess"
)

// BenchmarkManyFinishedGames takes turns between a server with 2,000 finished games and one with 20,000, each
// with a bot and a store of its own. x-cost is the time in the larger over that in the smaller.
func BenchmarkManyFinishedGames(b *testing.B) {
	var clubs [2]*archive
	for i, games := range [...]int{2_000, 20_000} {
		a := newArchive(newChat(b, true), 1)
		a.ctx = context.WithoutCancel(a.ctx) // A test's time limit is too short.
		a.inherit(games)
		a.do("the bot restarts")
		a.backfill()
		a.wantRecount()
		clubs[i] = a
	}
	compare := func(b *testing.B, unit string, step func(*archive)) {
		var spent [2]time.Duration
		for b.Loop() {
			for i, a := range clubs {
				began := time.Now()
				step(a)
				spent[i] += time.Since(began)
			}
		}
		b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/"+unit)
		b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x-cost")
	}

	// It follows the most played move for eight plies, which are the positions with the most games.
	b.Run("look-up", func(b *testing.B) {
		compare(b, "8-look-ups", func(a *archive) {
			p := chess.Start()
			for range 8 {
				moves, err := openings.From(a.ctx, a.store, a.guild, p)
				if err != nil || len(moves) == 0 || moves[0].Games() == 0 {
					b.Fatalf("%v has no games: %v", p, err)
				}
				p, _ = p.Play(moves[0].Move)
			}
		})
	})
}

package host

import (
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"pawnpost/bot/internal/clock"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

// BenchmarkSweep reports x-cost, a sweep with 100,000 waiting games over one with 1,000.
func BenchmarkSweep(b *testing.B) {
	hosts := [2]*Host{hostOfWaitingGames(b, 1000), hostOfWaitingGames(b, 100_000)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, h := range hosts {
			began := time.Now()
			h.sweeper.sweep(b.Context())
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(float64(spent[1].Microseconds())/float64(b.N), "µs/sweep")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "x-cost")
}

func hostOfWaitingGames(b *testing.B, games int) *Host {
	now := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	store, err := bolt.Open(filepath.Join(b.TempDir(), "sweep.db"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = store.Close() })
	var change storage.Change
	for i := 1; i <= games; i++ {
		at := now.Add(-time.Duration(i) * time.Second)
		g, _ := game.New(game.ID(i), game.Player{ID: game.PlayerID(2 * i)}, game.Player{ID: game.PlayerID(2*i + 1)},
			chess.Start(), game.Terms{Control: game.TimeControl{PerMove: 3 * game.Day}}, game.Now{At: at})
		record := storage.Game{Game: g.Show(g.Turn, at), Guild: 1}
		record.Due, _ = record.Game.Due(nil)
		if change.Games = append(change.Games, record); i%1000 == 0 {
			if err := store.Commit(b.Context(), change); err != nil {
				b.Fatal(err)
			}
			change.Games = nil
		}
	}
	h, err := Start(b.Context(), Options{Store: store, Clock: clock.NewSimulated(now), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { h.Stop(b.Context()) })
	h.uptime.setConnected(true, h.clock.Now())
	if h.sweeper.sweep(b.Context()); h.sweeper.routine.stopAlarm == nil {
		b.Fatal("the sweep found no game to wait for")
	}
	return h
}

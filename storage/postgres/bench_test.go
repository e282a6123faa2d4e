package postgres

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
	"pawnpost/storage/postgres/pgtest"
)

// BenchmarkManyGames works on 100,000 games of 40 plies in 10,000 servers, with fsync on.
func BenchmarkManyGames(b *testing.B) {
	const count, batch = 100_000, 1000
	ctx := b.Context()
	s := open(b, pgtest.Start(b, "fsync=on", "shared_buffers=128MB").NewDatabase())
	played := sample.Game(1, 1, 2)
	for lots := rand.New(rand.NewPCG(1, 1)); played.Line.Len() < 40; {
		legal := played.Position().LegalMoves()
		played = sample.Play(played, played.Position().UCI(legal[lots.IntN(len(legal))]))
	}
	first := uint64(ids.EventAt(sample.At(0)))
	numbered := func(n uint64) storage.Game {
		g := played
		g.ID, g.Guild, g.Due = game.ID(first+n), ids.Guild(first+n%10_000<<22), sample.At(time.Duration(n)*time.Second)
		g.Home.Channel, g.Players[chess.White].ID, g.Players[chess.Black].ID = ids.Channel(g.ID), ids.Member(first+n), ids.Member(first-n-1)
		return g
	}
	for n := uint64(0); n < count; {
		var change storage.Change
		for range batch {
			change.Games, n = append(change.Games, numbered(n)), n+1
		}
		is(b, s.Commit(ctx, change), nil)
	}
	var size float64
	is(b, s.pool.QueryRow(ctx, `SELECT pg_total_relation_size('games')`).Scan(&size), nil)
	owner, err := s.Lease(ctx, storage.Share{Count: 1})
	is(b, err, nil)

	var moves atomic.Uint64
	move := func() error {
		n := moves.Add(1)
		g := numbered(n * 7919 % count)
		g.Version, g.Due = storage.Version((n-1)/count+1), g.Due.Add(time.Duration(n))
		notice := sample.Notice(storage.Queue(g.ID), 1)
		return owner.Commit(ctx, storage.Change{Receipt: ids.Event(first + n), Games: []storage.Game{g}, Notices: []storage.Notice{notice}})
	}
	alone := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				is(b, work(), nil)
			}
			b.ReportMetric(size/count, "stored-B/game")
		})
	}
	alone("one writer", move)
	b.Run("64 writers", func(b *testing.B) {
		var writers errgroup.Group
		writers.SetLimit(64)
		for range b.N {
			writers.Go(move)
		}
		is(b, writers.Wait(), nil)
	})
	alone("100 deadlines of 1 shard", func() error { return failure(s.Due(ctx, storage.Share{}, 100)) })
	alone("100 deadlines of 1 shard in 100", func() error { return failure(s.Due(ctx, storage.Share{ID: 7, Count: 100}, 100)) })
	g := numbered(5)
	alone("a channel's game", func() error {
		return failure(s.Games(ctx, storage.GameQuery{Guild: g.Guild, Channel: g.Home.Channel}))
	})
	alone("a member's games everywhere", func() error { return failure(s.Playing(ctx, g.Players[chess.White].ID)) })
}

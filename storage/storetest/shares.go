package storetest

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/sample"
)

// guildOn returns a server whose ID Discord's formula reduces to n.
func guildOn(n uint64) ids.Guild { return ids.Guild(n<<22 + 12345) }

func sharesOfDueTimes(s subject) {
	var change storage.Change
	for i, n := range []uint64{0, 1, 2, 3, 4, 5, 1<<42 - 1} {
		g := sample.Game(game.ID(i+1), 1, 2)
		g.Guild, g.Due = guildOn(n), sample.At(time.Duration(i))
		change.Games = append(change.Games, g)
	}
	s.commit(change)
	due := func(share storage.Share, limit int) []game.ID {
		return list(got(s.store.Due(s.Context(), share, limit)).must(s), func(d storage.Due) game.ID { return d.Game })
	}
	sample.Same(s, due(storage.Share{Count: 1}, 0), []game.ID{1, 2, 3, 4, 5, 6, 7})
	sample.Same(s, due(storage.Share{ID: 1, Count: 2}, 0), []game.ID{2, 4, 6, 7})
	sample.Same(s, due(storage.Share{ID: 0, Count: 3}, 0), []game.ID{1, 4, 7})
	sample.Same(s, due(storage.Share{ID: 2, Count: 3}, 1), []game.ID{3})
	sample.Same(s, due(storage.Share{ID: 6, Count: 8}, 0), nil)
}

// A member's queue of DMs holds notices of several servers.
func sharesOfQueues(s subject) {
	notice := func(queue storage.Queue, n uint64, turn game.Turn) storage.Notice {
		made := sample.Notice(queue, turn)
		made.Guild = guildOn(n)
		return made
	}
	s.commit(storage.Change{Notices: []storage.Notice{notice(5, 1, 1), notice(5, 2, 2), notice(5, 4, 3), notice(6, 3, 4)}})
	even, odd := storage.Share{ID: 0, Count: 2}, storage.Share{ID: 1, Count: 2}
	sample.Same(s, s.queues(even), []storage.Queue{5})
	sample.Same(s, s.queues(odd), []storage.Queue{5, 6})
	sample.Same(s, got(s.store.NextNotice(s.Context(), even, 5)).must(s).Turn, 2)
	s.is(got(s.store.NextNotice(s.Context(), even, 6)).err, storage.ErrNotFound)
	s.commit(storage.Change{DropNotices: []storage.Notice{got(s.store.NextNotice(s.Context(), odd, 5)).must(s)}})
	sample.Same(s, s.queues(odd), []storage.Queue{6})
	s.is(got(s.store.NextNotice(s.Context(), odd, 5)).err, storage.ErrNotFound)
}

func shardsOfEachCount(s subject) {
	s.commit(storage.Change{Shards: []storage.Shard{{ID: 1, Count: 4}, {ID: 1, Count: 2, Alive: sample.At(0)}, {Count: 4}}})
	sample.Same(s, got(s.store.Shards(s.Context())).must(s),
		[]storage.Shard{{ID: 1, Count: 2, Version: 1, Alive: sample.At(0)}, {Count: 4, Version: 1}, {ID: 1, Count: 4, Version: 1}})
	sample.Same(s, got(s.store.Shard(s.Context(), storage.Share{ID: 1, Count: 4})).must(s), storage.Shard{ID: 1, Count: 4, Version: 1})
	sample.Same(s, got(s.store.Shard(s.Context(), storage.Share{ID: 1, Count: 3})).must(s), storage.Shard{ID: 1, Count: 3})
}

func playingEverywhere(s subject) {
	in := func(guild ids.Guild, g storage.Game) storage.Game {
		g.Guild = guild
		return g
	}
	s.commit(storage.Change{Games: []storage.Game{
		in(1<<64-1, sample.Game(1, 1, 2)), in(7, sample.Game(3, 2, 1)), in(7, sample.Game(2, 1, 3)),
		in(8, sample.Game(4, 2, 3)), in(8, sample.Resigned(sample.Game(5, 1, 2))),
	}})
	sample.Same(s, list(got(s.store.Playing(s.Context(), 1)).must(s), func(g storage.Game) game.ID { return g.ID }), []game.ID{2, 3, 1})
}

package host

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pawnpost/chess/game"
	"pawnpost/storage"
)

func TestAShardTakesOnThePastOfItsServers(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2026, time.March, 1, hour, 0, 0, 0, time.UTC) }
	span := func(from, until int) game.Span { return game.Span{From: at(from), Until: at(until)} }
	shard := func(id storage.ShardID, count uint32, alive int, outages ...game.Span) storage.Shard {
		return storage.Shard{ID: id, Count: count, Alive: at(alive), Heard: at(alive - 1), Outages: outages}
	}
	for name, test := range map[string]struct {
		stored []storage.Shard
		want   storage.Shard
	}{
		"the first start":   {nil, storage.Shard{ID: 1, Count: 2}},
		"the same count":    {[]storage.Shard{shard(0, 1, 5), shard(0, 2, 8), shard(1, 2, 9)}, shard(1, 2, 9)},
		"split":             {[]storage.Shard{shard(0, 1, 5, span(1, 2))}, shard(1, 2, 5, span(1, 2))},
		"joined":            {[]storage.Shard{shard(0, 4, 3), shard(1, 4, 9, span(1, 3), span(6, 7)), shard(3, 4, 8, span(2, 4))}, shard(1, 2, 8, span(1, 4), span(6, 7))},
		"mixed":             {[]storage.Shard{shard(0, 3, 7), shard(1, 3, 9), shard(2, 3, 8)}, shard(1, 2, 7)},
		"there and back":    {[]storage.Shard{shard(1, 2, 4), shard(1, 4, 9), shard(3, 4, 9)}, shard(1, 2, 9)},
		"one never started": {[]storage.Shard{shard(0, 1, 4), shard(1, 4, 9), {ID: 3, Count: 4}}, shard(1, 2, 4)},
		"and none before":   {[]storage.Shard{shard(1, 4, 9)}, shard(1, 2, 9)},
	} {
		if diff := cmp.Diff(test.want, recordFor(storage.Share{ID: 1, Count: 2}, test.stored)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

package bolt

import (
	"encoding/binary"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// keyedByServer lists the tables whose keys begin with their server, in the order of erasure.
var keyedByServer = []bucket{rulings, tournaments, members, attempts, posts, reviews, records, servers}

// erasure returns the writes that remove the next batch of a server's records. Notices go
// first, so that none is left to speak of a record that is gone.
func erasure(tx *bbolt.Tx, guild ids.Guild) (drops []write, err error) {
	take := func(table bucket, from scan, keyIn func(key) key) {
		if from.limit = storage.EraseBatch - len(drops); from.limit == 0 || err != nil {
			return
		}
		err = from.each(tx, func(k key, _ []byte) error {
			drops = append(drops, write{table: table, key: slices.Clone(keyIn(k)), anyVersion: true})
			return nil
		})
	}
	whole := func(k key) key { return k }

	waiting, err := notices(tx, scan{limit: storage.EraseBatch}, func(n storage.Notice) bool { return n.Guild == guild })
	for _, n := range waiting {
		drops = append(drops, write{table: outbox, key: keyOf(uint64(n.Queue), uint64(n.ID)), anyVersion: true})
	}
	take(challenges, scan{bucket: challengesByMember, prefix: keyOf(uint64(guild), 0)}, key.last)
	take(games, scan{bucket: gamesByGuild, prefix: keyOf(uint64(guild))}, key.last)
	take(puzzles, scan{bucket: puzzles, prefix: shelvesOf(guild)}, whole)
	for _, table := range keyedByServer {
		take(table, scan{bucket: table, prefix: keyOf(uint64(guild))}, whole)
	}
	return drops, err
}

// shelvesOf begins the key of each shelf in a server.
func shelvesOf(guild ids.Guild) key { return binary.AppendUvarint(nil, uint64(guild)) }

package bolt

import (
	"encoding/binary"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// keyedByServer lists the tables whose keys begin with their server, in the order of erasure.
var keyedByServer = []bucket{rulings.name, tournaments.name, members.name, attempts.name, posts.name, reviews.name, records.name, servers.name}

// erasure returns the writes that remove the next batch of a server's records. Notices go
// first, so that none is left to speak of a record that is gone.
func erasure(tx *bbolt.Tx, guild ids.Guild) (drops []write, err error) {
	take := func(table bucket, from scan, keyIn func(k key, value []byte) (key, error)) {
		if from.limit = storage.EraseBatch - len(drops); from.limit == 0 || err != nil {
			return
		}
		var found []write
		found, err = collect(tx, from, func(k key, value []byte) (write, error) {
			k, err := keyIn(k, value)
			return write{table: table, key: append(key(nil), k...), anyVersion: true}, err
		})
		drops = append(drops, found...)
	}
	whole := func(k key, _ []byte) (key, error) { return k, nil }
	last := func(k key, _ []byte) (key, error) { return k.last(), nil }

	take(outbox, scan{bucket: outbox}, func(k key, value []byte) (key, error) {
		n, err := notices.load(k, unmarshalRow(value))
		if err == nil && n.Guild != guild {
			err = errSkip
		}
		return k, err
	})
	take(challenges.name, scan{bucket: challengesByMember, prefix: keyOf(uint64(guild), 0)}, last)
	take(games.name, scan{bucket: gamesByGuild, prefix: keyOf(uint64(guild))}, last)
	take(puzzles.name, scan{bucket: puzzles.name, prefix: shelvesOf(guild)}, whole)
	for _, table := range keyedByServer {
		take(table, scan{bucket: table, prefix: keyOf(uint64(guild))}, whole)
	}
	return drops, err
}

// shelvesOf begins the key of each shelf in a server.
func shelvesOf(guild ids.Guild) key { return binary.AppendUvarint(nil, uint64(guild)) }

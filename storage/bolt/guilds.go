package bolt

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// Guilds implements storage.Store. It takes one seek for each server and table.
func (s *Store) Guilds(ctx context.Context, share storage.Share) ([]ids.Guild, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]ids.Guild, error) {
		all, err := allGuilds(tx)
		return slices.DeleteFunc(all, func(guild ids.Guild) bool { return !share.Has(guild) }), err
	})
}

func allGuilds(tx *bbolt.Tx) ([]ids.Guild, error) {
	found := map[ids.Guild]bool{}
	for _, b := range append([]bucket{gamesByGuild, challengesByMember}, keyedByServer...) {
		err := leap(tx, b, func(guild uint64) error {
			found[ids.Guild(guild)] = true
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	cursor := puzzles.in(tx).Cursor()
	for k, sealed := cursor.First(); k != nil; {
		if _, err := puzzles.unseal(k, sealed); err != nil {
			return nil, err
		}
		found[guildOf(k)] = true
		// A varint's last byte is below 128, so this is the first key after the server's shelves.
		next := shelvesOf(guildOf(k))
		next[len(next)-1]++
		if k, sealed = cursor.Seek(next); k != nil && bytes.Compare(k, next) < 0 {
			return nil, puzzles.damaged(k, "it is out of order")
		}
	}
	for _, on := range packedShelves(tx) {
		found[on.Guild] = true
	}
	waiting, err := selected(tx, record.Notices, scan{})
	for _, n := range waiting {
		found[n.Guild] = true
	}
	delete(found, 0)
	return slices.Sorted(maps.Keys(found)), err
}

// GuildsOf implements storage.Store.
func (s *Store) GuildsOf(ctx context.Context, member ids.Member) ([]ids.Guild, error) {
	return read(ctx, s, func(tx *bbolt.Tx) (naming []ids.Guild, err error) {
		all, allErr := allGuilds(tx)
		theirs, err := noticesOf(tx, member)
		if err := cmp.Or(allErr, err); err != nil {
			return nil, err
		}
		for _, guild := range all {
			found, err := names(tx, guild, member)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			if found || slices.ContainsFunc(theirs, func(n storage.Notice) bool { return n.Guild == guild }) {
				naming = append(naming, guild)
			}
		}
		return naming, nil
	})
}

// names reports whether any of a server's records, but for notices, has a member's ID in it.
func names(tx *bbolt.Tx, guild ids.Guild, member ids.Member) (found bool, err error) {
	search := func(b bucket, prefix key, matches func(k key, value []byte) (bool, error)) {
		if found || err != nil {
			return
		}
		err = scan{bucket: b, prefix: prefix, limit: 1}.each(tx, func(k key, value []byte) (err error) {
			if found, err = matches(k, value); err == nil && !found {
				err = errSkip
			}
			return err
		})
	}
	field, mention := record.Traces(member)
	anyKey := func(key, []byte) (bool, error) { return true, nil }
	inBody := func(_ key, body []byte) (bool, error) {
		return bytes.Contains(body, []byte(field)) || bytes.Contains(body, []byte(mention)), nil
	}
	for _, b := range [...]bucket{members, attempts, challengesByMember, postsByMember, recordsByMember} {
		search(b, keyOf(uint64(guild), uint64(member)), anyKey)
	}
	search(gamesByMember, gamesOf(guild, false).with(uint64(member)), anyKey)
	search(gamesByMember, gamesOf(guild, true).with(uint64(member)), anyKey)
	search(puzzles, shelfKey(storage.Shelf{Guild: guild, Member: member}), anyKey)
	for _, b := range [...]bucket{servers, tournaments, rulings} {
		search(b, keyOf(uint64(guild)), inBody)
	}
	for _, team := range [...]game.PlayerID{game.WhiteTeam, game.BlackTeam} {
		search(gamesByMember, gamesOf(guild, false).with(uint64(team)), func(k key, _ []byte) (bool, error) {
			r, err := games.row(tx, k.last())
			if err != nil {
				return false, err
			}
			return inBody(k, r.body)
		})
	}
	return found, err
}

// Notices implements storage.Store. It reads the whole outbox.
func (s *Store) Notices(ctx context.Context, member ids.Member) ([]storage.Notice, error) {
	return read(ctx, s, func(tx *bbolt.Tx) ([]storage.Notice, error) { return noticesOf(tx, member) })
}

func noticesOf(tx *bbolt.Tx, member ids.Member) ([]storage.Notice, error) {
	return notices(tx, scan{}, func(n storage.Notice) bool { return n.Member == member })
}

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
	take(dropped, scan{bucket: dropped, prefix: shelvesOf(guild)}, whole)
	for _, table := range keyedByServer {
		take(table, scan{bucket: table, prefix: keyOf(uint64(guild))}, whole)
	}
	return drops, err
}

// shelvesOf begins the key of each shelf in a server.
func shelvesOf(guild ids.Guild) key { return binary.AppendUvarint(nil, uint64(guild)) }

// guildOf returns the server with which the key of a shelf or a pack begins.
func guildOf(k key) ids.Guild {
	guild, _ := binary.Uvarint(k)
	return ids.Guild(guild)
}

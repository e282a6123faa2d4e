package bolt

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.etcd.io/bbolt"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// To add a kind of record: describe its table here, list it in tables, add its
// field of storage.Change to prepare, and append a migration (it may do nothing).
var tables = []anyTable{games, challenges, members, shards, servers, puzzles, attempts, posts, tournaments, rulings, reviews, records, receipts, notices}

// The indexes, with their keys. A member of 0 in challengesByMember is everyone. A move
// changes only dueTimes: each further index would cost it pages that no other move shares.
const (
	gamesByGuild       bucket = "games.guild"       // guild, finished, game -> channel
	gamesByMember      bucket = "games.member"      // guild, finished, member, game
	gamesByChannel     bucket = "games.channel"     // guild, finished, channel, game
	challengesByMember bucket = "challenges.member" // guild, member, challenge
	dueTimes           bucket = "due"               // time, kind, guild, ID
)

var games = table[storage.Game]{
	name:    "games",
	key:     func(g storage.Game) key { return keyOf(uint64(g.ID)) },
	version: func(g *storage.Game) *storage.Version { return &g.Version },
	encode:  record.EncodeGame,
	decode:  record.DecodeGame,
	indexes: []bucket{gamesByGuild, gamesByMember, gamesByChannel, dueTimes},
	entries: func(g storage.Game) []entry {
		id, channel := uint64(g.ID), uint64(g.Home.Channel)
		entries := append(dueEntry(g.Due, storage.GameDue, g.Guild, id),
			entry{gamesByGuild, gamesOf(g.Guild, g.Over()).with(id), keyOf(channel)})
		for _, member := range record.Distinct(g.Players[0].ID, g.Players[1].ID) {
			entries = append(entries, entry{index: gamesByMember, key: gamesOf(g.Guild, g.Over()).with(member, id)})
		}
		if channel != 0 {
			entries = append(entries, entry{index: gamesByChannel, key: gamesOf(g.Guild, g.Over()).with(channel, id)})
		}
		return entries
	},
	verify: func(_ *bbolt.Tx, g storage.Game) error { return record.VerifyGame(g.Game) },
}

var challenges = table[storage.Challenge]{
	name:    "challenges",
	key:     func(c storage.Challenge) key { return keyOf(uint64(c.ID)) },
	version: func(c *storage.Challenge) *storage.Version { return &c.Version },
	encode:  record.EncodeChallenge,
	decode:  record.DecodeChallenge,
	indexes: []bucket{challengesByMember, dueTimes},
	entries: func(c storage.Challenge) []entry {
		entries := dueEntry(c.Due, storage.ChallengeDue, c.Guild, uint64(c.ID))
		for _, member := range append(record.Distinct(c.From.ID, c.To.ID), 0) {
			entries = append(entries, entry{index: challengesByMember, key: keyOf(uint64(c.Guild), member, uint64(c.ID))})
		}
		return entries
	},
}

var members = table[storage.Member]{
	name:    "members",
	key:     func(m storage.Member) key { return keyOf(uint64(m.Guild), uint64(m.ID)) },
	version: func(m *storage.Member) *storage.Version { return &m.Version },
	encode:  record.EncodeMember,
	decode:  record.DecodeMember,
	indexes: []bucket{dueTimes},
	entries: func(m storage.Member) []entry { return dueEntry(m.Due, storage.MemberDue, m.Guild, uint64(m.ID)) },
}

var shards = table[storage.Shard]{
	name:    "shards",
	key:     func(s storage.Shard) key { return keyOf(uint64(s.Count)<<32 | uint64(s.ID)) },
	version: func(s *storage.Shard) *storage.Version { return &s.Version },
	encode:  record.EncodeShard,
	decode:  record.DecodeShard,
}

var servers = table[storage.Server]{
	name:    "servers",
	key:     func(s storage.Server) key { return keyOf(uint64(s.ID)) },
	version: func(s *storage.Server) *storage.Version { return &s.Version },
	encode:  record.EncodeServer,
	decode:  record.DecodeServer,
	indexes: []bucket{dueTimes},
	entries: func(s storage.Server) []entry { return dueEntry(s.Due, storage.ServerDue, s.ID, 0) },
}

var receipts = table[ids.Event]{
	name:   "receipts",
	key:    func(e ids.Event) key { return keyOf(uint64(e)) },
	encode: func(e ids.Event) ([]byte, error) { return []byte(ids.Format(e)), nil },
	decode: func(body []byte) (ids.Event, error) { return ids.Parse[ids.Event](string(body)) },
}

// outbox is the table of notices. Its sequence is the last ID given out.
const outbox bucket = "notices"

var notices = table[storage.Notice]{
	name:   outbox,
	key:    func(n storage.Notice) key { return keyOf(uint64(n.Queue), uint64(n.ID)) },
	encode: record.EncodeNotice,
	decode: record.DecodeNotice,
	verify: func(tx *bbolt.Tx, n storage.Notice) error {
		if uint64(n.ID) > outbox.in(tx).Sequence() {
			return errors.New("its ID has not been given out yet")
		}
		return nil
	},
}

func gamesOf(guild ids.Guild, finished bool) key {
	if finished {
		return keyOf(uint64(guild), 1)
	}
	return keyOf(uint64(guild), 0)
}

func dueEntry(at time.Time, kind storage.DueKind, guild ids.Guild, id uint64) []entry {
	if at.IsZero() {
		return nil
	}
	return []entry{{index: dueTimes, key: timeKey(at).with(uint64(kind), uint64(guild), id)}}
}

func loadDue(k key, _ []byte) (storage.Due, error) {
	at, rest := k.cutTime()
	due := storage.Due{At: at, Kind: storage.DueKind(rest.number(0)), Guild: ids.Guild(rest.number(1))}
	switch due.Kind {
	case storage.GameDue, storage.ChallengeDue:
		due.Game = game.ID(rest.number(2))
	case storage.MemberDue:
		due.Member = ids.Member(rest.number(2))
	case storage.TournamentDue:
		due.Tournament = tournament.ID(rest.number(2))
	case storage.RecordDue:
		kind, name, _ := strings.Cut(string(rest[3*numberSize:]), "\x00")
		due.RecordKind, due.RecordKey = storage.RecordKind(kind), storage.RecordKey(name)
	case storage.ServerDue:
	default:
		return due, dueTimes.damaged(k, fmt.Sprintf("%d is no kind of record", due.Kind))
	}
	return due, nil
}

// allBuckets lists the tables and, once each, the indexes.
func allBuckets() (records, indexes []bucket) {
	for _, t := range tables {
		name, its := t.buckets()
		records, indexes = append(records, name), append(indexes, its...)
	}
	slices.Sort(indexes)
	return records, slices.Compact(indexes)
}

package bolt

import (
	"encoding/binary"
	"slices"
	"time"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// Each of record.Tables has a bucket of its name. The outbox's sequence is the last ID that a notice was given.
var (
	games, challenges             = bucketOf(record.Games), bucketOf(record.Challenges)
	members, servers, shards      = bucketOf(record.Members), bucketOf(record.Servers), bucketOf(record.Shards)
	puzzles, attempts, posts      = bucketOf(record.Puzzles), bucketOf(record.Attempts), bucketOf(record.Posts)
	tournaments, rulings, reviews = bucketOf(record.Tournaments), bucketOf(record.Rulings), bucketOf(record.Reviews)
	records, receipts, outbox     = bucketOf(record.Records), bucketOf(record.Receipts), bucketOf(record.Notices)
)

func bucketOf(t record.AnyTable) bucket { return bucket(t.String()) }

// The indexes, with their keys. A member of 0 in challengesByMember is everyone. A move
// changes only dueTimes: each further index would cost it pages that no other move shares.
const (
	gamesByGuild       bucket = "games.guild"       // guild, finished, game -> channel
	gamesByMember      bucket = "games.member"      // guild, finished, member, game
	gamesByChannel     bucket = "games.channel"     // guild, finished, channel, game
	challengesByMember bucket = "challenges.member" // guild, member, challenge
	tournamentsByState bucket = "tournaments.state" // guild, finished, tournament
	puzzlesByTheme     bucket = "themes"            // shelf, theme, band, puzzle -> rating
	postsByMember      bucket = "posts.member"      // guild, member, puzzle
	recordsByMember    bucket = "records.member"    // guild, member, kind, key
	dueTimes           bucket = "due"               // time, kind, guild, ID, and a record's kind and key
)

var indexes = []bucket{
	challengesByMember, dueTimes, gamesByChannel, gamesByGuild, gamesByMember, postsByMember, recordsByMember, puzzlesByTheme, tournamentsByState,
}

// allBuckets lists the indexes and the tables.
func allBuckets() []bucket {
	all := append(slices.Clone(indexes), packs, dropped)
	for _, t := range record.Tables {
		all = append(all, bucketOf(t))
	}
	return all
}

// keyFor returns a record's key, or the start of one, as its table stores it.
func (b bucket) keyFor(k record.Key) key {
	switch {
	case b == puzzles:
		return shelfKey(storage.Shelf{Guild: ids.Guild(k.IDs[0]), Member: ids.Member(k.IDs[1])}).named(k.Names...)
	case b == shards && len(k.IDs) > 0:
		return keyOf(k.IDs[0]<<32 | k.IDs[1])
	default:
		return keyOf(k.IDs...).named(k.Names...)
	}
}

// entriesOf lists a record's entries in the indexes. Their order is stored.
func entriesOf(row record.Row) (entries []entry) {
	add := func(index bucket, k key, value ...byte) { entries = append(entries, entry{index, k, value}) }
	due := func(at time.Time, kind storage.DueKind, guild ids.Guild, id uint64) {
		if !at.IsZero() {
			add(dueTimes, timeKey(at).with(uint64(kind), uint64(guild), id).named(row.Key.Names...))
		}
	}
	switch r := row.Record.(type) {
	case storage.Game:
		id, channel := uint64(r.ID), uint64(r.Home.Channel)
		due(r.Due, storage.GameDue, r.Guild, id)
		add(gamesByGuild, gamesOf(r.Guild, r.Over()).with(id), keyOf(channel)...)
		for _, member := range record.Distinct(r.Players[0].ID, r.Players[1].ID) {
			add(gamesByMember, gamesOf(r.Guild, r.Over()).with(member, id))
		}
		if channel != 0 {
			add(gamesByChannel, gamesOf(r.Guild, r.Over()).with(channel, id))
		}
	case storage.Challenge:
		due(r.Due, storage.ChallengeDue, r.Guild, uint64(r.ID))
		for _, member := range append(record.Distinct(r.From.ID, r.To.ID), 0) {
			add(challengesByMember, keyOf(uint64(r.Guild), member, uint64(r.ID)))
		}
	case storage.Member:
		due(r.Due, storage.MemberDue, r.Guild, uint64(r.ID))
	case storage.Server:
		due(r.Due, storage.ServerDue, r.ID, 0)
	case storage.Tournament:
		due(r.Due, storage.TournamentDue, r.Guild, uint64(r.ID))
		add(tournamentsByState, gamesOf(r.Guild, r.Over()).with(uint64(r.ID)))
	case storage.Puzzle:
		rating := binary.BigEndian.AppendUint16(nil, uint16(r.Rating))
		for _, theme := range record.PickedBy(r) {
			add(puzzlesByTheme, append(bandKey(r.Shelf, theme, r.Rating/record.BandWidth), r.ID...), rating...)
		}
	case storage.PuzzlePost:
		for _, member := range record.Distinct(r.Author.ID, r.First.ID) {
			add(postsByMember, keyOf(uint64(r.Guild), member).named(row.Key.Names...))
		}
	case storage.Record:
		due(r.Due, storage.RecordDue, r.Guild, 0)
		for _, member := range record.Distinct(r.Members...) {
			add(recordsByMember, keyOf(uint64(r.Guild), member).named(row.Key.Names...))
		}
	}
	return entries
}

func gamesOf(guild ids.Guild, finished bool) key {
	if finished {
		return keyOf(uint64(guild), 1)
	}
	return keyOf(uint64(guild), 0)
}

// shelfKey is two bytes for everyone's shelf, which may hold millions.
func shelfKey(s storage.Shelf) key {
	return binary.AppendUvarint(binary.AppendUvarint(make(key, 0, 32), uint64(s.Guild)), uint64(s.Member))
}

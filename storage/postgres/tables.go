package postgres

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// To add a kind of record: create its table in a new migration, describe it here under the
// name that it has in package bolt, list it in tables, and add its field of storage.Change
// to statements.
var tables = []anyTable{games, challenges, members, shards, servers, puzzles, attempts, posts, tournaments, rulings, reviews, records, receipts, notices}

var games = define(table[storage.Game]{
	name: "games", keys: "id", others: "guild finished white black channel due due_ns",
	columns: func(g storage.Game) values {
		white, black := g.Players[chess.White].ID, g.Players[chess.Black].ID
		return withDue(g.Due, uint64(g.ID), uint64(g.Guild), g.Over(), uint64(white), uint64(black), uint64(g.Home.Channel))
	},
	version: func(g *storage.Game) *storage.Version { return &g.Version },
	encode:  record.EncodeGame, decode: record.DecodeGame,
	verify: func(g storage.Game) error { return record.VerifyGame(g.Game) },
})

var challenges = define(table[storage.Challenge]{
	name: "challenges", keys: "id", others: "guild challenger opponent due due_ns",
	columns: func(c storage.Challenge) values {
		return withDue(c.Due, uint64(c.ID), uint64(c.Guild), uint64(c.From.ID), uint64(c.To.ID))
	},
	version: func(c *storage.Challenge) *storage.Version { return &c.Version },
	encode:  record.EncodeChallenge, decode: record.DecodeChallenge,
})

var members = define(table[storage.Member]{
	name: "members", keys: "guild id", others: "due due_ns",
	columns: func(m storage.Member) values { return withDue(m.Due, uint64(m.Guild), uint64(m.ID)) },
	version: func(m *storage.Member) *storage.Version { return &m.Version },
	encode:  record.EncodeMember, decode: record.DecodeMember,
})

var shards = define(table[storage.Shard]{
	name: "shards", keys: "shard_count id",
	columns: func(s storage.Shard) values { return values{int64(s.Count), int64(s.ID)} },
	version: func(s *storage.Shard) *storage.Version { return &s.Version },
	encode:  record.EncodeShard, decode: record.DecodeShard,
})

var servers = define(table[storage.Server]{
	name: "servers", keys: "guild", others: "due due_ns",
	columns: func(s storage.Server) values { return withDue(s.Due, uint64(s.ID)) },
	version: func(s *storage.Server) *storage.Version { return &s.Version },
	encode:  record.EncodeServer, decode: record.DecodeServer,
})

var puzzles = define(table[storage.Puzzle]{
	name: "puzzles", keys: "guild member id", others: "rating themes lot",
	columns: func(p storage.Puzzle) values {
		hash := sha256.Sum256([]byte(p.ID))
		lot := int64(binary.BigEndian.Uint32(hash[:]))
		return values{uint64(p.Shelf.Guild), uint64(p.Shelf.Member), []byte(p.ID), p.Rating, pickedBy(p), lot}
	},
	encode: record.EncodePuzzle, decode: record.DecodePuzzle,
})

var attempts = define(table[storage.Attempt]{
	name: "attempts", keys: "guild member puzzle",
	columns: func(a storage.Attempt) values { return values{uint64(a.Guild), uint64(a.Member), []byte(a.Puzzle)} },
	version: func(a *storage.Attempt) *storage.Version { return &a.Version },
	encode:  record.EncodeAttempt, decode: record.DecodeAttempt,
})

var posts = define(table[storage.PuzzlePost]{
	name: "posts", keys: "guild puzzle", others: "author first_solver",
	columns: func(p storage.PuzzlePost) values {
		return values{uint64(p.Guild), []byte(p.Puzzle), uint64(p.Author.ID), uint64(p.First.ID)}
	},
	version: func(p *storage.PuzzlePost) *storage.Version { return &p.Version },
	encode:  record.EncodePuzzlePost, decode: record.DecodePuzzlePost,
})

var tournaments = define(table[storage.Tournament]{
	name: "tournaments", keys: "guild id", others: "finished due due_ns",
	columns: func(t storage.Tournament) values { return withDue(t.Due, uint64(t.Guild), uint64(t.ID), t.Over()) },
	version: func(t *storage.Tournament) *storage.Version { return &t.Version },
	encode:  record.EncodeTournament, decode: record.DecodeTournament,
})

var rulings = define(table[storage.Ruling]{
	name: "rulings", keys: "guild id",
	columns: func(r storage.Ruling) values { return values{uint64(r.Guild), uint64(r.ID)} },
	encode:  record.EncodeRuling, decode: record.DecodeRuling,
})

var reviews = define(table[storage.Review]{
	name: "reviews", keys: "guild key",
	columns: func(r storage.Review) values { return values{uint64(r.Guild), []byte(r.Key)} },
	encode:  record.EncodeReview, decode: record.DecodeReview,
})

var records = define(table[storage.Record]{
	name: "records", keys: "guild kind key", others: "members due due_ns",
	columns: func(r storage.Record) values {
		return withDue(r.Due, uint64(r.Guild), []byte(r.Kind), []byte(r.Key), record.Distinct(r.Members...))
	},
	version: func(r *storage.Record) *storage.Version { return &r.Version },
	encode:  record.EncodeRecord, decode: record.DecodeRecord,
})

// receipts have no body, and are read from their key.
var receipts = define(table[ids.Event]{
	name: "receipts", keys: "event",
	columns: func(e ids.Event) values { return values{uint64(e)} },
	decode:  func(key []byte) (ids.Event, error) { return ids.Parse[ids.Event](string(key)) },
})

var notices = define(table[storage.Notice]{
	name: "notices", keys: "queue id", others: "guild",
	columns: func(n storage.Notice) values { return values{uint64(n.Queue), int64(n.ID), uint64(n.Guild)} },
	serial:  func(n *storage.Notice) *storage.NoticeID { return &n.ID },
	encode:  record.EncodeNotice, decode: record.DecodeNotice,
})

// withDue appends the columns due and due_ns.
func withDue(at time.Time, before ...any) values {
	return append(before, pgtype.Timestamptz{Time: at.Truncate(time.Microsecond), Valid: !at.IsZero()}, at.Nanosecond()%1000)
}

// dueTime is the time in the columns due and due_ns.
func dueTime(due pgtype.Timestamptz, ns int) time.Time {
	if !due.Valid {
		return time.Time{}
	}
	return due.Time.Add(time.Duration(ns)).UTC()
}

func pickedBy(p storage.Puzzle) [][]byte {
	themes := [][]byte{}
	if !p.Unlisted {
		for _, theme := range slices.Compact(slices.Sorted(slices.Values(append([]puzzle.Theme{""}, p.Themes...)))) {
			themes = append(themes, []byte(theme))
		}
	}
	return themes
}

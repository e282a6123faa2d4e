package postgres

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"pawnpost/chess"
	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// tables has each of record.Tables.
var tables = []*table{
	define(record.Games, "id", "guild finished white black channel due due_ns version body", func(g storage.Game) values {
		white, black := g.Players[chess.White].ID, g.Players[chess.Black].ID
		return withDue(g.Due, uint64(g.Guild), g.Over(), uint64(white), uint64(black), uint64(g.Home.Channel))
	}),
	define(record.Challenges, "id", "guild challenger opponent due due_ns version body", func(c storage.Challenge) values {
		return withDue(c.Due, uint64(c.Guild), uint64(c.From.ID), uint64(c.To.ID))
	}),
	define(record.Members, "guild id", "due due_ns version body", func(m storage.Member) values { return withDue(m.Due) }),
	define(record.Shards, "shard_count id", "version body", nil),
	define(record.Servers, "guild", "due due_ns version body", func(s storage.Server) values { return withDue(s.Due) }),
	define(record.Puzzles, "guild member id", "rating themes lot body", func(p storage.Puzzle) values {
		themes, hash := [][]byte{}, sha256.Sum256([]byte(p.ID))
		for _, theme := range record.PickedBy(p) {
			themes = append(themes, []byte(theme))
		}
		return values{p.Rating, themes, int64(binary.BigEndian.Uint32(hash[:]))}
	}),
	define(record.Attempts, "guild member puzzle", "version body", nil),
	define(record.Posts, "guild puzzle", "author first_solver version body", func(p storage.PuzzlePost) values {
		return values{uint64(p.Author.ID), uint64(p.First.ID)}
	}),
	define(record.Tournaments, "guild id", "finished due due_ns version body", func(t storage.Tournament) values {
		return withDue(t.Due, t.Over())
	}),
	define(record.Rulings, "guild id", "body", nil),
	define(record.Reviews, "guild key", "body", nil),
	define(record.Records, "guild kind key", "members due due_ns version body", func(r storage.Record) values {
		return withDue(r.Due, record.Distinct(r.Members...))
	}),
	receipts, notices,
}

var (
	// A receipt has no body, and is read from its key.
	receipts = define(record.Receipts, "event", "", nil)
	// The database gives out a notice's ID, so that is read from its column, not from its body.
	notices = define(record.Notices, "queue id", "guild body", func(n storage.Notice) values { return values{uint64(n.Guild)} })
)

// tableNamed returns nil if there is no such table.
func tableNamed(name string) *table {
	if i := slices.IndexFunc(tables, func(t *table) bool { return t.name == name }); i >= 0 {
		return tables[i]
	}
	return nil
}

// withDue appends the columns due and due_ns.
func withDue(at time.Time, before ...any) values {
	return append(before, pgtype.Timestamptz{Time: at.Truncate(time.Microsecond), Valid: !at.IsZero()}, at.Nanosecond()%1000)
}

package postgres

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// inShare is the condition that a row is in the share that the first two arguments give.
const inShare = `shard_of(guild, $1) = $2`

func shareArgs(share storage.Share, rest ...any) values {
	return append(values{int64(max(share.Count, 1)), int64(share.ID)}, rest...)
}

// firstDue merges the fronts of each table's index of due times.
var firstDue = func() string {
	front := func(kind storage.DueKind, table, id, names string) string {
		return fmt.Sprintf(`(SELECT due, due_ns, %d, guild, %s, %s FROM %s WHERE due IS NOT NULL AND %s
			ORDER BY 1, 2, 4, 5, 6, 7 LIMIT $3)`, kind, id, names, table, inShare)
	}
	const nameless = `''::bytea, ''::bytea`
	return strings.Join([]string{
		front(storage.GameDue, "games", "id", nameless), front(storage.ChallengeDue, "challenges", "id", nameless),
		front(storage.MemberDue, "members", "id", nameless), front(storage.ServerDue, "servers", "guild", nameless),
		front(storage.TournamentDue, "tournaments", "id", nameless), front(storage.RecordDue, "records", "guild", "kind, key"),
	}, " UNION ALL ") + ` ORDER BY 1, 2, 3, 4, 5, 6, 7 LIMIT $3`
}()

// Due implements storage.Store.
func (a access) Due(ctx context.Context, share storage.Share, limit int) ([]storage.Due, error) {
	return query(ctx, a, loadDue, firstDue, shareArgs(share, atMost(limit))...)
}

func loadDue(row pgx.CollectableRow) (storage.Due, error) {
	var (
		at              time.Time
		ns, kind        int
		guild, id       uint64
		recordKind, key []byte
	)
	err := row.Scan(&at, &ns, &kind, &guild, &id, &recordKind, &key)
	due, kindErr := record.LoadDue(at.Add(time.Duration(ns)).UTC(), storage.DueKind(kind), guild, id, recordKind, key)
	return due, cmp.Or(err, kindErr)
}

// Queues implements storage.Store.
func (a access) Queues(ctx context.Context, share storage.Share) ([]storage.Queue, error) {
	return query(ctx, a, loadID[storage.Queue], `SELECT DISTINCT queue FROM notices WHERE `+inShare+` ORDER BY queue`, shareArgs(share)...)
}

// NextNotice implements storage.Store.
func (a access) NextNotice(ctx context.Context, share storage.Share, queue storage.Queue) (storage.Notice, error) {
	return record.First(a.listNotices(ctx, `WHERE queue = $3 AND `+inShare+` ORDER BY id LIMIT 1`, shareArgs(share, uint64(queue))...))
}

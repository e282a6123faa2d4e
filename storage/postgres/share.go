package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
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
		front(storage.GameDue, games.name, "id", nameless), front(storage.ChallengeDue, challenges.name, "id", nameless),
		front(storage.MemberDue, members.name, "id", nameless), front(storage.ServerDue, servers.name, "guild", nameless),
		front(storage.TournamentDue, tournaments.name, "id", nameless), front(storage.RecordDue, records.name, "guild", "kind, key"),
	}, " UNION ALL ") + ` ORDER BY 1, 2, 3, 4, 5, 6, 7 LIMIT $3`
}()

// Due implements storage.Store.
func (a access) Due(ctx context.Context, share storage.Share, limit int) ([]storage.Due, error) {
	return query(ctx, a, loadDue, firstDue, shareArgs(share, atMost(limit))...)
}

func loadDue(row pgx.CollectableRow) (storage.Due, error) {
	var (
		at              pgtype.Timestamptz
		ns, kind        int
		guild, id       uint64
		recordKind, key []byte
	)
	err := row.Scan(&at, &ns, &kind, &guild, &id, &recordKind, &key)
	due := storage.Due{At: dueTime(at, ns), Kind: storage.DueKind(kind), Guild: ids.Guild(guild), RecordKind: storage.RecordKind(recordKind), RecordKey: storage.RecordKey(key)}
	switch due.Kind {
	case storage.GameDue, storage.ChallengeDue:
		due.Game = game.ID(id)
	case storage.MemberDue:
		due.Member = ids.Member(id)
	case storage.TournamentDue:
		due.Tournament = tournament.ID(id)
	}
	return due, err
}

// Queues implements storage.Store.
func (a access) Queues(ctx context.Context, share storage.Share) ([]storage.Queue, error) {
	return query(ctx, a, func(row pgx.CollectableRow) (storage.Queue, error) {
		queue, err := pgx.RowTo[uint64](row)
		return storage.Queue(queue), err
	}, `SELECT DISTINCT queue FROM notices WHERE `+inShare+` ORDER BY queue`, shareArgs(share)...)
}

// NextNotice implements storage.Store.
func (a access) NextNotice(ctx context.Context, share storage.Share, queue storage.Queue) (storage.Notice, error) {
	return one(notices.list(ctx, a, `WHERE queue = $3 AND `+inShare+` ORDER BY id LIMIT 1`, shareArgs(share, uint64(queue))...))
}

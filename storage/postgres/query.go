package postgres

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// query converts each row that a statement returns.
func query[T any](ctx context.Context, a access, convert pgx.RowToFunc[T], sql string, args ...any) (found []T, err error) {
	err = a.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		rows, _ := conn.Query(ctx, a.lacked+sql, args...) // The rows carry the error.
		found, err = pgx.AppendRows([]T(nil), rows, convert)
		return err
	})
	return found, err
}

// find is the store's record.Finder.
func (a access) find(ctx context.Context, search record.Search, load func(body []byte) error) error {
	t, args := tableNamed(search.Table), keyValues(search.Key)
	sql := "SELECT " + t.body + " FROM " + t.name + " WHERE " + t.byKey(len(args))
	if search.Prefix {
		args = append(args, atMost(search.Limit))
		sql += fmt.Sprintf(" ORDER BY %s LIMIT $%d", strings.Join(t.keys, ", "), len(args))
	}
	bodies, err := query(ctx, a, pgx.RowTo[[]byte], sql, args...)
	for _, body := range bodies {
		err = cmp.Or(err, damagedBy(t.name, load(body)))
	}
	return err
}

// list returns the records that the rest of a query, from after FROM, selects.
func list[T any](ctx context.Context, a access, t record.Table[T], rest string, args ...any) ([]T, error) {
	return query(ctx, a, func(row pgx.CollectableRow) (T, error) {
		body, scanErr := pgx.RowTo[[]byte](row)
		loaded, err := t.Decode(body)
		return loaded, cmp.Or(scanErr, damagedBy(t.Name, err))
	}, "SELECT body::text FROM "+rest, args...)
}

// listNotices returns the notices that the rest of a query, from WHERE on, selects.
func (a access) listNotices(ctx context.Context, rest string, args ...any) ([]storage.Notice, error) {
	return query(ctx, a, func(row pgx.CollectableRow) (storage.Notice, error) {
		stored, scanErr := pgx.RowToStructByPos[struct {
			ID   storage.NoticeID
			Body []byte
		}](row)
		n, err := record.Notices.Decode(stored.Body)
		n.ID = stored.ID
		return n, cmp.Or(scanErr, damagedBy(notices.name, err))
	}, "SELECT id, body::text FROM notices "+rest, args...)
}

func loadID[ID ~uint64](row pgx.CollectableRow) (ID, error) {
	id, err := pgx.RowTo[uint64](row)
	return ID(id), err
}

// damagedBy explains why a record could not be read, if so.
func damagedBy(table string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("a record in %s is damaged (%w); `pawnpost check` says which", table, err)
}

// atMost is the argument of a LIMIT, which is none unless it is positive.
func atMost(limit int) pgtype.Int8 { return pgtype.Int8{Int64: int64(limit), Valid: limit > 0} }

// upTo is the greatest ID below a bound. No bound, which is zero, wraps round to the greatest of all.
func upTo[ID ~uint64](before ID) uint64 { return uint64(before) - 1 }

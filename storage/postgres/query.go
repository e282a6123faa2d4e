package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"pawnpost/storage"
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

// list returns the records that the rest of a query, from WHERE on, selects.
func (t *table[T]) list(ctx context.Context, a access, rest string, args ...any) ([]T, error) {
	return t.from(ctx, a, t.name+" "+rest, args...)
}

func (t *table[T]) from(ctx context.Context, a access, source string, args ...any) ([]T, error) {
	return query(ctx, a, func(row pgx.CollectableRow) (record T, err error) {
		var (
			body   []byte
			serial int64
		)
		if err := row.Scan(&body, &serial); err != nil {
			return record, err
		}
		if record, err = t.load(body, storage.NoticeID(serial)); err != nil {
			err = fmt.Errorf("a record in %s is damaged (%w); `pawnpost check` says which", t.name, err)
		}
		return record, err
	}, "SELECT "+t.selected+" FROM "+source, args...)
}

// one returns the first record found, or storage.ErrNotFound.
func one[T any](found []T, err error) (first T, _ error) {
	switch {
	case err != nil:
		return first, err
	case len(found) == 0:
		return first, storage.ErrNotFound
	default:
		return found[0], nil
	}
}

// get returns the record that has a key, or storage.ErrNotFound.
func (t *table[T]) get(ctx context.Context, a access, key ...any) (T, error) {
	return one(t.list(ctx, a, "WHERE "+t.byKey, key...))
}

// getOr returns a record, or blank if none is stored.
func (t *table[T]) getOr(ctx context.Context, a access, blank T) (T, error) {
	record, err := t.get(ctx, a, t.columns(blank)[:t.keyCount]...)
	if errors.Is(err, storage.ErrNotFound) {
		return blank, nil
	}
	return record, err
}

// atMost is the argument of a LIMIT, which is none unless it is positive.
func atMost(limit int) pgtype.Int8 { return pgtype.Int8{Int64: int64(limit), Valid: limit > 0} }

// upTo is the greatest ID below a bound. No bound, which is zero, wraps round to the greatest of all.
func upTo[ID ~uint64](before ID) uint64 { return uint64(before) - 1 }

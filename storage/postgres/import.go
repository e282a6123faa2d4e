package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// Source is a store that can be copied whole, as package bolt's is. It must not change meanwhile.
type Source interface {
	Export(ctx context.Context, visit func(table string, body []byte) error) (last storage.NoticeID, err error)
}

// Import copies every record of another store as it is, versions and notices' IDs included,
// then reads the source again and finds each record in the copy. All that is one transaction,
// so a failure leaves the database empty. It returns how many records each table has, or
// ErrNotEmpty.
func (s *Store) Import(ctx context.Context, source Source) (copied map[string]int, err error) {
	err = s.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
			if err := lockEmpty(ctx, tx); err != nil {
				return err
			}
			last, _, err := eachPage(ctx, source, func(t *table, page []record.Row) error {
				rows := pgx.CopyFromSlice(len(page), func(i int) (values, error) { return t.columns(page[i]), nil })
				_, err := tx.CopyFrom(ctx, pgx.Identifier{t.name}, t.all, rows)
				return err
			})
			if err != nil {
				return err
			}
			if _, err := tx.Exec(ctx, `SELECT setval('notices_id_seq', $1::bigint + 1, false)`, int64(last)); err != nil {
				return err
			}
			copied, err = s.verify(ctx, tx, source)
			return err
		})
	})
	return copied, err
}

// lockEmpty also keeps shards from being claimed, whose owners would not see what is copied.
func lockEmpty(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, schemaLock); err != nil {
		return err
	}
	var served bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (`+shardLocks+`)`, lockBase).Scan(&served); err != nil {
		return err
	} else if served {
		return fmt.Errorf("%w: a bot is running on it", ErrNotEmpty)
	}
	for _, t := range tables {
		if _, err := tx.Exec(ctx, `LOCK `+t.name+` IN EXCLUSIVE MODE NOWAIT`); refusal(err).Code == lockTimeout {
			return fmt.Errorf("%w: something is writing to its table %s", ErrNotEmpty, t.name)
		} else if err != nil {
			return err
		}
		if filled, err := hasRows(ctx, tx.Conn(), t.name); err != nil {
			return err
		} else if filled {
			return fmt.Errorf("%w: it has %s", ErrNotEmpty, t.name)
		}
	}
	return nil
}

// Empty reports whether the database has no record, as after an Import that did not finish.
func (s *Store) Empty(ctx context.Context) (empty bool, err error) {
	err = s.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		for _, t := range tables {
			if filled, err := hasRows(ctx, conn, t.name); filled || err != nil {
				return err
			}
		}
		empty = true
		return nil
	})
	return empty, err
}

func hasRows(ctx context.Context, conn *pgx.Conn, table string) (filled bool, err error) {
	err = conn.QueryRow(ctx, `SELECT EXISTS (SELECT FROM `+table+`)`).Scan(&filled)
	return filled, err
}

func (s *Store) verify(ctx context.Context, tx pgx.Tx, source Source) (map[string]int, error) {
	if _, err := tx.Exec(ctx, `ANALYZE (SKIP_LOCKED) games, members, puzzles, puzzle_themes, attempts, records, record_members, receipts`); err != nil {
		return nil, err
	}
	_, counts, err := eachPage(ctx, source, func(t *table, page []record.Row) error {
		batch := new(pgx.Batch)
		for _, row := range page {
			t.queueSearch(batch, row, func(place string) error {
				if place == "" {
					return fmt.Errorf("the copy of %s differs from its source", row)
				}
				return nil
			})
		}
		return tx.SendBatch(ctx, batch).Close()
	})
	if err != nil {
		return nil, err
	}
	var report storage.Report
	if err := s.checkDerived(ctx, tx, &report); err != nil {
		return nil, err
	} else if !report.OK() {
		return nil, fmt.Errorf("the copy is not sound: %s", report.Problems[0])
	}
	for name, want := range counts {
		var have int
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM `+name).Scan(&have); err != nil {
			return nil, err
		} else if have != want {
			return nil, fmt.Errorf("the copy has %d %s, and its source %d", have, name, want)
		}
	}
	return counts, nil
}

// eachPage turns a source's records into rows, and hands them on in pages of one table.
func eachPage(ctx context.Context, source Source, handle func(*table, []record.Row) error) (storage.NoticeID, map[string]int, error) {
	counts := map[string]int{}
	for _, t := range tables {
		counts[t.name] = 0
	}
	var page []record.Row
	flush := func() error {
		full := page
		if page = nil; len(full) == 0 {
			return nil
		}
		counts[full[0].Table] += len(full)
		return handle(tableNamed(full[0].Table), full)
	}
	last, err := source.Export(ctx, func(name string, body []byte) error {
		t := tableNamed(name)
		if t == nil {
			return fmt.Errorf("the source has a table %s, which the database lacks", name)
		}
		row, err := t.reread(body)
		if err != nil {
			return fmt.Errorf("the source has a damaged record in %s (%w); `pawnpost check` says which", name, err)
		}
		if len(page) == pageSize || len(page) > 0 && page[0].Table != name {
			err = flush()
		}
		page = append(page, row)
		return err
	})
	if err == nil {
		err = flush()
	}
	return last, counts, err
}

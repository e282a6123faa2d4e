package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// pageSize is how many rows Check and Import have in hand at once.
const pageSize = 1000

// wholeTables lifts the settings that suit a bot's small queries.
const wholeTables = `SET LOCAL enable_seqscan = on; SET LOCAL statement_timeout = 0`

// Check reads one consistent view of the whole store, while bots go on: it decodes every
// record, replays every game and compares its outcome with the rules, and matches each
// row's columns and the indexes of puzzles and members with the records. Damage goes in the report; an
// error means that the check could not be made. Pages are left to pg_amcheck.
func (s *Store) Check(ctx context.Context) (storage.Report, error) {
	report := storage.Report{Records: map[string]int{}}
	err := s.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return pgx.BeginTxFunc(ctx, conn, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
			for _, t := range tables {
				if err := s.checkTable(ctx, tx, t, &report); err != nil {
					return err
				}
			}
			return s.checkDerived(ctx, tx, &report)
		})
	})
	return report, err
}

// storedRow is a row as Check reads it. Its Place is its ctid, and only a notice has an ID.
type storedRow struct {
	Place, Key string
	Body       []byte
	ID         uint64
}

func (a access) checkTable(ctx context.Context, tx pgx.Tx, t *table, report *storage.Report) error {
	report.Records[t.name] = 0
	id := "0"
	if t == notices {
		id = "id"
	}
	_, err := tx.Exec(ctx, fmt.Sprintf(`DECLARE all_%s CURSOR FOR %s SELECT ctid::text, concat_ws(' ', %s), %s, %s FROM %[1]s`,
		t.name, a.lacked, strings.Join(t.keys, ", "), t.body, id))
	for err == nil {
		rows, _ := tx.Query(ctx, fmt.Sprintf(`FETCH %d FROM all_%s`, pageSize, t.name), pgx.QueryExecModeExec)
		var page []storedRow
		if page, err = pgx.CollectRows(rows, pgx.RowToStructByPos[storedRow]); len(page) == 0 {
			break
		}
		report.Records[t.name] += len(page)
		batch := new(pgx.Batch)
		for _, stored := range page {
			want, err := t.reread(stored.Body)
			if err != nil {
				report.Add(fmt.Sprintf("%s %s: %v", t.name, stored.Key, err))
				continue
			}
			// An earlier release may have worded the body differently.
			if want.Body = stored.Body; t == notices {
				want.Key.IDs[1] = stored.ID
			}
			t.queueSearch(batch, want, func(place string) error {
				if place != stored.Place {
					report.Add(fmt.Sprintf("%s %s: its columns do not agree with its body", t.name, stored.Key))
				}
				return nil
			})
		}
		err = tx.SendBatch(ctx, batch).Close()
	}
	return err
}

// queueSearch looks, by its key, for a stored row that is exactly this one. found is
// told its ctid, which is empty if there is none.
func (t *table) queueSearch(batch *pgx.Batch, row record.Row, found func(place string) error) {
	batch.Queue(t.locate, t.columns(row)...).QueryRow(func(result pgx.Row) error {
		var place string
		if err := result.Scan(&place); err != nil {
			return err
		}
		return found(place)
	})
}

// derived has each index that a trigger keeps, with the rows that it should have.
var derived = [...]struct{ name, want string }{
	{"puzzle_themes", `SELECT guild, member, unnest(themes) AS theme, rating / 100 AS band, lot, id, rating FROM puzzles`},
	{"record_members", `SELECT unnest(members) AS member, guild, kind, key FROM records`},
}

func (a access) checkDerived(ctx context.Context, tx pgx.Tx, report *storage.Report) error {
	if _, err := tx.Exec(ctx, wholeTables); err != nil {
		return err
	}
	for _, index := range derived {
		var entries, wrong int
		err := tx.QueryRow(ctx, a.lacked+`SELECT count(have.guild), count(*) FILTER (WHERE have.guild IS NULL OR want.guild IS NULL)
			FROM `+index.name+` have NATURAL FULL JOIN (`+index.want+`) want`).Scan(&entries, &wrong)
		if err != nil {
			return err
		}
		if report.IndexEntries += entries; wrong > 0 {
			report.Add(fmt.Sprintf("%s: %d entries are missing or belong to no record", index.name, wrong))
		}
	}
	var early int
	err := tx.QueryRow(ctx, `SELECT count(*) FROM notices WHERE id > (SELECT last_value - (NOT is_called)::integer FROM notices_id_seq)`).Scan(&early)
	if early > 0 {
		report.Add(fmt.Sprintf("notices: %d have IDs that have not been given out yet", early))
	}
	return err
}

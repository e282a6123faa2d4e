package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"pawnpost/storage"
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

// storedRow is a row as Check reads it. Its Place is its ctid.
type storedRow struct {
	Place, Key string
	Body       []byte
	Serial     int64
}

func (a access) checkTable(ctx context.Context, tx pgx.Tx, t anyTable, report *storage.Report) error {
	name, l := t.describe()
	report.Records[name] = 0
	_, err := tx.Exec(ctx, fmt.Sprintf(`DECLARE all_%s CURSOR FOR %s SELECT ctid::text, concat_ws(' ', %s), %s FROM %[1]s`,
		name, a.lacked, strings.Join(l.all[:l.keyCount], ", "), l.selected))
	for err == nil {
		rows, _ := tx.Query(ctx, fmt.Sprintf(`FETCH %d FROM all_%s`, pageSize, name), pgx.QueryExecModeExec)
		var page []storedRow
		if page, err = pgx.CollectRows(rows, pgx.RowToStructByPos[storedRow]); len(page) == 0 {
			break
		}
		report.Records[name] += len(page)
		batch := new(pgx.Batch)
		for _, stored := range page {
			want, err := t.reread(stored.Body, storage.NoticeID(stored.Serial))
			if err != nil {
				report.Add(fmt.Sprintf("%s %s: %v", name, stored.Key, err))
				continue
			}
			want = l.withBody(want, stored.Body)
			l.find(batch, want, func(place string) error {
				if place != stored.Place {
					report.Add(fmt.Sprintf("%s %s: its columns do not agree with its body", name, stored.Key))
				}
				return nil
			})
		}
		err = tx.SendBatch(ctx, batch).Close()
	}
	return err
}

// withBody keeps a body as it is stored, since an earlier release may have worded it differently.
func (l layout) withBody(row values, body []byte) values {
	if l.all[len(l.all)-1] == "body" {
		row[len(row)-1] = string(body)
	}
	return row
}

// find queues a search, by its key, for the row that has exactly these values. found is
// told its ctid, which is empty if there is none.
func (l layout) find(batch *pgx.Batch, row values, found func(place string) error) {
	batch.Queue(l.locate, row...).QueryRow(func(result pgx.Row) error {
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

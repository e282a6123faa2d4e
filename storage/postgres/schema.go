package postgres

import (
	"context"
	_ "embed" // The migrations are built in.
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// history lists the migrations. The schema's version is how many have run. A released one
// is never edited, and whatever an older release would misread or drop needs a new one.
type history []string

//go:embed migrations/001-first.sql
var first string

//go:embed migrations/002-second.sql
var second string

var released = history{first, second}

// oldestReadable is the first schema that can be read without an upgrade.
const oldestReadable = 1

// lackedBy has, for each older schema, a clause that shows a query the tables that it lacks as empty.
var lackedBy = map[int]string{1: `WITH records (ctid, guild, kind, key, members, due, due_ns, body) AS (
		SELECT ctid, guild, ''::bytea, ''::bytea, ARRAY[guild], due, due_ns, body FROM servers WHERE false),
	record_members AS (SELECT unnest(members) AS member, guild, kind, key FROM records) `}

const oldestServer = 14

// schemaLock is the advisory lock of upgrades, which the function claim takes too.
const schemaLock = `SELECT pg_advisory_xact_lock(-1)`

// endLeases fences the processes of an older release.
const endLeases = `WITH ended AS (DELETE FROM owners RETURNING term) SELECT pg_advisory_xact_lock(term) FROM ended`

// prepare makes sure of the schema. Processes that start together take turns, and an
// upgrade happens whole or not at all.
func (h history) prepare(ctx context.Context, conn *pgx.Conn, upgrade bool) error {
	err := pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		version, err := versionOf(ctx, tx)
		switch {
		case err != nil || version == len(h):
			return err
		case version > len(h):
			return fmt.Errorf("%w (schema %d, and this one reads up to %d); upgrade Pawnpost", ErrNewer, version, len(h))
		case upgrade:
			return h.migrate(ctx, tx, version)
		case version == 0:
			return fmt.Errorf("%w; the bot makes them at its first start", ErrNoTables)
		default:
			return fmt.Errorf("%w; start Pawnpost once to upgrade it", ErrOutdated)
		}
	})
	switch refusal(err).Code {
	case nameTaken:
		return fmt.Errorf("%w; give Pawnpost a database of its own", err)
	case noPrivilege:
		return fmt.Errorf("%w; make the URL's user the database's owner", err)
	default:
		return err
	}
}

// versionOf takes the schema's lock, and refuses a server that cannot keep the records.
func versionOf(ctx context.Context, tx pgx.Tx) (version int, err error) {
	if _, err := tx.Exec(ctx, schemaLock); err != nil {
		return 0, err
	}
	var (
		server       int
		utf8, exists bool
	)
	err = tx.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding') = 'UTF8',
		EXISTS (SELECT FROM pg_tables WHERE tablename = 'pawnpost' AND schemaname = ANY (current_schemas(false)))`).Scan(&server, &utf8, &exists)
	switch {
	case err != nil:
		return 0, err
	case server < oldestServer:
		return 0, fmt.Errorf("the server has version %d, and Pawnpost needs %d or later", server, oldestServer)
	case !utf8:
		return 0, errors.New("the database's encoding is not UTF8; make one with: createdb --encoding UTF8 --template template0")
	case !exists:
		return 0, nil
	}
	return version, tx.QueryRow(ctx, `SELECT version FROM pawnpost`).Scan(&version)
}

func (h history) migrate(ctx context.Context, tx pgx.Tx, from int) error {
	begin := endLeases
	if from == 0 {
		begin = `CREATE TABLE pawnpost (version integer NOT NULL); INSERT INTO pawnpost VALUES (0)`
	}
	for _, step := range append(history{begin}, h[from:]...) {
		if _, err := tx.Exec(ctx, step); err != nil {
			return fmt.Errorf("cannot bring the schema from version %d to %d: %w", from, len(h), err)
		}
	}
	_, err := tx.Exec(ctx, `UPDATE pawnpost SET version = $1`, len(h))
	return err
}

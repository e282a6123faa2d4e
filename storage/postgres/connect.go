package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultConnections = 16
	connectLimit       = 5 * time.Second
)

// Every query has an index. Prepared statements are kept to them, since their plans may
// date from when a table was empty. An answered move must be on disk, and a commit's
// checks count on seeing the latest versions.
const sessionSettings = `
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; SET max_parallel_workers_per_gather = 0;
	SET default_transaction_isolation = 'read committed';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

var errBadURL = errors.New("the PostgreSQL URL cannot be read; write it as postgres://user:password@host:5432/database, " +
	"with %40 for @ and %2F for / in the password, and check its options and the files that they name")

// parseURL does not pass on the driver's error, which may quote a malformed password.
func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	// A stray @ or / in a password makes the rest of it pass for a host, a database or an option.
	if err != nil || strings.Contains(fmt.Sprint(config.ConnConfig.Host, config.ConnConfig.Database, config.ConnConfig.RuntimeParams), "@") {
		return nil, errBadURL
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	config.PingTimeout = cmp.Or(config.PingTimeout, connectLimit)
	conn := config.ConnConfig
	conn.ConnectTimeout = cmp.Or(conn.ConnectTimeout, connectLimit)
	conn.RuntimeParams["application_name"] = cmp.Or(conn.RuntimeParams["application_name"], "pawnpost")
	conn.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		return conn.Exec(ctx, sessionSettings).Close()
	}
	return config, nil
}

func placeOf(config *pgx.ConnConfig) string {
	return fmt.Sprintf("PostgreSQL at %s/%s", net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))), cmp.Or(config.Database, config.User))
}

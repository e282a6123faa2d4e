// Package postgres is the store for several processes: one PostgreSQL database,
// of version 14 or later.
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

	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

// Store is a storage.Shared in a database.
type Store struct {
	access
	keeper *keeper
	place  string
}

var _ storage.Shared = (*Store)(nil)

// Open connects to the database that a URL names, and creates or upgrades its tables.
// The database must exist. No error ever holds the URL's password.
func Open(ctx context.Context, url string) (*Store, error) { return released.open(ctx, url, true) }

// OpenExisting is Open for a database that has this release's tables already. It
// changes nothing, and may be used while bots run.
func OpenExisting(ctx context.Context, url string) (*Store, error) {
	return released.open(ctx, url, false)
}

// OpenToRead is OpenExisting for reads and [Store.Check] alone, which also work on the
// tables of an earlier release.
func OpenToRead(ctx context.Context, url string) (s *Store, err error) {
	for version := len(released); version >= oldestReadable; version-- {
		if s, err = released[:version].open(ctx, url, false); !errors.Is(err, ErrOutdated) {
			break
		}
	}
	return s, err
}

func (h history) open(ctx context.Context, url string, upgrade bool) (*Store, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	s := &Store{access: newAccess(pool, lackedBy[len(h)], nil), place: placeOf(config.ConnConfig)}
	err = s.use(ctx, func(ctx context.Context, conn *pgx.Conn) error { return h.prepare(ctx, conn, upgrade) })
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("%s: %w", s, err)
	}
	s.keeper = newKeeper(config.ConnConfig, len(h))
	return s, nil
}

// String names the server and the database, without the password.
func (s *Store) String() string { return s.place }

// Close ends all leases and waits for commits in flight. Closing again is harmless.
func (s *Store) Close() error {
	s.keeper.close()
	s.pool.Close()
	return nil
}

// access has the reads and the write of a store, or of one of its leases.
type access struct {
	*reader
	pool *pgxpool.Pool
	// lacked begins each query. It is empty unless the schema is an older one.
	lacked string
	// term is nil outside a lease.
	term *term
}

// reader is embedded under a name that is not exported.
type reader = record.Reader

func newAccess(pool *pgxpool.Pool, lacked string, t *term) access {
	a := access{pool: pool, lacked: lacked, term: t}
	a.reader = record.NewReader(a.find)
	return a
}

// acquire lets a shard's owner wait for a pooled connection if the server will grant no more.
func (a access) acquire(ctx context.Context) (*pgxpool.Conn, error) {
	const pause = 50 * time.Millisecond
	for {
		conn, err := a.pool.Acquire(ctx)
		if refused, is := errors.AsType[*pgconn.PgError](err); !is || refused.Code != tooManyClients || a.term == nil {
			return conn, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}

// use lends work a connection. Under a lease, a lost connection ends the lease, and the
// lease's end cancels the work.
func (a access) use(ctx context.Context, work func(context.Context, *pgx.Conn) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := a.term.ended(); err != nil {
		return err
	}
	bound, release := a.term.bind(ctx)
	defer release()
	conn, err := a.acquire(bound)
	if err == nil {
		defer conn.Release()
		if err = work(bound, conn.Conn()); err == nil || !conn.Conn().IsClosed() && !isReadOnly(err) {
			return err
		}
	}
	switch {
	case errors.Is(err, storage.ErrInDoubt):
	case ctx.Err() != nil:
		return ctx.Err()
	case a.term.ended() != nil:
		return a.term.ended()
	default:
		err = explainConnection(err)
	}
	a.term.end(err)
	return err
}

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

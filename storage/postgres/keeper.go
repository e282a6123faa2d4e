package postgres

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// pingEvery is also the longest that mail waits.
	pingEvery = 200 * time.Millisecond
	// An owner stands down after giveUpAfter without an answer, which is before the server
	// ends its silent session and frees its shards.
	giveUpAfter    = 5 * time.Second
	keeperSettings = `SET idle_session_timeout = '7s'; SET lock_timeout = '2s'; LISTEN ` + mailChannel

	mailChannel = "pawnpost"
	// A shard's advisory lock is (lockBase + count, ID).
	lockBase  = 'P' << 24
	maxShards = 1<<24 - 1
)

var errClosed = errors.New("the store is closed")

// keeper has the one connection that holds all of a process's shards.
type keeper struct {
	config *pgx.ConnConfig
	schema int
	ctx    context.Context
	stop   context.CancelFunc
	pings  sync.WaitGroup

	// mu is held for each use of conn, which is nil until a claim needs it.
	mu    sync.Mutex
	conn  *pgx.Conn
	terms map[storage.Share]*term
	// heard is when the latest request that got an answer was sent.
	heard time.Time
}

func newKeeper(config *pgx.ConnConfig, schema int) *keeper {
	k := &keeper{config: config.Copy(), schema: schema, terms: map[storage.Share]*term{}}
	k.config.OnNotification = k.forward
	k.ctx, k.stop = context.WithCancel(context.Background())
	k.pings.Go(k.keepAlive)
	return k
}

func (k *keeper) keepAlive() {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-k.ctx.Done():
			return
		case <-ticker.C:
		}
		k.mu.Lock()
		if k.conn != nil {
			_ = k.ask(k.conn.Ping)
		}
		k.mu.Unlock()
	}
}

// forward runs during a request, and so under mu.
func (k *keeper) forward(_ *pgconn.PgConn, n *pgconn.Notification) {
	guild, _ := ids.Parse[ids.Guild](n.Payload)
	for share, t := range k.terms {
		if share.Has(guild) {
			select {
			case t.mail <- struct{}{}:
			default:
			}
		}
	}
}

// ask makes a request. Unless the server answers it in time, every term ends.
func (k *keeper) ask(request func(context.Context) error) error {
	sent := time.Now()
	ctx, cancel := context.WithDeadline(k.ctx, k.heard.Add(giveUpAfter))
	defer cancel()
	err := request(ctx)
	if err == nil || refusal(err).Code != "" && !isReadOnly(err) {
		k.heard = sent
		return err
	}
	err = explainConnection(err)
	k.hangUp(err)
	return err
}

func (k *keeper) hangUp(cause error) {
	for _, t := range k.terms {
		t.end(cause)
	}
	clear(k.terms)
	if k.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = k.conn.Close(ctx)
		k.conn = nil
	}
}

func (k *keeper) connect(ctx context.Context) (err error) {
	if k.conn, err = pgx.ConnectConfig(ctx, k.config); err != nil {
		return explainConnection(err)
	}
	k.heard = time.Now()
	if err = k.exec(keeperSettings); err != nil {
		k.hangUp(err)
	}
	return err
}

func (k *keeper) exec(sql string, args ...any) error {
	return k.ask(func(ctx context.Context) error {
		_, err := k.conn.Exec(ctx, sql, args...)
		return err
	})
}

func (k *keeper) claim(ctx context.Context, share storage.Share) (*term, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch {
	case k.ctx.Err() != nil:
		return nil, errClosed
	case k.terms[share] != nil: // The server would grant a session its own lock again.
		return nil, storage.ErrTaken
	case k.conn == nil:
		if err := k.connect(ctx); err != nil {
			return nil, err
		}
	}
	t := &term{share: share, mail: make(chan struct{}, 1)}
	err := k.ask(func(ctx context.Context) error {
		return k.conn.QueryRow(ctx, `SELECT claim($1, $2, $3, $4)`, lockBase, share.Count, uint32(share.ID), k.schema).Scan(&t.number)
	})
	switch code := refusal(err).Code; {
	case code == schemaNewer:
		return nil, fmt.Errorf("%w; upgrade Pawnpost", ErrNewer)
	case code == lockTimeout:
		k.unlock(share)
		return nil, storage.ErrTaken
	case err != nil:
		k.unlock(share)
		return nil, err
	case t.number < 0:
		return nil, fmt.Errorf("%w: %w: it has %d, and this one %d", storage.ErrTaken, storage.ErrOtherCount, -t.number, share.Count)
	case t.number == 0:
		return nil, storage.ErrTaken
	}
	t.ctx, t.cancel = context.WithCancelCause(context.Background())
	k.terms[share] = t
	return t, nil
}

func (k *keeper) release(t *term) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.terms[t.share] == t {
		delete(k.terms, t.share)
		k.unlock(t.share)
	}
}

// unlock frees a shard's lock, which outlives even a transaction that failed.
func (k *keeper) unlock(share storage.Share) {
	if k.conn == nil {
		return
	}
	if err := k.exec(`SELECT pg_advisory_unlock($1::integer, $2::integer)`, lockBase+share.Count, uint32(share.ID)); err != nil {
		k.hangUp(err)
	}
}

func (k *keeper) close() {
	k.stop()
	k.pings.Wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	k.hangUp(errClosed)
}

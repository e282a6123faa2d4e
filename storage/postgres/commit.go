package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// commitLimit is how long a commit may go unanswered before it is in doubt.
const commitLimit = time.Minute

const (
	addNotice = `INSERT INTO notices (queue, guild, body) VALUES ($1, $2, $3)`
	// It comes last in a commit and waits for no lock, so it cannot be part of a deadlock.
	dropOldReceipts = `DELETE FROM receipts WHERE event = ANY (ARRAY (
		SELECT event FROM receipts WHERE event < $1 AND event <> $2 ORDER BY event LIMIT $3 FOR UPDATE SKIP LOCKED))`
)

// Commit implements storage.Store, in one round trip: the statements travel together as one
// transaction, and the server calls it off at the first that finds another version.
//
// After any error but storage.ErrInDoubt the change is not in the store. So a context that
// ends once the change is on its way has no effect.
func (a access) Commit(ctx context.Context, change storage.Change) error {
	batch, err := a.statements(change)
	if err != nil {
		return err
	}
	return a.use(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		ctx, release := a.term.bind(context.WithoutCancel(ctx))
		defer release()
		ctx, cancel := context.WithTimeout(ctx, commitLimit)
		defer cancel()
		return a.outcome(conn.SendBatch(ctx, batch).Close(), conn)
	})
}

func (a access) outcome(err error, conn *pgx.Conn) error {
	switch refused := refusal(err); {
	case err == nil:
		return nil
	case refused.Code == uniqueViolation && refused.TableName == receipts.name:
		return storage.ErrRepeat
	case refused.Code == uniqueViolation || refused.Code == versionChanged:
		return storage.ErrConflict
	case refused.Code == termOver:
		a.term.end(storage.ErrTaken)
		return a.term.ended()
	case refused.Code == "" && conn.IsClosed() && !pgconn.SafeToRetry(err):
		return fmt.Errorf("%w: %w", storage.ErrInDoubt, explainConnection(err))
	default:
		return fmt.Errorf("cannot write to the database: %w", err)
	}
}

// statements locks the receipt first, so that a repeat outranks a conflict, and then the
// rows in the order of the plan.
func (a access) statements(change storage.Change) (*pgx.Batch, error) {
	writes, err := record.Plan(change)
	if err != nil {
		return nil, err
	}
	batch := new(pgx.Batch)
	if a.term != nil {
		batch.Queue(`SELECT hold($1)`, a.term.number)
	}
	if change.Receipt != 0 {
		batch.Queue(receipts.insert, uint64(change.Receipt))
	}
	for _, w := range writes {
		sql, args := tableNamed(w.Table).statement(w)
		batch.Queue(sql, args...)
	}
	if change.EraseServer != 0 {
		batch.Queue(`SELECT erase_server($1, $2)`, uint64(change.EraseServer), storage.EraseBatch)
	}
	for _, n := range change.Notices {
		n.ID = 0
		w, err := record.Notices.Put(n)
		if err != nil {
			return nil, err
		}
		batch.Queue(addNotice, uint64(n.Queue), uint64(n.Guild), string(w.Body))
		if a.term == nil || !a.term.share.Has(n.Guild) {
			batch.Queue(`SELECT pg_notify($1, $2)`, mailChannel, ids.Format(n.Guild))
		}
	}
	if change.DropReceiptsBefore != 0 {
		batch.Queue(dropOldReceipts, uint64(change.DropReceiptsBefore), uint64(change.Receipt), storage.ReceiptBatch)
	}
	return batch, nil
}

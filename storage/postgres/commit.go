package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"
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
// rows in the one order that all commits keep to, so that none can deadlock.
func (a access) statements(change storage.Change) (*pgx.Batch, error) {
	var p plan
	add(&p, games.put, change.Games)
	add(&p, challenges.put, change.Challenges)
	add(&p, members.put, change.Members)
	add(&p, shards.put, change.Shards)
	add(&p, servers.put, change.Servers)
	add(&p, puzzles.put, change.Puzzles)
	add(&p, attempts.put, change.Attempts)
	add(&p, posts.put, change.PuzzlePosts)
	add(&p, tournaments.put, change.Tournaments)
	add(&p, records.put, change.Records)
	add(&p, rulings.put, change.Rulings)
	add(&p, reviews.put, change.Reviews)
	add(&p, rulings.replace, change.Redacted)
	add(&p, puzzles.drop, change.DropPuzzles)
	add(&p, attempts.drop, change.DropAttempts)
	add(&p, challenges.drop, change.DropChallenges)
	add(&p, members.drop, change.DropMembers)
	add(&p, records.drop, change.DropRecords)
	p.refuseDoubles()
	add(&p, notices.drop, change.DropNotices)
	slices.SortFunc(p.writes, func(a, b write) int { return strings.Compare(a.place, b.place) })
	add(&p, newNotice, change.Notices)
	if p.err != nil {
		return nil, p.err
	}
	if change.EraseServer != 0 && len(p.writes) > 0 {
		return nil, record.ErrErasureNotAlone
	}

	batch := new(pgx.Batch)
	if a.term != nil {
		batch.Queue(`SELECT hold($1)`, a.term.number)
	}
	if change.Receipt != 0 {
		batch.Queue(receipts.insert, uint64(change.Receipt))
	}
	for _, w := range p.writes {
		batch.Queue(w.sql, w.args...)
	}
	if change.EraseServer != 0 {
		batch.Queue(`SELECT erase_server($1, $2)`, uint64(change.EraseServer), storage.EraseBatch)
	}
	for _, n := range change.Notices {
		if a.term == nil || !a.term.share.Has(n.Guild) {
			batch.Queue(`SELECT pg_notify($1, $2)`, mailChannel, ids.Format(n.Guild))
		}
	}
	if change.DropReceiptsBefore != 0 {
		batch.Queue(dropOldReceipts, uint64(change.DropReceiptsBefore), uint64(change.Receipt), storage.ReceiptBatch)
	}
	return batch, nil
}

func newNotice(n storage.Notice) (write, error) {
	row, err := notices.row(n)
	if err != nil {
		return write{}, err
	}
	return write{sql: addNotice, args: values{uint64(n.Queue), uint64(n.Guild), row[len(row)-1]}}, nil
}

// plan gathers a change's writes, or a reason why it is malformed.
type plan struct {
	writes []write
	err    error
}

func add[T any](p *plan, toWrite func(T) (write, error), records []T) {
	for _, record := range records {
		w, err := toWrite(record)
		if err != nil {
			p.err = err
			return
		}
		p.writes = append(p.writes, w)
	}
}

func (p *plan) refuseDoubles() {
	seen := make(map[string]bool, len(p.writes))
	for _, w := range p.writes {
		if seen[w.place] {
			p.err = fmt.Errorf("%s appears twice in one change", w.place)
		}
		seen[w.place] = true
	}
}

package bolt

import (
	"bytes"
	"fmt"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// prepared is a change with its records encoded, which each caller does for
// itself before it waits for its turn.
type prepared struct {
	receipt            ids.Event
	writes             []write
	notices            []storage.Notice
	dropReceiptsBefore ids.Event
	eraseServer        ids.Guild
	err                error
}

func prepare(change storage.Change) (*prepared, error) {
	p := &prepared{receipt: change.Receipt, notices: change.Notices, dropReceiptsBefore: change.DropReceiptsBefore, eraseServer: change.EraseServer}
	add(p, games.put, change.Games...)
	add(p, challenges.put, change.Challenges...)
	add(p, members.put, change.Members...)
	add(p, shards.put, change.Shards...)
	add(p, servers.put, change.Servers...)
	add(p, puzzles.put, change.Puzzles...)
	add(p, attempts.put, change.Attempts...)
	add(p, posts.put, change.PuzzlePosts...)
	add(p, tournaments.put, change.Tournaments...)
	add(p, records.put, change.Records...)
	add(p, rulings.put, change.Rulings...)
	add(p, reviews.put, change.Reviews...)
	add(p, rulings.replace, change.Redacted...)
	add(p, puzzles.drop, change.DropPuzzles...)
	add(p, attempts.drop, change.DropAttempts...)
	add(p, challenges.drop, change.DropChallenges...)
	add(p, members.drop, change.DropMembers...)
	add(p, records.drop, change.DropRecords...)
	p.refuseDoubles()
	add(p, notices.drop, change.DropNotices...)
	if p.eraseServer != 0 && len(p.writes)+len(p.notices) > 0 {
		return nil, record.ErrErasureNotAlone
	}
	if change.Receipt != 0 {
		add(p, receipts.put, change.Receipt)
	}
	return p, p.err
}

func add[T any](p *prepared, toWrite func(T) (write, error), records ...T) {
	for _, record := range records {
		w, err := toWrite(record)
		if err != nil {
			p.err = err
			return
		}
		p.writes = append(p.writes, w)
	}
}

func (p *prepared) refuseDoubles() {
	type place struct {
		table bucket
		key   string
	}
	seen := make(map[place]bool)
	for _, w := range p.writes {
		at := place{w.table, string(w.key)}
		if seen[at] {
			p.err = fmt.Errorf("%s appears twice in one change", w.table.at(w.key))
		}
		seen[at] = true
	}
}

// verified is a change that will apply to the transaction in which it was verified.
type verified struct {
	writes       []write
	old          []row
	lastNotice   uint64
	dropReceipts []key
}

// verify finds every reason to refuse a change, without writing anything. That is
// what lets changes share a transaction.
func (p *prepared) verify(tx *bbolt.Tx) (verified, error) {
	if repeat, err := handled(tx, p.receipt); err != nil {
		return verified{}, err
	} else if repeat {
		return verified{}, storage.ErrRepeat
	}
	v := verified{writes: slices.Clip(p.writes), dropReceipts: oldReceipts(tx, p.dropReceiptsBefore)}
	if p.eraseServer != 0 {
		drops, err := erasure(tx, p.eraseServer)
		if err != nil {
			return verified{}, err
		}
		v.writes = append(v.writes, drops...)
	}
	for i, notice := range p.notices {
		v.lastNotice = outbox.in(tx).Sequence() + uint64(i) + 1
		notice.ID = storage.NoticeID(v.lastNotice)
		w, err := notices.put(notice)
		if err != nil {
			return verified{}, err
		}
		v.writes = append(v.writes, w)
	}
	for _, w := range v.writes {
		old, err := w.verify(tx)
		if err != nil {
			return verified{}, err
		}
		v.old = append(v.old, old)
	}
	return v, nil
}

// oldReceipts lists receipts in one pass. A cursor that deleted as it went would
// cross the pages that it had emptied again and again.
func oldReceipts(tx *bbolt.Tx, before ids.Event) (old []key) {
	if before == 0 {
		return nil
	}
	end, cursor := receipts.key(before), receipts.name.in(tx).Cursor()
	for k, _ := cursor.First(); k != nil && bytes.Compare(k, end) < 0 && len(old) < storage.ReceiptBatch; k, _ = cursor.Next() {
		old = append(old, k)
	}
	return old
}

func (v verified) empty() bool { return len(v.writes)+len(v.dropReceipts) == 0 }

func (v verified) apply(tx *bbolt.Tx) error {
	for _, k := range v.dropReceipts {
		if err := receipts.name.in(tx).Delete(k); err != nil {
			return err
		}
	}
	for i, w := range v.writes {
		if err := w.apply(tx, v.old[i]); err != nil {
			return err
		}
	}
	if v.lastNotice == 0 {
		return nil
	}
	return outbox.in(tx).SetSequence(v.lastNotice)
}

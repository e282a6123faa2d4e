package bolt

import (
	"bytes"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// prepared is a change with its records encoded, which each caller does for
// itself before it waits for its turn.
type prepared struct {
	storage.Change
	writes    []write
	shelvings map[storage.Shelf]*shelving
}

func prepare(change storage.Change) (*prepared, error) {
	planned, err := record.Plan(change)
	if err == nil && change.Receipt != 0 {
		var receipt record.Write
		receipt, err = record.Receipts.Put(change.Receipt)
		planned = append(planned, receipt)
	}
	if err != nil {
		return nil, err
	}
	p := &prepared{Change: change}
	if len(change.Puzzles)+len(change.DropPuzzles) > 0 {
		p.shelvings, planned = shelvings(change, planned)
	}
	for _, w := range planned {
		p.writes = append(p.writes, writeOf(w))
	}
	return p, nil
}

// verified is a change that will apply to the transaction in which it was verified.
type verified struct {
	writes       []write
	old          []row
	lastNotice   uint64
	dropReceipts []key
	packs        []newPack
	dropPacks    []key
}

// verify finds every reason to refuse a change, without writing anything. That is
// what lets changes share a transaction.
func (p *prepared) verify(s *Store, tx *bbolt.Tx) (verified, error) {
	if receipt, err := receipts.row(tx, keyOf(uint64(p.Receipt))); err != nil {
		return verified{}, err
	} else if receipt.version != 0 {
		return verified{}, storage.ErrRepeat
	}
	v := verified{writes: slices.Clip(p.writes), dropReceipts: oldReceipts(tx, p.DropReceiptsBefore)}
	if p.EraseServer != 0 {
		drops, err := erasure(tx, p.EraseServer)
		if err != nil {
			return verified{}, err
		}
		v.writes, v.dropPacks = append(v.writes, drops...), packKeys(tx, shelvesOf(p.EraseServer))
	}
	for _, shelving := range p.shelvings {
		if err := shelving.verify(s, tx, &v); err != nil {
			return verified{}, err
		}
	}
	for i, notice := range p.Notices {
		v.lastNotice = outbox.in(tx).Sequence() + uint64(i) + 1
		notice.ID = storage.NoticeID(v.lastNotice)
		w, err := record.Notices.Put(notice)
		if err != nil {
			return verified{}, err
		}
		v.writes = append(v.writes, writeOf(w))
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
	end, cursor := keyOf(uint64(before)), receipts.in(tx).Cursor()
	for k, _ := cursor.First(); k != nil && bytes.Compare(k, end) < 0 && len(old) < storage.ReceiptBatch; k, _ = cursor.Next() {
		old = append(old, k)
	}
	return old
}

func (v verified) empty() bool {
	return len(v.writes)+len(v.dropReceipts)+len(v.packs)+len(v.dropPacks) == 0
}

func (v verified) apply(tx *bbolt.Tx) error {
	for _, k := range v.dropReceipts {
		if err := receipts.in(tx).Delete(k); err != nil {
			return err
		}
	}
	for _, k := range v.dropPacks {
		if err := packs.in(tx).DeleteBucket(k); err != nil {
			return err
		}
	}
	for _, p := range v.packs {
		if err := putPack(tx, p.shelf.Guild, p.name, p.data); err != nil {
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

package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/storage"
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/internal/record"
)

// Report is what Check found.
type Report = storage.Report

// note lists damage as a problem, and returns any other error.
func note(r *Report, err error) error {
	d, is := errors.AsType[*damage](err)
	if !is {
		return err
	}
	r.Add(d.cause)
	return nil
}

// Check reads the whole store: it verifies the pages, decodes every record,
// replays every game and compares its outcome with the rules, and matches indexes
// and records both ways. Damage goes in the report; an error means that the check
// could not be made. Commits wait while the pages are verified.
func (s *Store) Check(ctx context.Context) (Report, error) {
	report := Report{Records: make(map[string]int)}
	// Records are reached through the pages, so bad pages end the check.
	if sound, err := s.checkPages(ctx, &report); !sound || err != nil {
		return report, note(&report, err)
	}
	err := s.inspect(ctx, func(tx *bbolt.Tx) error {
		c := checker{store: s, tx: tx, report: &report, cancelled: ctx.Err, claimed: make(map[bucket]map[string]bool)}
		return c.run()
	})
	return report, note(&report, err)
}

// requireSoundPages returns the first problem with the pages as an error.
func (s *Store) requireSoundPages(ctx context.Context) error {
	var report Report
	if _, err := s.checkPages(ctx, &report); err != nil || report.OK() {
		return err
	}
	return inFile(s.path, damaged("%s", report.Problems[0]))
}

func (s *Store) checkPages(ctx context.Context, report *Report) (sound bool, err error) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	return read(ctx, s, func(tx *bbolt.Tx) (bool, error) {
		pages, err := readHeader(s.file, tx)
		if err != nil {
			return false, err
		}
		if err := cmp.Or(pages.checkFreelist(), pages.checkTree(ctx, pages.root, make(map[uint64]bool))); err != nil {
			return false, err
		}
		if pages.spareLost { // bbolt's check would stop there.
			return true, note(report, errSpareLost)
		}
		for fault := range tx.Check() {
			_ = note(report, damaged("%.300v", fault))
		}
		return true, nil
	})
}

type checker struct {
	store     *Store
	tx        *bbolt.Tx
	report    *Report
	cancelled func() error
	// claimed has the keys of each index that belong to a record.
	claimed map[bucket]map[string]bool
}

func (c checker) run() error {
	for _, index := range indexes {
		c.claimed[index] = make(map[string]bool)
	}
	for _, t := range record.Tables {
		count, err := c.each(bucketOf(t), func(k key, value []byte) error { return c.checkRow(t, k, unmarshalRow(value)) })
		if c.report.Records[t.String()] = count; err != nil {
			return err
		}
	}
	for _, index := range indexes {
		count, err := c.each(index, func(k key, _ []byte) error {
			if !c.claimed[index][string(k)] {
				return index.damaged(k, "it belongs to no readable record")
			}
			return nil
		})
		if c.report.IndexEntries += count; err != nil {
			return err
		}
	}
	return c.checkPacks()
}

// checkPacks verifies every pack, and counts their puzzles if all are sound.
func (c checker) checkPacks() error {
	if packs.newerThan(c.tx) {
		return nil
	}
	paths, missing, listErr := c.store.library.list()
	if _, err := c.each(dropped, func(key, []byte) error { return nil }); err != nil || listErr != nil {
		return cmp.Or(err, listErr)
	}
	for _, path := range missing {
		c.report.Add("its pack of puzzles " + path + " is missing")
	}
	sound := true
	verify := func(p placed, err error) error {
		if err == nil {
			err = p.blame(p.Verify(func(body []byte) (pack.Entry, error) {
				read, err := record.Puzzles.Reread(body)
				return packEntry(read), err
			}))
		}
		sound = sound && err == nil
		if d, is := errors.AsType[*damage](err); is && p.path != "" {
			err = damaged("%s; %s", d.cause, d.advice)
		}
		return cmp.Or(c.cancelled(), note(c.report, err))
	}
	for _, k := range packKeys(c.tx, nil) {
		if err := verify(openPack(c.tx, k)); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := verify(openPackFile(path)); err != nil {
			return err
		}
	}
	if !sound {
		return nil
	}
	return c.store.eachPacked(c.tx, func([]byte) error {
		c.report.Records[string(puzzles)]++
		return c.cancelled()
	})
}

// each checks every value of a bucket, and goes on past damaged ones.
func (c checker) each(b bucket, check func(key, []byte) error) (count int, err error) {
	if b.newerThan(c.tx) {
		return 0, nil
	}
	found := b.in(c.tx)
	if found == nil {
		return 0, damaged("%s is missing", b)
	}
	err = found.ForEach(func(k, sealed []byte) error {
		count++
		return cmp.Or(c.cancelled(), note(c.report, guard(func() error {
			value, err := b.unseal(k, sealed)
			if err != nil {
				return err
			}
			return check(k, value)
		})))
	})
	return count, err
}

func (c checker) checkRow(t record.AnyTable, k key, stored row) error {
	name := bucketOf(t)
	for _, e := range stored.entries {
		if keys, known := c.claimed[e.index]; known {
			keys[string(e.key)] = true
		}
	}
	want, err := t.Reread(stored.body)
	if err != nil {
		return name.damagedBy(k, err)
	}
	entries := entriesOf(want)
	switch notice, _ := want.Record.(storage.Notice); {
	case notice.ID != 0 && uint64(notice.ID) > outbox.in(c.tx).Sequence():
		return name.damaged(k, "its ID has not been given out yet")
	case !bytes.Equal(k, name.keyFor(want.Key)) || stored.version != want.Version:
		return name.damaged(k, "it is stored under another ID or version than its own")
	case !slices.EqualFunc(stored.entries, entries, entry.samePlace):
		return name.damaged(k, "it lists other index entries than it should have")
	}
	for _, e := range entries {
		if !bytes.Equal(e.index.in(c.tx).Get(e.key), seal(e.key, e.value)) {
			return name.damaged(k, "its entry in "+string(e.index)+" is missing or wrong")
		}
	}
	return nil
}

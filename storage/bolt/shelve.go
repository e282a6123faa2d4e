package bolt

import (
	"slices"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/internal/record"
)

// leastPack is the fewest puzzles for which a pack in the store's file is worth its head.
const leastPack = 100

// shelving is what a change does to one shelf that may have packs.
type shelving struct {
	shelf   storage.Shelf
	added   []puzzle.ID
	removed []puzzle.ID
	// rows are the added puzzles that built holds, if there are enough for a pack.
	rows  []record.Write
	built []newPack
}

type newPack struct {
	shelf storage.Shelf
	name  string
	data  []byte
}

func build(on storage.Shelf, entries []pack.Entry) newPack {
	data := pack.Build(entries)
	return newPack{on, nameOf(data), data}
}

// packable leaves as rows the puzzles that come and go one by one.
func packable(p storage.Puzzle) bool { return p.Shelf.Member == 0 && !p.Unlisted }

// shelvings sorts a change's puzzles by shelf, and returns the writes that are left once those for packs are taken out.
func shelvings(change storage.Change, planned []record.Write) (all map[storage.Shelf]*shelving, rest []record.Write) {
	all = map[storage.Shelf]*shelving{}
	of := func(p storage.Puzzle) *shelving {
		if all[p.Shelf] == nil {
			all[p.Shelf] = &shelving{shelf: p.Shelf}
		}
		return all[p.Shelf]
	}
	for _, p := range change.DropPuzzles {
		of(p).removed = append(of(p).removed, p.ID)
	}
	for _, w := range planned {
		p, adds := w.Record.(storage.Puzzle)
		if adds {
			of(p).added = append(of(p).added, p.ID)
		}
		if adds && packable(p) {
			of(p).rows = append(of(p).rows, w)
		} else {
			rest = append(rest, w)
		}
	}
	for _, s := range all {
		if slices.Sort(s.added); len(s.rows) < leastPack {
			rest, s.rows = append(rest, s.rows...), nil
		}
		for part := range slices.Chunk(s.rows, pack.MaxPuzzles) {
			entries := make([]pack.Entry, len(part))
			for i, w := range part {
				entries[i] = packEntry(w.Row)
			}
			s.built = append(s.built, build(s.shelf, entries))
		}
	}
	return all, rest
}

// verify refuses a puzzle that the shelf has, and adds to v what packs need.
func (s *shelving) verify(store *Store, tx *bbolt.Tx, v *verified) error {
	on, err := store.shelf(tx, s.shelf)
	if err != nil {
		return err
	}
	held, comesBack := lookIn(on.packs...).has, false
	for _, id := range s.added {
		inPack, err := held(id)
		switch wasDropped := on.hasDropped(id); {
		case err != nil:
			return err
		case on.hasRow(id) || inPack && !wasDropped:
			return storage.ErrConflict
		case wasDropped:
			comesBack = true
		}
	}
	for _, id := range s.removed {
		if inPack, err := held(id); err != nil {
			return err
		} else if mark := (row{version: 1}); inPack {
			v.writes = append(v.writes, write{table: dropped, key: on.key(id), anyVersion: true, sealed: seal(on.key(id), mark.marshal())})
		}
	}
	if !comesBack {
		v.packs = append(v.packs, s.built...)
		return nil
	}
	// What hides the old puzzle would hide the new one in any pack.
	for _, w := range s.rows {
		v.writes = append(v.writes, writeOf(w))
	}
	return nil
}

package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"go.etcd.io/bbolt"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/internal/record"
)

const (
	// unpackedKey is in the identity of a file whose puzzles belong in packs or in the library.
	unpackedKey = "unpacked"
	// copyBatch is the bytes in each transaction of a copy.
	copyBatch = 4 << 20
)

func askToPack(tx *bbolt.Tx) error { return identity.in(tx).Put([]byte(unpackedKey), []byte("yes")) }

// hasRowsToPack reports whether a file has puzzles for everyone, or enough for a pack.
func hasRowsToPack(tx *bbolt.Tx) bool {
	cursor := puzzles.in(tx).Cursor()
	k, _ := cursor.First()
	forEveryone := bytes.HasPrefix(k, shelfKey(storage.Shelf{}))
	for i := 1; i < leastPack && k != nil; i++ {
		k, _ = cursor.Next()
	}
	return forEveryone || k != nil
}

// OpenPacked is [Open], and makes a file small that has come from a backup or the first release. It moves
// everyone's puzzles to the [Library], packs those of servers, and puts a copy without them in the file's place.
//
// The store is whole at every step. If a step fails, it is opened as it is, and warn is told why.
func OpenPacked(path string, warn func(error)) (*Store, error) {
	s, err := Open(path)
	if err != nil {
		return nil, err
	}
	var asked bool
	err = s.view(func(tx *bbolt.Tx) error {
		asked = identity.in(tx).Get([]byte(unpackedKey)) != nil
		return nil
	})
	if err == nil && !asked {
		return s, nil
	}
	if _, missing, _ := s.library.list(); len(missing) > 0 {
		warn(fmt.Errorf("%s is a snapshot that lacks %d of its packs of puzzles, from %s; import those again", path, len(missing), s.library.lenders[0]))
	}
	if err == nil {
		err = s.repack()
	}
	if err = errors.Join(err, s.Close()); err != nil {
		warn(fmt.Errorf("cannot pack the puzzles in %s: %w", path, err))
	}
	return Open(path)
}

// repack leaves the store fit only to be closed.
func (s *Store) repack() error {
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	if err := s.requireSoundPages(context.Background()); err != nil {
		return err
	}
	library, err := OpenLibrary(path)
	if err != nil {
		return err
	}
	defer func() { _ = library.Close() }()
	draft, err := writeDraft(path, func(draft *os.File) error {
		// It gets the old file's owner and mode, as far as this user may.
		_ = draft.Chown(ownerOf(path))
		if old, err := s.file.Stat(); err == nil {
			_ = draft.Chmod(old.Mode())
		}
		return editDraft(draft, func(db *bbolt.DB) error {
			return s.view(func(tx *bbolt.Tx) error { return (&repacker{store: s, from: tx, to: db, library: library}).run() })
		})
	})
	if err != nil {
		return err
	}
	defer draft.discard()
	if runtime.GOOS == "windows" { // It replaces no file that is open.
		_ = s.Close()
	}
	return cmp.Or(draft.replace(path), syncFolder(path))
}

// repacker copies a store, with its puzzles in packs.
type repacker struct {
	store   *Store
	from    *bbolt.Tx
	to      *bbolt.DB
	library *Library

	// waiting is the writes of the next transaction, and size their bytes.
	waiting []func(*bbolt.Tx) error
	size    int
	// group is the puzzles for the next pack of a shelf.
	group []record.Row
	shelf storage.Shelf
}

func (r *repacker) run() error {
	for _, step := range []func() error{func() error { return r.to.Update(released.stamp) }, r.copyTables, r.moveRows, r.movePacks, r.commit} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (r *repacker) write(size int, write func(*bbolt.Tx) error) error {
	if r.waiting, r.size = append(r.waiting, write), r.size+size; r.size < copyBatch {
		return nil
	}
	return r.commit()
}

func (r *repacker) commit() error {
	writes := r.waiting
	r.waiting, r.size = nil, 0
	return r.to.Update(func(tx *bbolt.Tx) error {
		for _, write := range writes {
			if err := write(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *repacker) copyTables() error {
	for _, b := range allBuckets() {
		if b == puzzles || b == puzzlesByTheme || b == packs {
			continue
		}
		sequence := b.in(r.from).Sequence()
		err := errors.Join(r.write(0, func(tx *bbolt.Tx) error { return b.in(tx).SetSequence(sequence) }),
			b.in(r.from).ForEach(func(k, value []byte) error {
				return r.write(len(k)+len(value), func(tx *bbolt.Tx) error { return b.in(tx).Put(k, value) })
			}))
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *repacker) moveRows() error {
	err := scan{bucket: puzzles}.each(r.from, func(k key, data []byte) error { return r.move(k, unmarshalRow(data).body) })
	return cmp.Or(err, r.endGroup())
}

// movePacks copies the servers' packs, and moves those of everyone that are not in the library yet.
func (r *repacker) movePacks() error {
	for _, k := range packKeys(r.from, nil) {
		if guild, data := guildOf(k), packs.in(r.from).Bucket(k).Get(packKey); guild != 0 {
			if err := r.write(len(data), func(tx *bbolt.Tx) error { return putPack(tx, guild, nameOf(data), data) }); err != nil {
				return err
			}
		}
	}
	everyone, err := r.store.shelf(r.from, storage.Shelf{})
	for i := 0; i < len(everyone.packs) && err == nil; i++ {
		if filepath.Dir(everyone.packs[i].path) != filepath.Clean(r.store.library.folder) {
			err = cmp.Or(everyone.eachIn(i, func(id puzzle.ID, body []byte) error { return r.move(everyone.key(id), body) }), r.endGroup())
		}
	}
	return err
}

func (r *repacker) move(k key, body []byte) error {
	read, err := record.Puzzles.Reread(body)
	if err != nil {
		return puzzles.damagedBy(k, err)
	}
	p, _ := read.Record.(storage.Puzzle)
	if !packable(p) || dropped.in(r.from).Get(k) != nil {
		return r.keepRow(read)
	}
	if p.Shelf != r.shelf || len(r.group) == storage.LibraryPackSize || p.Shelf.Guild != 0 && len(r.group) == storage.StorePackSize {
		if err := r.endGroup(); err != nil {
			return err
		}
	}
	r.shelf, r.group = p.Shelf, append(r.group, read)
	return nil
}

func (r *repacker) keepRow(read record.Row) error {
	w := writeOf(record.Write{Row: read})
	return r.write(len(w.sealed), func(tx *bbolt.Tx) error { return w.apply(tx, row{}) })
}

func (r *repacker) endGroup() error {
	group, forEveryone := r.group, r.shelf.Guild == 0
	r.group = nil
	var entries []pack.Entry
	for _, read := range group {
		e, held := packEntry(read), []byte(nil)
		var err error
		if forEveryone {
			held, err = r.library.packs.body(e.ID)
		}
		switch {
		case err != nil, bytes.Equal(held, e.Body): // An earlier try has moved it.
		case held != nil, !forEveryone && len(group) < leastPack:
			// Attempts name a puzzle by its ID, so the library's other one must not take its place.
			err = r.keepRow(read)
		default:
			entries = append(entries, e)
		}
		if err != nil {
			return err
		}
	}
	if forEveryone || len(entries) == 0 {
		return r.library.add(entries)
	}
	built := build(r.shelf, entries)
	return r.write(len(built.data), func(tx *bbolt.Tx) error { return putPack(tx, built.shelf.Guild, built.name, built.data) })
}

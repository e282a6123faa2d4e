package bolt

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"go.etcd.io/bbolt"
)

// loanKey is in the identity of a snapshot that has left the library's packs in a folder.
const loanKey = "library"

type loan struct {
	// Folder is beside the snapshot.
	Folder string   `json:"folder"`
	Packs  []string `json:"packs"`
}

// findLibrary notes where the store's packs are. A format from before packs has none.
func (s *Store) findLibrary(tx *bbolt.Tx) error {
	s.library = &packFiles{}
	if packs.newerThan(tx) {
		return nil
	}
	s.library.folder = libraryOf(s.path)
	stored := identity.in(tx).Get([]byte(loanKey))
	if stored == nil {
		return nil
	}
	var l loan
	if err := json.Unmarshal(stored, &l); err != nil {
		return damaged("its list of packs cannot be read")
	}
	s.library.borrowed, s.library.lenders = l.Packs, []string{filepath.Join(filepath.Dir(s.library.folder), l.Folder)}
	return nil
}

// Snapshot is Backup, except that the library's packs go into a folder of the given name beside the
// copy. Snapshots that share the folder keep each pack once. [OpenReadOnly] and [Restore] find them there.
func (s *Store) Snapshot(path, folder string) error {
	paths, _, err := s.library.list()
	if err != nil {
		return err
	} else if len(paths) == 0 {
		return s.saveWhole(path)
	}
	l, lender := loan{Folder: folder}, filepath.Join(filepath.Dir(path), folder)
	if err := makeLibrary(lender, s.path); err != nil {
		return err
	}
	for _, from := range paths {
		l.Packs = append(l.Packs, filepath.Base(from))
		if err := lend(from, filepath.Join(lender, filepath.Base(from))); err != nil {
			return err
		}
	}
	stored, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return createFile(path, func(draft *os.File) error {
		return s.copyAmended(draft, func(db *bbolt.DB) error {
			return db.Update(func(tx *bbolt.Tx) error {
				return errors.Join(identity.in(tx).Put([]byte(loanKey), stored), askToPack(tx))
			})
		})
	})
}

// lend copies a pack, unless a sound copy is there. One that cannot be read is left
// out, since the games need their snapshot all the same. Check and restore then miss it.
func lend(from, to string) error {
	if _, err := readPack(to); err == nil {
		return nil
	}
	if data, err := readPack(from); err == nil {
		_ = os.Remove(to) // If it stays, the next snapshot tries again.
		return writePack(to, data)
	}
	return nil
}

// copyWhole writes a copy that holds the library's packs too. It takes in no damaged pack, for which the whole
// copy would be refused: one of its own is an error, and a borrowed one is missing unless a lender has a sound copy.
func (s *Store) copyWhole(draft *os.File) (missing []string, err error) {
	own, err := s.library.own()
	if err != nil {
		return nil, err
	} else if len(own)+len(s.library.borrowed) == 0 {
		return nil, s.copyTo(draft)
	}
	err = s.copyAmended(draft, func(db *bbolt.DB) (err error) {
		take := func(path string) (unreadable error) {
			data, unreadable := readPack(path)
			if unreadable == nil && err == nil {
				// These sort after the packs that the file had, whose puzzles come first.
				name := "~" + strings.TrimSuffix(filepath.Base(path), packSuffix)
				err = db.Update(func(tx *bbolt.Tx) error { return putPack(tx, 0, name, data) })
			}
			return unreadable
		}
		for _, path := range own {
			if unreadable := take(path); unreadable != nil {
				return unreadable
			}
		}
		if missing = s.library.borrow(func(path string) bool { return take(path) == nil }); err != nil {
			return err
		}
		return db.Update(func(tx *bbolt.Tx) error { return errors.Join(identity.in(tx).Delete([]byte(loanKey)), askToPack(tx)) })
	})
	return missing, err
}

func (s *Store) copyAmended(draft *os.File, amend func(*bbolt.DB) error) error {
	if err := s.copyTo(draft); err != nil {
		return err
	}
	return editDraft(draft, amend)
}

// editDraft opens a draft as a database. It syncs nothing, since a draft is synced once it is whole.
func editDraft(draft *os.File, edit func(*bbolt.DB) error) error {
	return guard(func() error {
		db, err := bbolt.Open(draft.Name(), fileMode, &bbolt.Options{NoSync: true})
		if err != nil {
			return err
		}
		db.AllocSize = growthStep
		return errors.Join(edit(db), db.Close())
	})
}

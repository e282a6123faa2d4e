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
		return s.Backup(path)
	}
	l, lender := loan{Folder: folder}, filepath.Join(filepath.Dir(path), folder)
	if err := makeLibrary(lender); err != nil {
		return err
	}
	for _, from := range paths {
		l.Packs = append(l.Packs, filepath.Base(from))
		if to := filepath.Join(lender, filepath.Base(from)); !exists(to) {
			data, err := os.ReadFile(from)
			if err != nil {
				return err
			}
			if err := writePack(to, data); err != nil {
				return err
			}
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

// copyWhole writes a copy that holds the library's packs too.
func (s *Store) copyWhole(draft *os.File) error {
	paths, missing, err := s.library.list()
	if err != nil {
		return err
	} else if len(paths)+len(missing) == 0 {
		return s.copyTo(draft)
	}
	return s.copyAmended(draft, func(db *bbolt.DB) error {
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			// These sort after the packs that the file had, whose puzzles come first.
			name := "~" + strings.TrimSuffix(filepath.Base(path), packSuffix)
			if err := db.Update(func(tx *bbolt.Tx) error { return putPack(tx, 0, name, data) }); err != nil {
				return err
			}
		}
		return db.Update(func(tx *bbolt.Tx) error { return errors.Join(identity.in(tx).Delete([]byte(loanKey)), askToPack(tx)) })
	})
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

// MissingPacks returns the packs of puzzles that a snapshot had, and that are neither in its
// folder nor in the library of the store at path. [Restore] goes ahead without them.
func MissingPacks(snapshot, path string) ([]string, error) {
	s, err := released.openBackup(snapshot, path)
	if err != nil {
		return nil, err
	}
	_, missing, err := s.library.list()
	for i, name := range missing {
		missing[i] = filepath.Join(s.library.lenders[0], name)
	}
	return missing, errors.Join(err, s.Close())
}

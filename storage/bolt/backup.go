package bolt

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"
)

// Backup writes a consistent copy of the store and its library as one file, while commits go on.
// The copy appears complete or not at all. If path is taken, the error is fs.ErrExist.
func (s *Store) Backup(path string) error {
	if err := s.library.requireAll(); err != nil {
		return err
	}
	return s.saveWhole(path)
}

func (s *Store) saveWhole(path string) error {
	return createFile(path, func(draft *os.File) error {
		_, err := s.copyWhole(draft)
		return err
	})
}

func (s *Store) copyTo(file *os.File) error {
	return s.view(func(tx *bbolt.Tx) error {
		_, err := tx.WriteTo(file)
		return err
	})
}

// Restore makes a copy of a backup the store at path, once it has passed Check.
//
// If path is taken, the error is fs.ErrExist unless replace is set, and ErrInUse
// if a process holds it. A replaced file is kept beside the new one, with its library,
// under the name that is returned. The backup is never changed.
func Restore(backup, path string, replace bool) (kept string, err error) {
	return released.restore(backup, path, replace, func(error) {})
}

// RestorePacked is [Restore], followed by what [OpenPacked] does, which could take minutes of the next start.
// It tells warn if that fails, and if it has gone ahead without packs that a snapshot had, because
// there is a sound copy neither in the snapshot's folder nor in the library of the store at path.
func RestorePacked(backup, path string, replace bool, warn func(error)) (kept string, err error) {
	if kept, err = released.restore(backup, path, replace, warn); err != nil {
		return kept, err
	}
	if s, err := OpenPacked(path, warn); err == nil {
		_ = s.Close() // Nothing is waiting to be written.
	}
	return kept, nil
}

func (h history) restore(backup, path string, replace bool, warn func(error)) (kept string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	source, err := h.openReadOnly(backup, true)
	if err != nil {
		return "", inBackup(backup, err)
	}
	defer func() { _ = source.Close() }()
	// The store that a snapshot is to replace may have its packs too.
	source.library.lenders = append(source.library.lenders, libraryOf(path))
	taken := exists(path)
	if taken {
		release, err := claim(path, source, replace)
		if err != nil {
			return "", inFile(path, err)
		}
		defer release()
	}
	var missing []string
	draft, err := writeDraft(path, func(draft *os.File) (err error) {
		missing, err = source.copyWhole(draft)
		return err
	})
	if err != nil {
		return "", err
	}
	defer draft.discard()
	if err := h.vet(draft.Name()); err != nil {
		return "", inBackup(backup, err)
	}
	if taken {
		kept, err = swap(draft, path)
	} else if err = draft.publish(path); err == nil {
		err = syncFolder(path)
	}
	if err == nil && len(missing) > 0 {
		warn(fmt.Errorf("all is restored but for some imported puzzles, whose packs are missing from %s or damaged (packs: %d); "+
			"put a sound copy of that folder there and restore again, or import the puzzles again", filepath.Dir(missing[0]), len(missing)))
	}
	return kept, err
}

// claim keeps other processes from a file that is to be replaced.
func claim(path string, source *Store, replace bool) (release func(), err error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotAFile
	case isAt(source.file, path):
		return nil, errors.New("it is both the backup and the store; name another backup")
	case !replace:
		return nil, fmt.Errorf("%w; add --replace to put the backup in its place and keep it beside", fs.ErrExist)
	default:
		return hold(path)
	}
}

// vet upgrades and checks the copy of a backup.
func (h history) vet(draft string) error {
	s, err := h.openExisting(draft, false)
	if err != nil {
		return err
	}
	report, err := s.Check(context.Background())
	if err == nil && !report.OK() {
		err = damaged("%s", report.Problems[0])
	}
	return errors.Join(err, s.Close())
}

// swap links the old file to its new name first, so that a crash cannot leave the
// path empty for the bot to start afresh in. The draft holds all its puzzles, so it is whole with either library.
func swap(draft draft, path string) (kept string, err error) {
	kept = firstName(path+".replaced", func(name string) bool { return !exists(name) && !exists(name+librarySuffix) })
	if err := addName(path, kept); err != nil {
		return "", err
	}
	if err := draft.replace(path); err != nil {
		return kept, fmt.Errorf("%w; the old store is at %s", err, kept)
	}
	if err := os.Rename(path+librarySuffix, kept+librarySuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return kept, fmt.Errorf("the backup is restored, but the old store's library is still beside it: %w", err)
	}
	return kept, syncFolder(path)
}

// inBackup names a backup in an error, and does not advise restoring it.
func inBackup(backup string, err error) error {
	if d, is := errors.AsType[*damage](err); is {
		err = &damage{d.cause, "nothing was restored, so try another backup"}
	}
	return inFile(backup, err)
}

// safetyCopy leaves a durable copy of the store under a name, with a number added if that is
// taken by anything else. It never changes a file. If an upgrade that was cut short has left a
// sound copy of the same contents, that one serves, and made is empty.
func (s *Store) safetyCopy(name string) (made string, err error) {
	path := firstName(name, func(path string) bool { return !exists(path) || s.hasCopyAt(path) })
	if exists(path) {
		return "", syncFolder(path)
	}
	return path, createFile(path, s.copyTo)
}

func (s *Store) hasCopyAt(path string) bool {
	if isAt(s.file, path) {
		return false
	}
	other, err := attach(path, true)
	if err != nil {
		return false
	}
	defer func() { _ = other.Close() }()
	theirs, theirErr := other.digest()
	ours, err := s.digest()
	return theirErr == nil && err == nil && theirs == ours
}

// digest hashes what all buckets hold, if the pages are sound. Files cannot be compared byte
// by byte, since a transaction that is cut short may have written to free pages.
func (s *Store) digest() (string, error) {
	if err := s.requireSoundPages(context.Background()); err != nil {
		return "", err
	}
	hash := sha256.New()
	err := s.view(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, b *bbolt.Bucket) error {
			_, _ = fmt.Fprintf(hash, "%q %d\n", name, b.Sequence())
			return b.ForEach(func(k, value []byte) error {
				_, err := fmt.Fprintf(hash, "%d %d %s%s", len(k), len(value), k, value)
				return err
			})
		})
	})
	return string(hash.Sum(nil)), err
}

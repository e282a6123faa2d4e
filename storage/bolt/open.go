package bolt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/bits"
	"os"
	"runtime"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"pawnpost/storage/internal/record"
)

const (
	fileMode = 0o600
	// lockPatience lets a process that has just been stopped let go of the file.
	lockPatience = 250 * time.Millisecond
	growthStep   = 1 << 20
)

// Open opens the store at path. It creates the file if there is none, and upgrades
// one of an older format behind a safety copy. The folder must exist.
//
// A file that is refused, with ErrNewer, ErrDamaged or ErrInUse, is not changed.
// Only the file's header and roots are examined; [Store.Check] reads it all.
func Open(path string) (*Store, error) { return released.open(path) }

// OpenReadOnly opens an existing store for reads, [Store.Backup] and [Store.Check],
// and never changes it. Several processes may do so at once, but not while one has
// it through Open. A file whose records an upgrade would rewrite can only be backed up.
func OpenReadOnly(path string) (*Store, error) {
	s, err := released.openReadOnly(path, false)
	return s, inFile(path, err)
}

func (h history) open(path string) (*Store, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		// If another process creates it first, the lock decides who has it.
		if err := h.create(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	s, err := h.openExisting(path, true)
	return s, inFile(path, err)
}

// create makes a store that appears whole or not at all, so that an empty or
// half-made file is never mistaken for a new one.
func (h history) create(path string) error {
	return createFile(path, func(draft *os.File) error {
		db, err := bbolt.Open(draft.Name(), fileMode, nil)
		if err != nil {
			return err
		}
		return errors.Join(db.Update(h.stamp), db.Close())
	})
}

func (h history) openExisting(path string, safetyCopy bool) (*Store, error) {
	// Opening for writing trusts the file and may write to it, so look first.
	s, err := h.openReadOnly(path, true)
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	if s, err = attach(path, false); err != nil {
		return nil, err
	}
	if err = h.upgrade(s, safetyCopy); err == nil {
		err = s.view(s.findLibrary)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// openReadOnly tolerates the loss of one of the two header pages, unless strict.
func (h history) openReadOnly(path string, strict bool) (*Store, error) {
	s, err := attach(path, true)
	if err != nil {
		return nil, err
	}
	err = s.view(func(tx *bbolt.Tx) error {
		pages, err := readHeader(s.file, tx)
		if err != nil {
			return err
		}
		format, err := h.formatOf(tx)
		if err != nil {
			return err
		}
		if strict && pages.spareLost {
			return errSpareLost
		}
		if err := s.findLibrary(tx); err != nil {
			return err
		}
		if s.outdated = h.rewrites(format); s.outdated {
			return pages.checkFreelist()
		}
		return cmp.Or(pages.checkFreelist(), checkRoots(tx, pages))
	})
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// attach locks and maps an existing file.
func attach(path string, readOnly bool) (*Store, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; check the path", fs.ErrNotExist)
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotAFile
	case info.Size() == 0:
		return nil, &damage{"it is empty", "restore a backup, or delete the file to start afresh"}
	}
	s := &Store{path: path, library: &packFiles{}, turn: make(chan struct{}, 1)}
	s.reader = record.NewReader(s.find)
	options := &bbolt.Options{
		ReadOnly: readOnly, Timeout: lockPatience, NoStatistics: true,
		// It hands out neighbouring pages, which sync faster than the map's scattered ones.
		FreelistType: bbolt.FreelistArrayType,
		OpenFile: func(name string, flag int, mode os.FileMode) (file *os.File, err error) {
			s.file, err = os.OpenFile(name, flag&^os.O_CREATE, mode)
			return s.file, err
		},
	}
	// Growing the mapping waits for every reader, a backup included, and stalls
	// all commits meanwhile. Address space is free, except on Windows.
	if !readOnly && bits.UintSize == 64 && runtime.GOOS != "windows" {
		options.InitialMmapSize = int(max(1<<30, 2*info.Size()))
	}
	err = guard(func() (err error) {
		s.db, err = bbolt.Open(path, fileMode, options)
		return err
	})
	if err != nil {
		abandon(s.file)
		return nil, explainOpen(err)
	}
	s.db.AllocSize, s.update = growthStep, s.db.Update
	if !isAt(s.file, path) {
		// A restore has replaced the file while we waited for its lock.
		return nil, errors.Join(errInUse, s.Close())
	}
	return s, nil
}

func explainOpen(err error) error {
	var system syscall.Errno
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return errInUse
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; run Pawnpost as the file's owner", fs.ErrPermission)
	case errors.Is(err, ErrDamaged), errors.As(err, &system):
		return err
	default:
		return damaged("its header cannot be read: %v", err)
	}
}

// checkRoots reads the root page of every table and index.
func checkRoots(tx *bbolt.Tx, pages pageFile) error {
	for _, b := range allBuckets() {
		if b.newerThan(tx) {
			continue
		}
		found := b.in(tx)
		if found == nil {
			return damaged("%s is missing", b)
		}
		if root := uint64(found.Root()); root != 0 {
			if _, err := pages.children(root); err != nil {
				return err
			}
		}
	}
	return nil
}

// Probe returns why [Open] would refuse an existing store, or nil. It changes nothing,
// and like Open it examines only the file's header and roots.
func Probe(path string) error {
	s, err := released.openReadOnly(path, true)
	if err != nil {
		return inFile(path, err)
	}
	writable, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return inFile(path, errors.Join(explainOpen(err), s.Close()))
	}
	return inFile(path, errors.Join(writable.Close(), s.Close()))
}

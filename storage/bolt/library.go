package bolt

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/bolt/internal/pack"
	"pawnpost/storage/internal/record"
)

const (
	librarySuffix = ".library"
	packSuffix    = ".pack"
	// Everyone's puzzles are no secret, and whoever imports them need not be the user that the bot runs as.
	libraryMode, packMode = 0o755, 0o644
)

// libraryOf returns the folder of the store at a path.
func libraryOf(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path + librarySuffix
}

// packFiles are the packs of everyone's shelf that lie outside a store's file. Another process may add to them at any time.
type packFiles struct {
	folder string
	// borrowed names the packs that a snapshot had, and lenders are the other folders in which to look for them.
	borrowed, lenders []string

	listed atomic.Pointer[listing]
	mu     sync.Mutex
	opened map[string]placed
}

// listing is the packs that a folder had, which it has for as long as its time of change stays the same.
type listing struct {
	folder fs.FileInfo
	paths  []string
}

// coarsestFileTime is how far apart two changes can be and still get the same time, as on FAT.
const coarsestFileTime = 2 * time.Second

// own returns the paths of the packs in the folder. It lists that again only if it may have changed.
func (f *packFiles) own() (paths []string, err error) {
	folder, err := os.Stat(f.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if last := f.listed.Load(); last != nil && os.SameFile(last.folder, folder) && last.folder.ModTime().Equal(folder.ModTime()) {
		return last.paths, nil
	}
	settled := time.Since(folder.ModTime()) > coarsestFileTime
	entries, err := os.ReadDir(f.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		// Systems put files of their own into folders, such as "._NAME" beside each NAME.
		if name := entry.Name(); strings.HasSuffix(name, packSuffix) && !strings.HasPrefix(name, ".") {
			paths = append(paths, f.folder+string(filepath.Separator)+name)
		}
	}
	if settled {
		f.listed.Store(&listing{folder, slices.Clip(paths)})
	}
	return paths, nil
}

// borrow offers take the lenders' copies of each borrowed pack until it takes one. It returns where the rest should be.
func (f *packFiles) borrow(take func(path string) bool) (missing []string) {
	for _, name := range f.borrowed {
		takeFrom := func(folder string) bool { return take(filepath.Join(folder, name)) }
		if !exists(filepath.Join(f.folder, name)) && !slices.ContainsFunc(f.lenders, takeFrom) {
			missing = append(missing, filepath.Join(f.lenders[0], name))
		}
	}
	return missing
}

// list returns the paths of all packs, and of those that are borrowed and that no lender has.
func (f *packFiles) list() (paths, missing []string, err error) {
	if paths, err = f.own(); err != nil {
		return nil, nil, err
	}
	missing = f.borrow(func(path string) bool {
		found := exists(path)
		if found {
			paths = append(paths, path)
		}
		return found
	})
	return paths, missing, nil
}

// requireAll keeps a copy of a snapshot from passing for whole when it is not.
func (f *packFiles) requireAll() error {
	_, missing, err := f.list()
	if len(missing) > 0 {
		return fmt.Errorf("the snapshot lacks its pack of puzzles %s; put that there, or restore the snapshot without it", missing[0])
	}
	return err
}

// open returns the packs that are there now. It reads each head only once, and keeps no file open.
func (f *packFiles) open() ([]placed, error) {
	paths, _, err := f.list()
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.opened == nil {
		f.opened = map[string]placed{}
	}
	all := make([]placed, len(paths))
	for i, path := range paths {
		p, known := f.opened[path]
		if !known {
			if p, err = openPackFile(path); err != nil {
				return nil, err
			}
			f.opened[path] = p
		}
		all[i] = p
	}
	return all, nil
}

func openPackFile(path string) (placed, error) {
	p := placed{path: path}
	info, err := os.Stat(path)
	if err != nil {
		return p, err
	}
	p.Pack, err = pack.Open(pack.Source{Size: int(info.Size()), Read: func(offset, length int) ([]byte, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		data := make([]byte, length)
		_, err = file.ReadAt(data, int64(offset))
		return data, errors.Join(inFile(path, err), file.Close())
	}})
	return p, p.blame(err)
}

// readPack returns all of a pack, unless it is damaged.
func readPack(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return data, placed{path: path}.blame(pack.Intact(data))
}

// writePack makes a pack appear whole in a folder, unless it is there.
func writePack(path string, data []byte) error {
	err := createFile(path, func(draft *os.File) error {
		_ = draft.Chmod(packMode) // Some file systems have no modes.
		_, err := draft.Write(data)
		return err
	})
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// makeLibrary makes a folder for the packs of the store at a path, whose owner can use it even if root has made it.
func makeLibrary(folder, store string) error {
	switch err := os.Mkdir(folder, libraryMode); {
	case err == nil:
		_ = os.Chmod(folder, libraryMode) // Whatever the umask is.
		uid, gid := ownerOf(store)
		_ = os.Lchown(folder, uid, gid)
	case !errors.Is(err, fs.ErrExist):
		return err
	}
	return syncFolder(folder)
}

// ProbeLibrary returns why the store at path could not use its library, or nil. It changes
// nothing, takes no lock, and reads only the head of each pack.
func ProbeLibrary(path string) error {
	_, err := (&packFiles{folder: libraryOf(path)}).open()
	return err
}

// Library adds puzzles to everyone's shelf without the store's lock, so the bot can run meanwhile. The
// bot has them at once. They go into a folder beside the store, which has ".library" added to its name.
//
// It sees only that folder. It is for one goroutine.
type Library struct {
	folder string
	lock   *bbolt.DB
	packs  lookup
}

// OpenLibrary opens the library of the store at path. While it is open, doing so again is ErrInUse.
func OpenLibrary(path string) (*Library, error) {
	l := &Library{folder: libraryOf(path)}
	err := makeLibrary(l.folder, path)
	if err != nil {
		return nil, err
	}
	// bbolt knows how to lock a file on every system.
	lock := filepath.Join(l.folder, "lock")
	l.lock, err = bbolt.Open(lock, packMode, &bbolt.Options{Timeout: lockPatience})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s: %w; wait for the other import to end", l.folder, ErrInUse)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w; that file is only a lock, so delete it if no import is running", lock, err)
	}
	uid, gid := ownerOf(path)
	_ = os.Lchown(lock, uid, gid)
	all, err := (&packFiles{folder: l.folder}).open()
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	l.packs = lookIn(all...)
	return l, nil
}

// Close lets another process add puzzles.
func (l *Library) Close() error { return l.lock.Close() }

// Puzzle returns one puzzle, or storage.ErrNotFound. It is quickest for IDs that come in order.
func (l *Library) Puzzle(_ context.Context, id puzzle.ID) (puzzle.Puzzle, error) {
	body, err := l.packs.body(id)
	if err != nil {
		return puzzle.Puzzle{}, err
	} else if body == nil {
		return puzzle.Puzzle{}, storage.ErrNotFound
	}
	p, err := record.Puzzles.Decode(body)
	return p.Puzzle, err
}

// Add saves up to 65,536 puzzles durably, or none of them. One whose ID is taken is storage.ErrConflict.
// Each call makes a file, so it should be given tens of thousands.
func (l *Library) Add(_ context.Context, puzzles []puzzle.Puzzle) error {
	if len(puzzles) > pack.MaxPuzzles {
		return fmt.Errorf("at most %d puzzles can be added at once", pack.MaxPuzzles)
	}
	entries := make([]pack.Entry, len(puzzles))
	for i, p := range puzzles {
		w, err := record.Puzzles.Put(storage.Puzzle{Puzzle: p})
		if err != nil {
			return err
		}
		entries[i] = packEntry(w.Row)
	}
	slices.SortFunc(entries, byID)
	for i, e := range entries {
		if taken, err := l.packs.has(e.ID); err != nil {
			return err
		} else if taken || i > 0 && e.ID == entries[i-1].ID {
			return storage.ErrConflict
		}
	}
	return l.add(entries)
}

func (l *Library) add(entries []pack.Entry) error {
	if len(entries) == 0 {
		return nil
	}
	built := build(storage.Shelf{}, entries)
	path := filepath.Join(l.folder, built.name+packSuffix)
	if err := writePack(path, built.data); err != nil {
		return err
	}
	p, err := openPackFile(path)
	if err == nil {
		l.packs = append(l.packs, lookIn(p)...)
	}
	return err
}

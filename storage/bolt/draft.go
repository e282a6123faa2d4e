package bolt

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// abandonedAfter is how long a named draft lies untouched before its writer counts as dead.
const abandonedAfter = time.Hour

// draft is a file that is not yet in its place. Where the system allows, it has no name in
// its folder, so that a killed process leaves nothing behind. Name opens it either way.
type draft struct {
	*os.File
	nameless bool
}

// writeDraft writes and syncs a draft beside path. The caller must discard it.
func writeDraft(path string, fill func(*os.File) error) (draft, error) {
	removeAbandonedDrafts(path)
	d, err := newDraft(path)
	if errors.Is(err, fs.ErrNotExist) {
		return d, fmt.Errorf("cannot create %s: there is no folder %s (%w); create it, or choose another path", path, filepath.Dir(path), fs.ErrNotExist)
	} else if err != nil {
		return d, fmt.Errorf("cannot create %s: %w", path, err)
	}
	err = errors.Join(fill(d.File), d.Sync())
	if !d.nameless {
		// Windows renames no open file.
		err = errors.Join(err, d.Close())
	}
	if err != nil {
		d.discard()
		return d, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return d, nil
}

func newDraft(path string) (draft, error) {
	if file, err := createNameless(filepath.Dir(path)); err == nil {
		return draft{file, true}, nil
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	return draft{File: file}, err
}

// publish makes the draft appear under a name that must be free.
func (d draft) publish(path string) error {
	if !d.nameless {
		return addName(d.Name(), path)
	}
	err := linkNameless(d.File, path)
	if errors.Is(err, fs.ErrExist) {
		return errExists(path)
	}
	return err
}

// replace puts the draft in the place of a file, in one step.
func (d draft) replace(path string) error {
	if !d.nameless {
		return os.Rename(d.Name(), path)
	}
	// Only a file with a name can take the place of another.
	named := fmt.Sprintf("%s.%d.tmp", path, time.Now().UnixNano())
	if err := d.publish(named); err != nil {
		return err
	}
	defer func() { _ = os.Remove(named) }()
	return os.Rename(named, path)
}

func (d draft) discard() {
	_ = d.Close()
	if !d.nameless {
		_ = os.Remove(d.Name())
	}
}

// removeAbandonedDrafts clears away the named drafts of path that killed processes left.
func removeAbandonedDrafts(path string) {
	folder, draftName := filepath.Dir(path), regexp.MustCompile(`^\.\d+\.tmp$`)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if suffix, ours := strings.CutPrefix(entry.Name(), filepath.Base(path)); !ours || !draftName.MatchString(suffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// createFile makes a file that appears at path complete and synced, or not at all.
// It never replaces one.
func createFile(path string, fill func(*os.File) error) error {
	if exists(path) {
		return errExists(path)
	}
	draft, err := writeDraft(path, fill)
	if err != nil {
		return err
	}
	defer draft.discard()
	if err := draft.publish(path); err != nil {
		return err
	}
	return syncFolder(path)
}

// addName makes a file appear under a name that must be free. Where the file
// system has no hard links, the file loses its old name.
func addName(from, to string) error {
	switch err := os.Link(from, to); {
	case err == nil:
		return nil
	case exists(to):
		return errExists(to)
	default:
		return os.Rename(from, to)
	}
}

// syncFolder makes the name of a file durable.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// firstName returns the first that suits of name, name.2, name.3 and so on.
func firstName(name string, suits func(path string) bool) string {
	path := name
	for n := 2; !suits(path); n++ {
		path = fmt.Sprintf("%s.%d", name, n)
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func errExists(path string) error {
	return fmt.Errorf("%s: %w; choose another name", path, fs.ErrExist)
}

func isAt(file *os.File, path string) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(path)
	return err == nil && os.SameFile(opened, named)
}
